#include "particle/models/fluid/flip/readings.hpp"

#include "core/loops.hpp"
#include "particle/views.hpp"

namespace sluice::flip {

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
