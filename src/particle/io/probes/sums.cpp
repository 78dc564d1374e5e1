#include "particle/io/probes/sums.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "particle/geometry/geometry.hpp"
#include "particle/io/probes/line_sampler.hpp"
#include "particle/io/probes/watched.hpp"
#include "particle/models/bodies/model.hpp"
#include "particle/walls/contact_set.hpp"

namespace sluice {
namespace detail {

template <std::size_t count>
CsvRow row_of(const std::array<double, count>& values) {
  return {values.begin(), values.end()};
}

template <class Add>
struct OverContacts {
  wall::ContactRows rows;
  wall::WallView walls;
  ConstVectorView position;
  Add add;
  Vec3d side;  ///< unless it is zero, only particles on that side of the wall count

  SLUICE_INLINE void operator()(int row, double* sums) const {
    for (int slot = rows.slots(row).begin; slot < rows.slots(row).end; ++slot) {
      const wall::Contact& contact = rows.contacts[slot];
      if (dot(contact.offset, side) > 0) continue;
      const Vec3d point = walls.on_facet(contact.facet, load(position, rows.particles[row]) + contact.offset);
      add(point, contact.force, contact.moment, walls.facets[contact.facet].part, sums);
    }
  }
};

/// Appends the sums of `add(point, force, moment, part, sums)` over the contacts with mesh walls.
template <std::size_t count, class Add>
void sum_over_wall_contacts(const Scene& scene, std::vector<std::array<double, count>>& terms, const Add& add,
                            const Vec3d& side = {}) {
  const auto position = read<State::position>(scene.particles);
  for (wall::ContactSet* set : scene.wall_contacts()) {
    const wall::ContactRows rows = set->rows();
    terms.push_back(sum_up<count>("probes::wall_contacts", rows.rows,
                                  OverContacts<Add>{rows, set->walls().view(), position, add, side}));
  }
}

struct AddLoad {
  Vec3d pivot;
  int wanted_part;

  SLUICE_INLINE void operator()(const Vec3d& point, const Vec3d& force, const Vec3d& moment, int part,
                                double* sums) const {
    if (part != wanted_part) return;
    const Vec3d torque = cross(point - pivot, force) + moment;
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      sums[axis] += force[axis];
      sums[3 + axis] += torque[axis];
    }
  }
};

struct AddPressure {
  Domain domain;
  Vec3d centre, normal;
  double height, thickness;  ///< of what counts, before the patch and behind it
  bool has_area;
  WendlandC2<double> weight;

  SLUICE_INLINE void operator()(const Vec3d& point, const Vec3d& force, const Vec3d& /*moment*/, int /*part*/,
                                double* sum) const {
    const Vec3d offset = domain.difference(point, centre);
    const double depth = -dot(offset, normal);
    if (depth >= -height && depth <= thickness)
      *sum -= dot(force, normal) * (has_area ? weight.value(norm(offset + depth * normal)) : 1);
  }
};

}  // namespace detail

CsvRow find_front(const Scene& scene, const ProbeSettings& probe) {
  constexpr double nowhere = std::numeric_limits<double>::lowest();
  const Vec3d direction = *probe.direction;
  const double radii = scene.matter.grains != nullptr ? 1 : 0;
  double front = nowhere;
  for (const Phase phase : probe.phases_among(scene.input.dynamic.phases())) {
    const detail::Watched watched(scene, probe.region, phase);
    const auto body = KOKKOS_LAMBDA(int i, double* farthest) {
      if (watched.includes(i))
        *farthest = at_least(*farthest, dot(watched.position(i), direction) + radii * watched.radius(i));
    };
    front = std::max(front, find_largest<1, double>("probes::front", scene.particles.range_of(phase), body)[0]);
  }
  front = mpi::combined(front, mpi::Combine::Max);
  if (front == nowhere) return {std::nullopt};
  return {front + (scene.matter.lattice ? scene.matter.size / 2 : 0)};
}

CsvRow sum_flow(const Scene& scene, const ProbeSettings& probe) {
  // Particles count with a hat function of their distance. Over whole spacings it adds up to one on any lattice.
  const double half_width = 2 * scene.matter.size;
  const Vec3d normal = *probe.direction, on_plane = probe.point;
  std::vector<std::array<double, 3>> terms;
  for (const Phase phase : probe.phases_among(scene.input.dynamic.phases())) {
    const detail::Watched watched(scene, probe.region, phase);
    const auto body = KOKKOS_LAMBDA(int i, double* sums) {
      if (!watched.includes(i)) return;
      const double distance = dot(watched.domain.difference(watched.position(i), on_plane), normal);
      const double weight = at_least(1 - std::abs(distance) / half_width, 0.0) / half_width;
      const double mass_flow = weight * watched.mass(i) * dot(load(watched.velocities, i), normal);
      sums[0] += mass_flow / watched.density_of(i);
      sums[1] += mass_flow;
      if (dot(watched.position(i) - on_plane, normal) > 0) sums[2] += watched.mass(i);
    };
    terms.push_back(sum_up<3>("probes::flow", scene.particles.range_of(phase), body));
  }
  return detail::row_of(detail::summed_over_ranks(terms));
}

std::array<double, 5> sum_energies(const Scene& scene, const std::vector<Phase>& phases, const Box& region) {
  const Vec3d gravity = scene.set.gravity();
  DualArray<double> stored("probes::internal_energy", scene.particles.size());
  for (const std::unique_ptr<Model>& model : scene.set.models()) model->add_internal_energy(scene.particles, stored);
  const auto internal = read(stored);
  DualArray<double> of_rotation("probes::kinetic_energy", scene.particles.size());
  for (const std::unique_ptr<Model>& model : scene.set.models())
    model->add_kinetic_energy(scene.particles, of_rotation);
  const auto further = read(of_rotation);
  const auto* of_bodies = scene.set.models().find<rigid::BodyModel>();
  const auto spin = read_if<State::angular_velocity>(scene.particles.stores(State::angular_velocity), scene.particles);
  std::vector<std::array<double, 5>> terms;
  for (const Phase phase : phases) {
    const detail::Watched watched(scene, region, phase);
    // The particles of a body turn with it, also where they have no spin of their own.
    const rigid::Body* bodies =
        phase == Phase::rigid && of_bodies != nullptr ? of_bodies->bodies().on_device() : nullptr;
    const auto body_index = read_if<State::body_index>(bodies != nullptr, scene.particles);
    const auto inertia = read_if<State::inertia>(bodies != nullptr, scene.particles);
    const auto body = KOKKOS_LAMBDA(int i, double* sums) {
      if (!watched.includes(i)) return;
      const Vec3d v = load(watched.velocities, i),
                  rim = spin.data() != nullptr && bodies == nullptr ? watched.radius(i) * load(spin, i) : Vec3d{};
      if (bodies != nullptr) {
        const Vec3d of_body = bodies[static_cast<int>(body_index(i))].spin;
        sums[2] += inertia(i) * dot(of_body, of_body) / 2;
      }
      sums[0] += 1;
      sums[1] += watched.mass(i);
      sums[2] += watched.mass(i) * (dot(v, v) + 0.4 * dot(rim, rim)) / 2 + further(i);
      sums[3] -= watched.mass(i) * dot(gravity, watched.position(i));
      sums[4] += internal(i);
    };
    terms.push_back(sum_up<5>("probes::totals", scene.particles.range_of(phase), body));
  }
  return detail::summed_over_ranks(terms);
}

namespace detail {

/// The sum of mass times a scalar state, with a factor for each phase.
double sum_by_mass(const Scene& scene, const ProbeSettings& probe, State state, const PerPhase<double>& factor) {
  std::vector<std::array<double, 1>> terms;
  for (const Phase phase : probe.phases_among(scene.input.dynamic.phases())) {
    const Watched watched(scene, probe.region, phase);
    const QuantityReader value(scene.particles, phase, {state});
    const double of_phase = factor[phase];
    const auto body = KOKKOS_LAMBDA(int i, double* sum) {
      if (watched.includes(i)) *sum += watched.mass(i) * of_phase * value(i);
    };
    terms.push_back(sum_up<1>("probes::totals", scene.particles.range_of(phase), body));
  }
  return summed_over_ranks(terms)[0];
}

}  // namespace detail

CsvRow sum_totals(const Scene& scene, const ProbeSettings& probe) {
  CsvRow row = detail::row_of(sum_energies(scene, probe.phases_among(scene.input.dynamic.phases()), probe.region));
  row.emplace_back(*row[2] + *row[3] + *row[4]);
  for (const Total& total : scene.set.models().totals())
    row.emplace_back(detail::sum_by_mass(scene, probe, total.state, total.factor));
  for (const std::unique_ptr<Model>& model : scene.set.models()) {
    for (const Tally& tally : model->tallies()) row.emplace_back(tally.value);
  }
  return row;
}

CsvRow sum_forces_on_part(const Scene& scene, const ProbeSettings& probe, const DualArray<double>& forces) {
  std::vector<std::array<double, 6>> terms;
  if (const std::optional<int> wall =
          scene.walls != nullptr ? scene.walls->mesh().find_part(probe.part) : std::nullopt) {
    detail::sum_over_wall_contacts(scene, terms, detail::AddLoad{probe.point, *wall});
    return detail::row_of(detail::summed_over_ranks(terms));
  }
  const std::size_t shape = find_shape(scene.input.shapes, probe.part, probe.origin.of("PART"));
  const Phase phase = scene.input.shapes[shape].phase;
  const detail::AddLoad add{probe.point, scene.input.shapes[shape].part};
  const detail::Watched watched(scene, probe.region, phase);
  const auto part = read<State::part>(scene.particles);
  const auto moment = read_if<State::moment>(scene.particles.stores(State::moment), scene.particles);
  const ConstVectorView force(forces.read(MemorySpace::Device), forces.size());
  const auto body = KOKKOS_LAMBDA(int i, double* sums) {
    add(watched.position(i), load(force, i), moment.data() != nullptr ? load(moment, i) : Vec3d{},
        static_cast<int>(part(i)), sums);
  };
  terms.push_back(sum_up<6>("probes::force", scene.particles.range_of(phase), body));
  return detail::row_of(detail::summed_over_ranks(terms));
}

CsvRow find_centre_of_part(const Scene& scene, const ProbeSettings& probe) {
  const ShapeSettings& shape = scene.input.shapes[find_shape(scene.input.shapes, probe.part, probe.origin.of("PART"))];
  const detail::Watched watched(scene, probe.region, shape.phase);
  const auto part = read<State::part>(scene.particles);
  const double number = shape.part;
  const auto body = KOKKOS_LAMBDA(int i, double* sums) {
    if (part(i) != number) return;
    for (int axis = 0; axis < 3; ++axis) {
      sums[axis] += watched.position(i)[axis];
      sums[3 + axis] += watched.velocities(i, axis);
    }
    sums[6] += 1;
  };
  const std::array<double, 7> sums =
      detail::summed_over_ranks<7>({sum_up<7>("probes::centre", scene.particles.range_of(shape.phase), body)});
  CsvRow row(6);
  for (std::size_t k = 0; k < row.size() && sums[6] > 0; ++k) row[k] = sums[k] / sums[6];
  return row;
}

double sum_pressure_on_patch(const Scene& scene, const ProbeSettings& probe, const DualArray<double>& forces) {
  const double thickness = scene.matter.sampling_radius;
  const int dimension = dimension_of(scene);
  const detail::AddPressure add{.domain = scene.domain,
                                .centre = probe.point,
                                .normal = *probe.direction,
                                .height = scene.matter.size / 2,
                                .thickness = thickness,
                                .has_area = dimension > 1,
                                .weight = WendlandC2<double>({KernelType::WendlandC2, std::max(dimension - 1, 1),
                                                              probe.radius.value_or(thickness)})};
  const auto position = read<State::position>(scene.particles);
  const ConstVectorView force(forces.read(MemorySpace::Device), forces.size());
  const auto body = KOKKOS_LAMBDA(int i, double* sum) { add(load(position, i), load(force, i), {}, 0, sum); };
  std::vector<std::array<double, 1>> terms;
  for (const Phase wall : {Phase::boundary, Phase::rigid})
    terms.push_back(sum_up<1>("probes::sensor", scene.particles.range_of(wall), body));
  const std::size_t of_particles = terms.size();
  detail::sum_over_wall_contacts(scene, terms, add, *probe.direction);
  // That factor scales the forces on mesh walls to a depth, and is no part of a pressure.
  for (auto& term : std::span(terms).subspan(of_particles)) term[0] /= scene.matter.wall_force_factor;
  return detail::summed_over_ranks(terms)[0];
}

}  // namespace sluice
