#include "particle/probes/sums.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "particle/geometry/geometry.hpp"
#include "particle/views.hpp"

namespace sluice {
namespace detail {

/// The particles of one phase, as far as they are in the probe's region.
struct Watched {
  Box region;
  Domain domain;
  ConstVectorView positions, velocities;
  FieldReader mass, density;

  Watched(const Scene& scene, const ProbeSettings& probe, Phase phase)
      : region(probe.region),
        domain(scene.domain),
        positions(read<State::position>(scene.particles)),
        velocities(read<State::velocity>(scene.particles)),
        mass(scene.particles, phase, {State::mass}),
        density(scene.particles, phase, {State::density}) {}

  SLUICE_INLINE Vec3d position(int i) const { return domain.wrapped(load(positions, i)); }
  SLUICE_INLINE bool includes(int i) const { return region.contains(position(i)); }
};

template <std::size_t count>
CsvRow summed_over_ranks(const std::vector<std::array<double, count>>& terms) {
  std::array<double, count> sums{};
  for (const auto& term : terms) std::ranges::transform(sums, term, sums.begin(), std::plus{});
  mpi::combine(std::span<double>(sums), mpi::Combine::Sum);
  return {sums.begin(), sums.end()};
}

}  // namespace detail

CsvRow find_front(const Scene& scene, const ProbeSettings& probe) {
  constexpr double nowhere = std::numeric_limits<double>::lowest();
  const Vec3d direction = *probe.direction;
  double front = nowhere;
  for (const Phase phase : probe.phases_among(scene.input.dynamic.phases())) {
    const detail::Watched watched(scene, probe, phase);
    const auto body = KOKKOS_LAMBDA(int i, double* farthest) {
      if (watched.includes(i)) *farthest = at_least(*farthest, dot(watched.position(i), direction));
    };
    front = std::max(front, find_largest<1, double>("probes::front", scene.particles.range_of(phase), body)[0]);
  }
  front = mpi::combined(front, mpi::Combine::Max);
  if (front == nowhere) return {std::nullopt};
  return {front + (scene.sph != nullptr ? scene.sph->settings().spacing / 2 : 0)};
}

CsvRow sum_flow(const Scene& scene, const ProbeSettings& probe) {
  // Particles count with a hat function of their distance. Over whole spacings it adds up to one on any lattice.
  const double half_width = 2 * scene.sph->settings().spacing;
  const Vec3d normal = *probe.direction, on_plane = probe.point;
  std::vector<std::array<double, 3>> terms;
  for (const Phase phase : probe.phases_among(scene.input.dynamic.phases())) {
    const detail::Watched watched(scene, probe, phase);
    const auto body = KOKKOS_LAMBDA(int i, double* sums) {
      if (!watched.includes(i)) return;
      const double distance = dot(watched.domain.difference(watched.position(i), on_plane), normal);
      const double weight = at_least(1 - std::abs(distance) / half_width, 0.0) / half_width;
      const double mass_flow = weight * watched.mass(i) * dot(load(watched.velocities, i), normal);
      sums[0] += mass_flow / watched.density(i);
      sums[1] += mass_flow;
      if (dot(watched.position(i) - on_plane, normal) > 0) sums[2] += watched.mass(i);
    };
    terms.push_back(sum_up<3>("probes::flow", scene.particles.range_of(phase), body));
  }
  return detail::summed_over_ranks(terms);
}

CsvRow sum_totals(const Scene& scene, const ProbeSettings& probe) {
  const Vec3d gravity = scene.gravity;
  std::vector<std::array<double, 5>> terms;
  for (const Phase phase : probe.phases_among(scene.input.dynamic.phases())) {
    const detail::Watched watched(scene, probe, phase);
    const sph::EquationOfState law = scene.sph->equation_of_state(phase);
    const auto body = KOKKOS_LAMBDA(int i, double* sums) {
      if (!watched.includes(i)) return;
      const Vec3d v = load(watched.velocities, i);
      sums[0] += 1;
      sums[1] += watched.mass(i);
      sums[2] += watched.mass(i) * dot(v, v) / 2;
      sums[3] -= watched.mass(i) * dot(gravity, watched.position(i));
      sums[4] += watched.mass(i) * law.internal_energy(watched.density(i));
    };
    terms.push_back(sum_up<5>("probes::totals", scene.particles.range_of(phase), body));
  }
  CsvRow row = detail::summed_over_ranks(terms);
  row.emplace_back(*row[2] + *row[3] + *row[4]);
  return row;
}

void find_forces_on_walls(const Scene& scene, DualArray<double>& forces) {
  forces.resize_for_overwrite(scene.particles.size());
  clear_on_device(forces);
  scene.interaction->add_forces_on_walls(scene.particles, forces);
}

CsvRow sum_forces_on_part(const Scene& scene, const ProbeSettings& probe, const DualArray<double>& forces) {
  const std::size_t shape = find_shape(scene.input.shapes, probe.part, probe.origin.of("PART"));
  const Phase phase = scene.input.shapes[shape].phase;
  const double wanted = part_number_of(shape);
  const Vec3d pivot = probe.point;
  const detail::Watched watched(scene, probe, phase);
  const auto part = read<State::part>(scene.particles);
  const ConstVectorView force(forces.read(MemorySpace::Device), forces.size());
  const auto body = KOKKOS_LAMBDA(int i, double* sums) {
    if (part(i) != wanted) return;
    const Vec3d torque = cross(watched.position(i) - pivot, load(force, i));
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      sums[axis] += force(i, axis);
      sums[3 + axis] += torque[axis];
    }
  };
  return detail::summed_over_ranks(std::vector{sum_up<6>("probes::force", scene.particles.range_of(phase), body)});
}

double sum_pressure_on_patch(const Scene& scene, const ProbeSettings& probe, const DualArray<double>& forces) {
  const sph::Model& model = *scene.sph;
  const Vec3d normal = *probe.direction, centre = probe.point;
  const double half_spacing = model.settings().spacing / 2, thickness = model.reach();
  const bool has_area = model.settings().dimension > 1;
  const sph::WendlandC2<double> weight(
      {sph::KernelType::WendlandC2, std::max(model.settings().dimension - 1, 1), probe.radius.value_or(model.reach())});
  const detail::Watched watched(scene, probe, Phase::boundary);
  const ConstVectorView force(forces.read(MemorySpace::Device), forces.size());
  const auto body = KOKKOS_LAMBDA(int i, double* sum) {
    const Vec3d offset = watched.domain.difference(watched.position(i), centre);
    const double depth = -dot(offset, normal);
    if (depth < -half_spacing || depth > thickness) return;
    *sum -= dot(load(force, i), normal) * (has_area ? weight.value(norm(offset + depth * normal)) : 1);
  };
  return mpi::combined(sum_up<1>("probes::sensor", scene.particles.range_of(Phase::boundary), body)[0],
                       mpi::Combine::Sum);
}

}  // namespace sluice
