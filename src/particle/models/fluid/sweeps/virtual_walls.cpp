#include "particle/models/fluid/sweeps/virtual_walls.hpp"

#include "core/memory/array_operations.hpp"
#include "core/timers.hpp"
#include "particle/extent.hpp"
#include "particle/models/fluid/sweeps/density_states.hpp"
#include "particle/models/fluid/sweeps/individual_sizes.hpp"
#include "particle/stepping/step_closure.hpp"

namespace sluice::sph {
namespace detail {

/// The virtual particles of the contacts of one fluid. Lengths are in the unit of Parameters.
template <class Real>
struct Lattices {
  wall::WallView walls;
  wall::ContactRows rows;
  IndexRange fluid;
  View<const Vec3d*> lattice;
  Vec3d across_flow;  ///< 1 in each direction that a 1D or 2D flow lacks
  AnyKernel<double> kernel;
  double radius, per_length_unit;
  double volume;          ///< of a virtual particle
  double blending_depth;  ///< zero if the lattices of several contacts simply add up
  ConstVectorView position;
  const Quad<Real>*positions, *motions;

  /// Empty for a particle of another phase.
  SLUICE_INLINE IndexRange slots(int row) const {
    return rows.particles[row] >= fluid.begin && rows.particles[row] < fluid.end ? rows.slots(row) : IndexRange{};
  }

  SLUICE_INLINE Vec3d first_tangent(const Vec3d& n) const {
    const Vec3d in_plane = cross(across_flow, n);
    if (dot(in_plane, in_plane) > 1e-12) return unit_vector(in_plane);
    const Vec3d size{std::abs(n.x), std::abs(n.y), std::abs(n.z)};
    return unit_vector(size.x <= size.y && size.x <= size.z ? Vec3d{0, -n.z, n.y}
                       : size.y <= size.z                   ? Vec3d{-n.z, 0, n.x}
                                                            : Vec3d{-n.y, n.x, 0});
  }

  /// Where lattices overlap, a place belongs to the contact that it lies deepest behind. Nearly equal ones share it.
  SLUICE_INLINE double share_of(IndexRange all, const Vec3d& from_virtual, double own_depth) const {
    if (blending_depth == 0 || all.size() == 1) return 1;
    const auto depth_behind = [&](int slot) {
      const Vec3d to_wall = per_length_unit * rows.contacts[slot].offset;
      return -dot(from_virtual + to_wall, to_wall) / norm(to_wall);
    };
    double deepest = own_depth, claims = 0;
    for (int slot = all.begin; slot < all.end; ++slot) deepest = at_least(deepest, depth_behind(slot));
    const auto claim = [&](double depth) { return at_least(1 - (deepest - depth) / blending_depth, 0.0); };
    for (int slot = all.begin; slot < all.end; ++slot) claims += claim(depth_behind(slot));
    return claim(own_depth) / claims;
  }

  /// Calls `visit(pair, from_virtual_to_wall, depth)` for the virtual particles within the support. The `w` of the pair
  /// is how much of the particle counts.
  template <class Visit>
  SLUICE_INLINE void for_each_virtual(int row, const wall::Contact& contact, const Visit& visit) const {
    // Rounding tilts the normal out of a flat flow, which would then buckle.
    Vec3d from_wall;
    for (int axis = 0; axis < 3; ++axis)
      from_wall[axis] = (across_flow[axis] - 1) * per_length_unit * contact.offset[axis];
    if (dot(from_wall, from_wall) == 0) return;  // the wall lies along the flow
    const Vec3d normal = unit_vector(from_wall);
    const Vec3d first = first_tangent(normal), second = cross(normal, first);
    for (int k = 0; k < static_cast<int>(lattice.size()); ++k) {
      const Vec3d to_wall = lattice(k).x * normal + lattice(k).y * first + lattice(k).z * second,
                  offset = from_wall + to_wall;
      const double square = dot(offset, offset);
      if (square >= radius * radius) continue;
      const double distance = std::sqrt(square), share = share_of(rows.slots(row), offset, lattice(k).x);
      if (share > 0)
        visit(Pair<double>{.neighbours = nullptr,
                           .offset = offset,
                           .w = share,
                           .distance_squared = square,
                           .inverse_distance = 1 / distance,
                           .distance = distance,
                           .is_neighbour = true},
              to_wall, lattice(k).x);
    }
  }
};

template <class Real>
struct VirtualCompression : Lattices<Real> {
  DensityStates states;
  ScalarView stored_rate;
  double time_step, density_unit, release_volume;
  double lag;  ///< of the velocities behind the positions

  /// A rigid wall has the spin of that earlier time, but the lever of the present, which would pump fluid inwards.
  SLUICE_INLINE Vec3d velocity_of_wall(int i, const wall::Contact& contact) const {
    const Vec3d velocity = this->walls.motion_at(contact.facet, load(this->position, i) + contact.offset).velocity;
    const wall::PartView& part = this->walls.part_of(contact.facet);
    if (part.movement != wall::Movement::Rigid) return velocity;
    const Vec3<Jet>& shift = part.pose.shift;
    return velocity - lag * part.pose.spin *
                          cross(part.pose.rotation.axis, velocity - Vec3d{shift.x.first, shift.y.first, shift.z.first});
  }

  SLUICE_INLINE void operator()(int row) const {
    const IndexRange slots = this->slots(row);
    if (slots.empty()) return;
    const int i = this->rows.particles[row];
    double rate = 0;
    for (int slot = slots.begin; slot < slots.end; ++slot) {
      const wall::Contact& contact = this->rows.contacts[slot];
      const Vec3d relative = convert<double>(this->motions[i].xyz()) - velocity_of_wall(i, contact);
      this->for_each_virtual(row, contact, [&](const Pair<double>& pair, const Vec3d&, double) {
        rate += compression_by(pair.w * this->volume, this->kernel.slope(pair.distance) * pair.inverse_distance,
                               dot(relative, pair.offset));
      });
    }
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

  SLUICE_INLINE void operator()(int row) const {
    double sum = 0;
    for (int slot = this->slots(row).begin; slot < this->slots(row).end; ++slot) {
      this->for_each_virtual(row, this->rows.contacts[slot], [&](const Pair<double>& pair, const Vec3d&, double) {
        sum += pair.w * this->kernel.value(pair.distance);
      });
    }
    sums[2L * this->rows.particles[row]] = sum;
    sums[2L * this->rows.particles[row] + 1] = this->volume * sum;
  }
};

template <class Real>
struct VirtualGradients : Lattices<Real> {
  Quad<double>* gradients;

  SLUICE_INLINE void operator()(int row) const {
    Vec3d gradient;
    double concentration = 0;
    for (int slot = this->slots(row).begin; slot < this->slots(row).end; ++slot) {
      this->for_each_virtual(row, this->rows.contacts[slot], [&](const Pair<double>& pair, const Vec3d&, double) {
        concentration += pair.w * this->volume * this->kernel.value(pair.distance);
        gradient += pair.w * this->volume * this->kernel.slope(pair.distance) * pair.inverse_distance * pair.offset;
      });
    }
    gradients[this->rows.particles[row]] = {gradient.x, gradient.y, gradient.z, concentration};
  }
};

/// The fluid around a point of a wall.
struct Surrounding {
  double pressure = 0, density = 0;
  Vec3d velocity, to_wall;
};

/// What VirtualForces has in every precision.
struct WallTerms {
  CellLookup cells;
  Vec3d drift_of_lists;
  MomentumPairing<double> pairing;
  EquationOfState equation_of_state;
  AnyKernel<double> narrow_kernel;
  double standard_pressure, generalised_pressure;
  double density_unit, lowest_pressure, force_per_acceleration;
  Vec3d gravity;
  Phase phase;
  LateAcceleration accelerate;
  VectorView transport_acceleration;
  bool is_one_sided;  ///< the fluid behind a wall does not count for the pressure on it
  bool weighs_fluids;
};

template <class Real, class Form>
struct VirtualForces : Lattices<Real>, WallTerms {
  Frame<Real> frame;
  const Quad<Real>* drifts;  ///< null unless the fluid has a transport velocity

  /// These particles lie up to two radii from the one in contact, so its own list does not have them all.
  SLUICE_INLINE Surrounding average_around(const Vec3d& point, const Vec3d& into_wall) const {
    const auto encoded = frame.encode(point);
    Surrounding sum;
    double weights = 0, weights_of_pressure = 0;
    for (int p = 0; p < phase_count; ++p) {
      if (!is_mobile(static_cast<Phase>(p))) continue;
      cells.for_each_around(point - drift_of_lists, static_cast<Phase>(p), [&](int j) {
        const Vec3d offset = convert<double>(frame.offset(encoded, this->positions[j].xyz()));
        if (dot(offset, offset) >= this->radius * this->radius) return;
        if (is_one_sided && dot(offset, into_wall) <= 0) return;
        const double weight = this->kernel.value(norm(offset));
        weights += weight;
        const double weight_of_pressure = weighs_fluids ? weight * this->positions[j].w : weight;
        weights_of_pressure += weight_of_pressure;
        sum.pressure += weight_of_pressure * this->motions[j].w;
        sum.density += weight_of_pressure / this->positions[j].w;
        sum.velocity += weight * convert<double>(this->motions[j].xyz());
        sum.to_wall += weight_of_pressure * offset;
      });
    }
    const double share = weights > 0 ? 1 / weights : 0;
    const double of_pressure = weights > 0 ? 1 / weights_of_pressure : 0;
    return {of_pressure * sum.pressure, of_pressure * sum.density, share * sum.velocity, of_pressure * sum.to_wall};
  }

  SLUICE_INLINE void operator()(int row) const {
    const IndexRange slots = this->slots(row);
    if (slots.empty()) return;
    const int i = this->rows.particles[row];
    const FluidPoint<double> own{this->positions[i].w, this->motions[i].w, convert<double>(this->motions[i].xyz()),
                                 drifts != nullptr ? convert<double>(drifts[i].xyz()) : Vec3d{}};
    const double generalised_push =
        at_most(10 * std::abs(own.pressure), generalised_pressure) * square(own.specific_volume);
    Vec3d acceleration, transport;
    for (int slot = slots.begin; slot < slots.end; ++slot) {
      wall::Contact& contact = this->rows.contacts[slot];
      const Vec3d point = load(this->position, i) + contact.offset;
      const Surrounding around = average_around(point, contact.offset);
      const wall::SurfaceMotion wall = this->walls.motion_at(contact.facet, point);
      const Vec3d felt_gravity = around.density / this->per_length_unit * (gravity - wall.acceleration);
      const double fluid_depth = dot(around.to_wall, unit_vector(contact.offset));
      Vec3d added;
      this->for_each_virtual(row, contact, [&](const Pair<double>& pair, const Vec3d& to_wall, double depth) {
        const double pressure =
            at_least(around.pressure + dot(felt_gravity, around.to_wall - to_wall), lowest_pressure);
        const double density = equation_of_state.density(density_unit * pressure);
        const FluidPoint<double> partner{
            density == 0 ? 0 : density_unit / density,
            pressure,
            wall.velocity + (fluid_depth != 0 ? depth / fluid_depth : 0) * (wall.velocity - around.velocity),
            {}};
        Vec3d whole;
        const double background =
            add_acceleration<Form, Terms::transport>(whole, pairing, own, partner, geometry_of(pair, this->kernel));
        add_repulsion(whole, pairing, pair);
        added += pair.w * whole;
        const double narrow = narrow_kernel.slope(pair.distance) * pair.inverse_distance;
        transport += -pair.w *
                     (standard_pressure * background + generalised_push * Form::transport_mass(pairing) * narrow) *
                     pair.offset;
      });
      contact.force = -force_per_acceleration * this->per_length_unit * added;
      acceleration += added;
    }
    accelerate(i, phase, this->per_length_unit * acceleration);
    if (drifts != nullptr)
      store(transport_acceleration, i, load(transport_acceleration, i) + this->per_length_unit * transport);
  }
};

std::vector<Vec3d> make_lattice(const Parameters& parameters) {
  const double spacing = parameters.settings().spacing;
  const int layers = static_cast<int>(std::lround(parameters.reach() / spacing)),
            dimension = parameters.settings().dimension;
  const int first_side = dimension > 1 ? layers - 1 : 0, second_side = dimension > 2 ? layers - 1 : 0;
  std::vector<Vec3d> lattice;
  for (int layer = 0; layer < layers; ++layer) {
    for (int a = -first_side; a <= first_side; ++a) {
      for (int b = -second_side; b <= second_side; ++b) {
        const Vec3d offset = spacing * Vec3d{layer + 0.5, 1.0 * a, 1.0 * b};
        if (norm(offset) <= parameters.reach()) lattice.push_back(1 / parameters.length_unit() * offset);
      }
    }
  }
  return lattice;
}

PerPhase<bool> fluids_of(const Parameters& parameters) {
  PerPhase<bool> is_fluid;
  for (const Phase fluid : parameters.driven()) is_fluid[fluid] = true;
  return is_fluid;
}

template <class Real>
Lattices<Real> lattices_of(const Sweeps<Real>& sweeps, Phase fluid, wall::ContactSet& contacts,
                           const DualArray<Vec3d>& lattice, const std::optional<Vec3d>& across_flow) {
  const Parameters& parameters = sweeps.parameters;
  return {.walls = contacts.walls().view(),
          .rows = contacts.rows(),
          .fluid = sweeps.particles.range_of(fluid),
          .lattice = read(lattice),
          .across_flow = across_flow.value_or(Vec3d{}),
          .kernel = AnyKernel<double>(parameters.scaled_kernel(fluid)),
          .radius = parameters.scaled_kernel(fluid).radius,
          .per_length_unit = 1 / parameters.length_unit(),
          .volume = parameters.scaled_mass(fluid) * parameters.density_unit() / parameters.material(fluid).density,
          .blending_depth = !parameters.follows_4c(Switch::corner_counted_twice)
                                ? parameters.settings().spacing / (2 * parameters.length_unit())
                                : 0,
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
  for_each_receiver<Occupancy::Low>(
      "sph::virtual::forces", lattices.rows.rows,
      VirtualForces<Real, Form>{
          lattices,
          WallTerms{
              .cells = list.lookup(),
              .drift_of_lists = list.plan().drift,
              .pairing = parameters.scaled_pairing<double>(fluid, Phase::boundary),
              .equation_of_state = parameters.equation_of_state(fluid),
              .narrow_kernel = AnyKernel<double>(parameters.scaled_narrow_kernel(fluid)),
              .standard_pressure = parameters.scaled_background_pressure(fluid, Transport::Standard),
              .generalised_pressure = parameters.scaled_background_pressure(fluid, Transport::Generalised),
              .density_unit = parameters.density_unit(),
              .lowest_pressure = parameters.settings().has_boundary_suction ? std::numeric_limits<double>::lowest() : 0,
              .force_per_acceleration = parameters.mass(fluid) * parameters.settings().wall_force_factor,
              .gravity = stage.gravity,
              .phase = fluid,
              .accelerate = LateAcceleration(sweeps.particles, stage),
              .transport_acceleration = write_if<State::transport_acceleration>(has_transport, sweeps.particles),
              .is_one_sided = !parameters.follows_4c(Switch::fluid_through_walls),
              .weighs_fluids = parameters.weighs_fluids_at_walls()},
          sweeps.records.neighbourhood.frame,
          has_transport ? sweeps.records.drift.read(MemorySpace::Device) : nullptr});
}

}  // namespace detail

template <class Real>
VirtualWalls<Real>::VirtualWalls(const Parameters& parameters, const wall::Walls& walls)
    : parameters_(parameters),
      contacts_(walls, {.name = "particle-wall-momentum", .includes = detail::fluids_of(parameters)}) {
  lattice_.assign(detail::make_lattice(parameters));
  lattice_.read(MemorySpace::Device);
}

template <class Real>
void VirtualWalls<Real>::follow_lists(const ParticleContainer& particles) {
  if (!across_flow_)
    across_flow_ = thinnest_directions(find_occupied_box(particles), 3 - parameters_.settings().dimension);
  if (parameters_.settings().shifts_particles) {
    gradients_.resize_for_overwrite(particles.size());
    clear_on_device(gradients_);
  }
  if (parameters_.settings().density_scheme == DensityScheme::Integration) return;
  weights_.resize_for_overwrite(particles.size());
  clear_on_device(weights_);
}

template <class Real>
void VirtualWalls<Real>::add_compression(const Sweeps<Real>& sweeps, Phase fluid, double time_step) {
  const TimedRegion timer("sph::virtual_walls");
  const detail::VirtualCompression<Real> sweep{
      detail::lattices_of(sweeps, fluid, contacts_, lattice_, across_flow_),
      {sweeps.particles, parameters_, fluid},
      write_if<State::compression_rate>(parameters_.has_single_sweep(), sweeps.particles),
      time_step,
      parameters_.density_unit(),
      parameters_.scaled_release_volume(fluid, Phase::boundary),
      parameters_.follows_4c(Switch::wall_velocity_leads) ? 0 : time_step / 2};
  for_each_receiver<Occupancy::Low>("sph::virtual::compression", sweep.rows.rows, sweep);
}

template <class Real>
const DualArray<double>& VirtualWalls<Real>::sum_weights(const Sweeps<Real>& sweeps, Phase fluid) {
  const TimedRegion timer("sph::virtual_walls");
  const detail::VirtualWeights<Real> sweep{detail::lattices_of(sweeps, fluid, contacts_, lattice_, across_flow_),
                                           weights_.write(MemorySpace::Device)};
  for_each_receiver<Occupancy::Low>("sph::virtual::weights", sweep.rows.rows, sweep);
  return weights_;
}

template <class Real>
void VirtualWalls<Real>::add_forces(const Sweeps<Real>& sweeps, Phase fluid, const ForceStage& stage) {
  const TimedRegion timer("sph::virtual_walls");
  const auto run = parameters_.settings().momentum_form == MomentumForm::Adami
                       ? detail::run_virtual_forces<AdamiForm, Real>
                       : detail::run_virtual_forces<MonaghanForm, Real>;
  run(detail::lattices_of(sweeps, fluid, contacts_, lattice_, across_flow_), sweeps, fluid, stage);
}

template <class Real>
const DualArray<Quad<double>>& VirtualWalls<Real>::sum_gradients(const Sweeps<Real>& sweeps, Phase fluid) {
  const detail::VirtualGradients<Real> sweep{detail::lattices_of(sweeps, fluid, contacts_, lattice_, across_flow_),
                                             gradients_.write(MemorySpace::Device)};
  for_each_receiver<Occupancy::Low>("sph::virtual::gradients", sweep.rows.rows, sweep);
  return gradients_;
}

template class VirtualWalls<float>;
template class VirtualWalls<double>;

}  // namespace sluice::sph
