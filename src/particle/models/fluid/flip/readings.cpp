#include "particle/models/fluid/flip/readings.hpp"

#include "core/loops.hpp"
#include "core/simd/pack.hpp"
#include "particle/views.hpp"

namespace sluice::flip {

Speeds find_speeds(const ParticleContainer& particles, const Parameters& parameters) {
  const auto velocity = read<State::velocity>(particles);
  const IndexRange moving =
      parameters.moves_solids ? IndexRange{0, particles.size()} : particles.range_of(parameters.liquid);
  std::array<double, 7> bounds = find_largest<7, double>(
      "flip::speeds", moving, KOKKOS_LAMBDA(int i, double* largest) {
        const Vec3d v = load(velocity, i);
        for (int axis = 0; axis < 3; ++axis) {
          largest[axis] = at_least(largest[axis], v[axis]);
          largest[3 + axis] = at_least(largest[3 + axis], -v[axis]);
        }
        largest[6] = at_least(largest[6], dot(v, v));
      });
  mpi::combine(std::span<double>(bounds), mpi::Combine::Max);
  if (bounds[6] < 0) return {0, 0};
  const bool has_fixed_walls = !parameters.moves_solids && !parameters.solids.empty();
  const Vec3d range{bounds[0] + bounds[3], bounds[1] + bounds[4], bounds[2] + bounds[5]};
  return {std::sqrt(bounds[6]), has_fixed_walls ? HUGE_VAL : norm(range)};
}

double find_pace(const ParticleContainer& particles, const Parameters& parameters, double share_of_spray) {
  const auto velocity = read<State::velocity>(particles);
  const auto acceleration = read<State::acceleration>(particles);
  const ConstScalarView fraction = read_scalars(particles, parameters.states.fraction);
  const IndexRange liquid = particles.range_of(parameters.liquid);
  const double size = parameters.cell_size;
  const double pace = find_largest<1, double>(
      "flip::pace", parameters.moves_solids ? IndexRange{0, particles.size()} : liquid,
      KOKKOS_LAMBDA(int i, double* largest) {
        const double share = i >= liquid.begin && i < liquid.end && fraction(i) < 0.6 ? share_of_spray : 1;
        const double speed = share * norm(load(velocity, i)), gain = 2 * size * share * norm(load(acceleration, i));
        *largest = at_least(*largest, (speed + std::sqrt(speed * speed + gain)) / 2);
      })[0];
  return mpi::combined(std::max(0.0, pace), mpi::Combine::Max);
}

void add_loads(const ParticleContainer& particles, Phase phase, const SolidLoads& loads, double factor,
               DualArray<double>& forces) {
  const auto position = read<State::position>(particles);
  const VectorView force(forces.write(MemorySpace::Device), forces.size());
  for_each(
      "flip::wall_forces", particles.range_of(phase),
      KOKKOS_LAMBDA(int i) { store(force, i, load(force, i) + factor * loads.on<true>(load(position, i))); });
}

std::vector<double> read_pressures(const Layout& layout, const PressureField& field, const std::vector<Vec3d>& points) {
  DualArray<Vec3d> places("flip::probes::points");
  places.assign(points);
  DualArray<double> values("flip::probes::pressures", points.size());
  const auto point = read(places);
  const auto value = overwrite(values);
  const Frame frame = layout.frame;
  const Block own = layout.grid.own();
  for_each(
      "flip::probes::pressure", values.indices(), KOKKOS_LAMBDA(int k) {
        const Spot spot = frame.locate(point(k));
        value(k) = own.contains(spot.cell) ? field.at(frame.centres_around(spot)) : 0;
      });
  std::vector<double> pressures(values.read(), values.read() + values.size());
  mpi::combine(std::span(pressures), mpi::Combine::Sum);
  return pressures;
}

}  // namespace sluice::flip
