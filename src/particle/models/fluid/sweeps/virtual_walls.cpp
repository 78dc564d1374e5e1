#include "particle/models/fluid/sweeps/virtual_walls.hpp"

#include "core/memory/array_operations.hpp"
#include "core/timers.hpp"
#include "particle/extent.hpp"
#include "particle/models/fluid/sweeps/density_states.hpp"
#include "particle/models/fluid/sweeps/virtual_lattices.hpp"
#include "particle/stepping/step_closure.hpp"

namespace sluice::sph {
namespace detail {

template <class Real>
struct VirtualCompression : Lattices<Real> {
  DensityStates states;
  ScalarView stored_rate;
  double time_step, density_unit, release_volume, weight;
  double lag;  ///< of the velocities behind the positions

  /// A rigid wall has the spin of that earlier time, but the lever of the present, which would pump fluid inwards.
  SLUICE_INLINE Vec3d velocity_of_wall(int slot) const {
    if (this->wall_motions == nullptr) return {};
    const Vec3d velocity = this->wall_motions[slot].velocity;
    const wall::PartView& part = this->walls.part_of(this->rows.contacts[slot].facet);
    if (part.movement != wall::Movement::Rigid) return velocity;
    const Vec3<Jet>& shift = part.pose.shift;
    return velocity - lag * part.pose.spin *
                          cross(part.pose.rotation.axis, velocity - Vec3d{shift.x.first, shift.y.first, shift.z.first});
  }

  SLUICE_INLINE void operator()(int row, const Team& team) const {
    const IndexRange slots = this->slots(row);
    if (slots.empty()) return;
    const int i = this->rows.particles[row];
    Pack<Real> share{};
    for (int slot = slots.begin; slot < slots.end; ++slot) {
      const wall::Contact& contact = this->rows.contacts[slot];
      const Vec3<Real> relative = this->motions[i].xyz() - convert<Real>(velocity_of_wall(slot));
      this->for_each_virtual(slots, contact, team, [&](const Pair<Pack<Real>>& pair) {
        share += compression_by(pair.w * this->volume, gradient_of(pair, this->kernel), dot(relative, pair.offset));
      });
    }
    double rate = weight * total(team.sum(share));
    if (!team.leads()) return;
    const double specific_volume = this->positions[i].w;
    rate = this->per_length_unit * (specific_volume >= release_volume ? at_least(rate, 0.0) : rate);
    if (stored_rate.data() != nullptr) {
      stored_rate(i) += rate;
    } else {
      states.set(i, states.density(i) + time_step * density_unit / specific_volume * rate);
    }
  }
};

template <class Real>
struct VirtualWeights : Lattices<Real> {
  double* sums;

  SLUICE_INLINE void operator()(int row, const Team& team) const {
    const IndexRange slots = this->slots(row);
    Pack<Real> share{};
    for (int slot = slots.begin; slot < slots.end; ++slot) {
      this->for_each_virtual(slots, this->rows.contacts[slot], team,
                             [&](const Pair<Pack<Real>>& pair) { share += pair.w * weight_of(pair, this->kernel); });
    }
    const double sum = total(team.sum(share));
    if (!team.leads()) return;
    sums[2L * this->rows.particles[row]] = sum;
    sums[2L * this->rows.particles[row] + 1] = this->volume * sum;
  }
};

template <class Real>
struct VirtualGradients : Lattices<Real> {
  Quad<double>* gradients;

  SLUICE_INLINE void operator()(int row, const Team& team) const {
    const IndexRange slots = this->slots(row);
    struct Sum {
      Vec3<Pack<Real>> gradient;
      Pack<Real> concentration;
    } sum{};
    for (int slot = slots.begin; slot < slots.end; ++slot) {
      this->for_each_virtual(slots, this->rows.contacts[slot], team, [&](const Pair<Pack<Real>>& pair) {
        sum.concentration += pair.w * this->volume * weight_of(pair, this->kernel);
        sum.gradient += pair.w * this->volume * gradient_of(pair, this->kernel) * pair.offset;
      });
    }
    sum = team.sum_of<Real>(sum);
    if (team.leads())
      gradients[this->rows.particles[row]] = make_record<double>(total(sum.gradient), total(sum.concentration));
  }
};

/// The fluid around a point of a wall.
template <class Real>
struct Surrounding {
  Real pressure = 0, density = 0;
  Vec3<Real> velocity, to_wall;
  Real weights = 0, weights_of_pressure = 0;
};

template <class Real>
struct WallTerms {
  CellLookup cells;
  Vec3d drift_of_lists;
  MomentumPairing<Real> pairing;
  VolumeLaw<Real> volume_law;
  AnyKernel<Real> narrow_kernel;
  Real standard_pressure, generalised_pressure, lowest_pressure;
  double force_per_acceleration;
  Vec3d gravity;
  Phase phase;
  LateAcceleration accelerate;
  VectorView transport_acceleration;
  bool is_one_sided;  ///< the fluid behind a wall does not count for the pressure on it
  bool weighs_fluids;
  Frame<Real> frame;
  const Quad<Real>* drifts;  ///< null unless the fluid has a transport velocity
  const Quad<Real>* sizes;   ///< null unless they are individual
};

template <class Real, class Form>
struct VirtualForces : Lattices<Real> {
  using T = Pack<Real>;

  WallTerms<Real> terms;

  /// These particles lie up to two radii from the one in contact, so its own list does not have them all.
  SLUICE_INLINE Surrounding<Real> average_around(const Vec3d& point, const Vec3<Real>& into_wall,
                                                 const Team& team) const {
    const Vec3<Real> encoded = terms.frame.encode(point);
    const Vec3<float> at_build = terms.cells.grid.frame.encode(point - terms.drift_of_lists);
    Surrounding<Real> sum;
    const auto add = [&](int j) {
      const Quad<Real> place = load_constant(this->positions + j), motion = load_constant(this->motions + j);
      const Vec3<Real> offset = terms.frame.offset(encoded, place.xyz());
      if (dot(offset, offset) >= this->radius * this->radius) return;
      if (terms.is_one_sided && dot(offset, into_wall) <= 0) return;
      const Real weight = this->kernel.value(std::sqrt(dot(offset, offset)));
      const Real weight_of_pressure = terms.weighs_fluids ? weight * place.w : weight;
      sum.weights += weight;
      sum.weights_of_pressure += weight_of_pressure;
      sum.pressure += weight_of_pressure * motion.w;
      sum.density += weight_of_pressure * inverse(place.w);
      sum.velocity += weight * motion.xyz();
      sum.to_wall += weight_of_pressure * offset;
    };
    SLUICE_ROLLED
    for (int p = 0; p < phase_count; ++p) {
      if (is_mobile(static_cast<Phase>(p))) terms.cells.for_each_near(at_build, static_cast<Phase>(p), add, team);
    }
    sum = team.sum_of<Real>(sum);
    if (sum.weights_of_pressure < std::numeric_limits<float>::min()) return {};
    const Real of_pressure = 1 / sum.weights_of_pressure;
    return {of_pressure * sum.pressure, of_pressure * sum.density, 1 / sum.weights * sum.velocity,
            of_pressure * sum.to_wall};
  }

  SLUICE_INLINE void operator()(int row, const Team& team) const {
    const IndexRange slots = this->slots(row);
    if (slots.empty()) return;
    const int i = this->rows.particles[row];
    const bool has_transport = terms.drifts != nullptr;
    const FluidPoint<Real> own{this->positions[i].w, this->motions[i].w, this->motions[i].xyz(),
                               has_transport ? terms.drifts[i].xyz() : Vec3<Real>{}};
    const Real generalised_push = at_most(10 * std::abs(own.pressure), terms.generalised_pressure) *
                                  square(own.specific_volume) * Form::transport_mass(terms.pairing);
    Vec3d acceleration;
    Vec3<T> transport;
    for (int slot = slots.begin; slot < slots.end; ++slot) {
      wall::Contact& contact = this->rows.contacts[slot];
      if (!this->is_felt(contact)) {
        if (team.leads()) contact.force = {};
        continue;
      }
      const Vec3d point = load(this->position, i) + contact.offset;
      const Vec3<Real> into_wall = convert<Real>(inverse_root(dot(contact.offset, contact.offset)) * contact.offset);
      const Surrounding<Real> around = average_around(point, into_wall, team);
      const wall::SurfaceMotion wall = this->motion_of_wall(slot);
      const Vec3<Real> felt_gravity =
          convert<Real>(around.density / this->per_length_unit * (terms.gravity - wall.acceleration));
      const Real fluid_depth = dot(around.to_wall, into_wall);
      const Vec3<Real> wall_velocity = convert<Real>(wall.velocity);
      const Vec3<Real> shear = (fluid_depth != 0 ? 1 / fluid_depth : 0) * (wall_velocity - around.velocity);
      Vec3<T> share;
      this->for_each_virtual(slots, contact, team, [&](const VirtualPair<T>& pair) {
        const T pressure = pair.masked(
            at_least(around.pressure + dot(felt_gravity, around.to_wall - pair.to_wall), terms.lowest_pressure));
        const FluidPoint<T> partner{terms.volume_law(pressure), pressure, wall_velocity + pair.depth * shear, {}};
        Vec3<T> whole;
        const T background = add_acceleration<Form, Terms::transport>(whole, terms.pairing, own, partner,
                                                                      geometry_of<Pair>(pair, this->kernel));
        add_repulsion<Real, T, Pair>(whole, terms.pairing, pair);
        share += pair.w * whole;
        if (!has_transport) return;
        const T push = terms.standard_pressure * background + generalised_push * gradient_of(pair, terms.narrow_kernel);
        transport += -pair.w * push * pair.offset;
      });
      const Vec3d added = this->per_length_unit * total(team.sum_of<Real>(share));
      if (team.leads())
        contact.force = -terms.force_per_acceleration * (terms.sizes != nullptr ? terms.sizes[i].x : 1) * added;
      acceleration += added;
    }
    if (has_transport) transport = team.sum_of<Real>(transport);
    if (!team.leads()) return;
    terms.accelerate(i, terms.phase, acceleration);
    if (has_transport)
      store(terms.transport_acceleration, i,
            load(terms.transport_acceleration, i) + this->per_length_unit * total(transport));
  }
};

/// By distance from the contact, so that those within a support share few packs. The last pack is filled with places
/// that are outside of any.
template <class Real>
std::vector<Quad<Real>> make_lattice(const Parameters& parameters) {
  const double spacing = parameters.settings().spacing;
  const int layers = static_cast<int>(std::lround(parameters.reach() / spacing)),
            dimension = parameters.settings().dimension;
  const int first_side = dimension > 1 ? layers - 1 : 0, second_side = dimension > 2 ? layers - 1 : 0;
  std::vector<Quad<Real>> lattice;
  for (int layer = 0; layer < layers; ++layer) {
    for (int a = -first_side; a <= first_side; ++a) {
      for (int b = -second_side; b <= second_side; ++b) {
        const Vec3d offset = spacing * Vec3d{layer + 0.5, 1.0 * a, 1.0 * b};
        if (norm(offset) <= parameters.reach())
          lattice.push_back(make_record<Real>(1 / parameters.length_unit() * offset, norm(offset) / spacing));
      }
    }
  }
  std::ranges::sort(lattice, {},
                    [](const Quad<Real>& point) { return std::array{point.w, point.x, point.y, point.z}; });
  while (lattice.size() % lanes<Pack<Real>> != 0) lattice.push_back({1, 0, 0, 0});
  return lattice;
}

PerPhase<bool> phases_at_walls(const Parameters& parameters) {
  PerPhase<bool> feels_walls;
  for (const Phase fluid : parameters.driven()) feels_walls[fluid] = true;
  feels_walls[Phase::rigid] =
      parameters.is_heated(Phase::rigid) && (parameters.finds_surface() || parameters.exchanges_heat_with_mesh());
  return feels_walls;
}

template <class Real>
Lattices<Real> lattices_of(const Sweeps<Real>& sweeps, Phase fluid, wall::ContactSet& contacts,
                           const DualArray<wall::SurfaceMotion>& wall_motions, const DualArray<Quad<Real>>& lattice,
                           const std::optional<Vec3d>& across_flow) {
  const Parameters& parameters = sweeps.parameters;
  const double volume = parameters.scaled_mass(fluid) * parameters.density_unit() / parameters.material(fluid).density;
  const double half_spacing = parameters.settings().spacing / (2 * parameters.length_unit());
  return {.walls = contacts.walls().view(),
          .rows = contacts.rows(),
          .wall_motions = contacts.walls().is_moving() ? wall_motions.read(MemorySpace::Device) : nullptr,
          .fluid = sweeps.particles.range_of(fluid),
          .lattice = read(lattice),
          .across_flow = across_flow.value_or(Vec3d{}),
          .kernel = AnyKernel<Real>(parameters.scaled_kernel(fluid)),
          .per_length_unit = 1 / parameters.length_unit(),
          .radius = static_cast<Real>(parameters.scaled_kernel(fluid).radius),
          .volume = static_cast<Real>(volume),
          .blending_depth = parameters.follows_4c(Switch::corner_counted_twice) ? 0 : static_cast<Real>(half_spacing),
          .position = read<State::position>(sweeps.particles),
          .positions = sweeps.records.neighbourhood.positions.read(MemorySpace::Device),
          .motions = sweeps.records.motion.read(MemorySpace::Device)};
}

template <class Form, class Real>
void run_virtual_forces(const Lattices<Real>& lattices, const Sweeps<Real>& sweeps, Phase fluid,
                        const ForceStage& stage) {
  const Parameters& parameters = sweeps.parameters;
  const NeighbourList& list = sweeps.records.neighbourhood.list;
  const bool has_transport = sweeps.particles.carries(fluid, State::transport_velocity);
  const auto background_for = [&](Transport formulation) {
    return static_cast<Real>(parameters.scaled_background_pressure(fluid, formulation));
  };
  const WallTerms<Real> terms{
      .cells = list.lookup(),
      .drift_of_lists = list.plan().drift,
      .pairing = parameters.scaled_pairing<Real>(fluid, Phase::boundary, stage.gravity),
      .volume_law = parameters.equation_of_state(fluid).template volume_law<Real>(parameters.density_unit()),
      .narrow_kernel = AnyKernel<Real>(parameters.scaled_narrow_kernel(fluid)),
      .standard_pressure = background_for(Transport::Standard),
      .generalised_pressure = background_for(Transport::Generalised),
      .lowest_pressure = parameters.settings().has_boundary_suction ? std::numeric_limits<Real>::lowest() : 0,
      .force_per_acceleration = parameters.mass(fluid) * parameters.settings().wall_force_factor,
      .gravity = stage.gravity,
      .phase = fluid,
      .accelerate = LateAcceleration(sweeps.particles, stage),
      .transport_acceleration = write_if<State::transport_acceleration>(has_transport, sweeps.particles),
      .is_one_sided = !parameters.follows_4c(Switch::fluid_through_walls),
      .weighs_fluids = parameters.weighs_fluids_at_walls(),
      .frame = sweeps.records.neighbourhood.frame,
      .drifts = has_transport ? sweeps.records.drift.read(MemorySpace::Device) : nullptr,
      .sizes = parameters.has_individual_sizes() ? sweeps.records.sizes.read(MemorySpace::Device) : nullptr};
  for_each_row("sph::virtual::forces", sweeps, VirtualForces<Real, Form>{lattices, terms});
}

void find_motions(wall::ContactSet& contacts, const ParticleContainer& particles, wall::SurfaceMotion* motions) {
  const wall::WallView walls = contacts.walls().view();
  const wall::ContactRows rows = contacts.rows();
  const auto position = read<State::position>(particles);
  for_each_receiver<Occupancy::Fair>(
      "sph::virtual::motions", rows.rows, KOKKOS_LAMBDA(int row) {
        for (int slot = rows.slots(row).begin; slot < rows.slots(row).end; ++slot) {
          const wall::Contact& contact = rows.contacts[slot];
          motions[slot] = walls.motion_at(contact.facet, load(position, rows.particles[row]) + contact.offset);
        }
      });
}

}  // namespace detail

template <class Real>
VirtualWalls<Real>::VirtualWalls(const Parameters& parameters, const wall::Walls& walls)
    : parameters_(parameters),
      contacts_(
          walls,
          {.name = "particle-wall-momentum", .includes = detail::phases_at_walls(parameters), .keeps_nearest = true}) {
  lattice_.assign(detail::make_lattice<Real>(parameters));
  lattice_.read(MemorySpace::Device);
}

template <class Real>
detail::Lattices<Real> VirtualWalls<Real>::lattices(const Sweeps<Real>& sweeps, Phase fluid) {
  return detail::lattices_of(sweeps, fluid, contacts_, wall_motions_, lattice_, across_flow_);
}

template <class Real>
void VirtualWalls<Real>::follow_lists(const ParticleContainer& particles) {
  if (!across_flow_)
    across_flow_ = thinnest_directions(find_occupied_box(particles), 3 - parameters_.settings().dimension);
  if (parameters_.settings().shifts_particles || parameters_.settings().thermal.has_interface ||
      parameters_.finds_surface()) {
    gradients_.resize_for_overwrite(particles.size());
    clear_on_device(gradients_);
  }
  if (parameters_.settings().density_scheme == DensityScheme::Integration) return;
  weights_.resize_for_overwrite(particles.size());
  clear_on_device(weights_);
}

template <class Real>
void VirtualWalls<Real>::follow_walls(const ParticleContainer& particles) {
  if (!contacts_.walls().is_moving()) return;
  const TimedRegion timer("sph::virtual_walls");
  wall_motions_.resize_for_overwrite(contacts_.slot_count());
  detail::find_motions(contacts_, particles, wall_motions_.overwrite(MemorySpace::Device));
}

template <class Real>
void VirtualWalls<Real>::add_compression(const Sweeps<Real>& sweeps, Phase fluid, double time_step) {
  const TimedRegion timer("sph::virtual_walls");
  const detail::VirtualCompression<Real> sweep{
      lattices(sweeps, fluid),
      {sweeps.particles, parameters_, fluid},
      write_if<State::compression_rate>(parameters_.has_single_sweep(), sweeps.particles),
      time_step,
      parameters_.density_unit(),
      parameters_.scaled_release_volume(fluid, Phase::boundary),
      parameters_.compression_weight(fluid, Phase::boundary),
      parameters_.follows_4c(Switch::wall_velocity_leads) ? 0 : time_step / 2};
  detail::for_each_row("sph::virtual::compression", sweeps, sweep);
}

template <class Real>
const DualArray<double>& VirtualWalls<Real>::sum_weights(const Sweeps<Real>& sweeps, Phase fluid) {
  const TimedRegion timer("sph::virtual_walls");
  const detail::VirtualWeights<Real> sweep{lattices(sweeps, fluid), weights_.write(MemorySpace::Device)};
  detail::for_each_row("sph::virtual::weights", sweeps, sweep);
  return weights_;
}

template <class Real>
void VirtualWalls<Real>::add_forces(const Sweeps<Real>& sweeps, Phase fluid, const ForceStage& stage) {
  const TimedRegion timer("sph::virtual_walls");
  const auto run = parameters_.settings().momentum_form == MomentumForm::Adami
                       ? detail::run_virtual_forces<AdamiForm, Real>
                       : detail::run_virtual_forces<MonaghanForm, Real>;
  run(lattices(sweeps, fluid), sweeps, fluid, stage);
}

template <class Real>
const DualArray<Quad<double>>& VirtualWalls<Real>::sum_gradients(const Sweeps<Real>& sweeps, Phase fluid) {
  const detail::VirtualGradients<Real> sweep{lattices(sweeps, fluid), gradients_.write(MemorySpace::Device)};
  detail::for_each_row("sph::virtual::gradients", sweeps, sweep);
  return gradients_;
}

template class VirtualWalls<float>;
template class VirtualWalls<double>;

}  // namespace sluice::sph
