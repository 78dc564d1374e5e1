#include "particle/models/fluid/sweeps/body_forces.hpp"

#include "core/loops.hpp"
#include "particle/stepping/step_closure.hpp"

namespace sluice::sph {
namespace {

double least_mass(const Parameters& parameters) {
  double least = HUGE_VAL;
  for (const Phase fluid : parameters.fluids()) least = std::min(least, parameters.mass(fluid));
  return least;
}

}  // namespace

void add_buoyancy(const Parameters& parameters, ParticleContainer& particles, Phase fluid, const Vec3d& gravity,
                  const ForceStage& stage) {
  const FluidMaterial& material = parameters.material(fluid);
  const Vec3d per_degree = -material.expansion * gravity;
  const double reference = material.reference_temperature.value_or(material.temperature);
  const auto temperature = read<State::temperature>(particles);
  const LateAcceleration accelerate(particles, stage);
  for_each(
      "sph::buoyancy", particles.range_of(fluid),
      KOKKOS_LAMBDA(int i) { accelerate(i, fluid, (temperature(i) - reference) * per_degree); });
}

void add_excess_weight(const Parameters& parameters, ParticleContainer& particles, Phase fluid, const Vec3d& gravity,
                       const ForceStage& stage) {
  const Vec3d excess = (1 - least_mass(parameters) / parameters.mass(fluid)) * gravity;
  if (excess == Vec3d{}) return;
  const LateAcceleration accelerate(particles, stage);
  for_each("sph::excess_weight", particles.range_of(fluid), KOKKOS_LAMBDA(int i) { accelerate(i, fluid, excess); });
}

void add_lift_of_bodies(const Parameters& parameters, ParticleContainer& particles, const Vec3d& gravity) {
  const Vec3d lift = -least_mass(parameters) * gravity;
  const auto force = write<State::force>(particles);
  for_each(
      "sph::bodies::lift", particles.range_of(Phase::rigid),
      KOKKOS_LAMBDA(int i) { store(force, i, load(force, i) + lift); });
}

void add_force_of_grains(const Parameters& parameters, ParticleContainer& particles, Phase fluid,
                         const ForceStage& stage) {
  const ConstScalarView solid_fraction = read_scalars(particles, parameters.states().solid_fraction);
  const ConstVectorView by_grains = read_vectors(particles, parameters.states().by_grains);
  const LateAcceleration accelerate(particles, stage);
  const auto acceleration = write<State::acceleration>(particles);
  const Vec3d gravity = stage.gravity;
  for_each(
      "sph::grains", particles.range_of(fluid), KOKKOS_LAMBDA(int i) {
        const double loading = solid_fraction(i) / (1 - solid_fraction(i));
        accelerate(i, fluid, loading * (load(acceleration, i) - gravity) + load(by_grains, i));
      });
}

}  // namespace sluice::sph
