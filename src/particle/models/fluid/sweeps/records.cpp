#include "core/loops.hpp"
#include "particle/models/fluid/laws/continuity_laws.hpp"
#include "particle/models/fluid/sweeps/wall_recorder.hpp"
#include "particle/quantity.hpp"
#include "particle/views.hpp"

namespace sluice::sph {

template <class Real>
void Sweeps<Real>::share_records(const std::vector<Phase>& phases) const {
  records.neighbourhood.list.halo().start(phases, records.in_use(parameters));
}

template <class Real>
void Sweeps<Real>::record_advection(double time_step) const {
  for (DualBuffer* array : records.in_use(parameters)) {
    array->resize_for_overwrite(records.neighbourhood.list.record_count());
    array->overwrite_bytes(MemorySpace::Device);
  }
  const bool has_transport = particles.stores(State::transport_velocity);
  const bool predicts = parameters.has_single_sweep() && !parameters.fluids().empty();
  PerPhase<EquationOfState> equations_of_state;
  for (const Phase fluid : parameters.fluids()) equations_of_state[fluid] = parameters.equation_of_state(fluid);
  const auto position_record = write(records.neighbourhood.positions);
  const auto motion_record = write(records.motion);
  const Frame<Real> frame = records.neighbourhood.frame;
  const double density_unit = parameters.density_unit(), per_density_unit = 1 / density_unit;
  const auto phase = read(particles.phases());
  const auto position = read<State::position>(particles);
  const auto velocity = read<State::velocity>(particles);
  const auto transport_velocity = read_if<State::transport_velocity>(has_transport, particles);
  // It is the mixture of liquid and grains that keeps its volume.
  const ConstVectorView mixture_drift =
      parameters.is_porous() ? read_vectors(particles, parameters.states().mixture_drift) : ConstVectorView();
  const auto density = read_if<State::density>(particles.stores(State::density), particles);
  const auto rate = write_if<State::compression_rate>(predicts, particles);

  const auto body = read_if<State::body_index>(parameters.moves_bodies(), particles);
  // No sweep reads a wall particle that has no fluid in its list, unless there are bodies. Without bodies, walls are
  // the last phase.
  const bool skips_dry =
      parameters.settings().extrapolates_to_boundary && parameters.phases().back() == Phase::boundary;
  const auto wet = skips_dry ? records.neighbourhood.list.contacts(Phase::boundary) : std::nullopt;
  const int first_chosen = particles.size() - (wet ? particles.range_of(Phase::boundary).size() : 0);
  const int* chosen = wet ? wet->indices + wet->places.all.begin : nullptr;
  for_each(
      "sph::records::advection", {0, first_chosen + (wet ? wet->places.all.size() : 0)}, KOKKOS_LAMBDA(int k) {
        const int i = k < first_chosen ? k : chosen[k - first_chosen];
        const Vec3d x = load(position, i);
        Vec3d v = has_transport && is_bulk(phase(i)) ? load(transport_velocity, i) : load(velocity, i);
        if (mixture_drift.data() != nullptr && is_bulk(phase(i))) v += load(mixture_drift, i);
        double specific_volume = 1, pressure = 0;
        if (is_mobile(phase(i))) {
          const bool is_predicted = predicts && is_bulk(phase(i));
          const double seen = is_predicted ? predicted_density(density(i), rate(i), time_step) : density(i);
          specific_volume = density_unit / seen;
          if (is_predicted) {
            pressure = equations_of_state[phase(i)].pressure(seen) * per_density_unit;
            rate(i) = 0;
          }
        }
        // A body's particle has no pressure yet, so for its contacts that place holds a tag of the body. Walls have 0.
        const bool is_of_body = body.data() != nullptr && phase(i) == Phase::rigid;
        const double body_tag = is_of_body ? 1 + body(i) : 0;
        position_record(i) = make_record<Real>(frame.encode(x), specific_volume);
        motion_record(i) = make_record<Real>(v, is_of_body ? body_tag : pressure);
      });
}

template <class Real>
void Sweeps<Real>::record_sizes() const {
  const auto size_record = write(records.sizes);
  const auto mass = read<State::mass>(particles);
  const auto radius = read<State::radius>(particles);
  const double unit = parameters.length_unit();
  for (const Phase phase : parameters.phases()) {
    const double usual_mass = parameters.mass(phase), usual_radius = parameters.radius(phase);
    const QuantityReader solid_fraction(particles, phase, {parameters.states().solid_fraction});
    for_each(
        "sph::records::sizes", particles.range_of(phase), KOKKOS_LAMBDA(int i) {
          size_record(i) = make_record<Real>(
              Vec3d{mass(i) / (usual_mass * (1 - solid_fraction(i))), radius(i) / unit, usual_radius / radius(i)}, 0);
        });
  }
}

/// The liquid between grains is at rest under a gradient of rho eps (g + the acceleration by the grains).
template <class Real>
void Sweeps<Real>::record_strata(const Vec3d& gravity) const {
  const auto record = write(records.strata);
  const ConstScalarView solid_fraction = read_scalars(particles, parameters.states().solid_fraction);
  const ConstVectorView by_grains = read_vectors(particles, parameters.states().by_grains);
  for (const Phase phase : parameters.phases()) {
    const double unit =
        is_bulk(phase) ? parameters.length_unit() / square(parameters.material(phase).sound_speed()) : 0;
    for_each(
        "sph::records::strata", particles.range_of(phase), KOKKOS_LAMBDA(int i) {
          const Vec3d added =
              unit > 0 ? (1 - solid_fraction(i)) * load(by_grains, i) - solid_fraction(i) * gravity : Vec3d{};
          record(i) = make_record<Real>(unit * added, 0);
        });
  }
}

template <class Real>
void Sweeps<Real>::record_fluid(Phase fluid) const {
  const bool has_transport = particles.carries(fluid, State::transport_velocity);
  const double density_unit = parameters.density_unit(), per_density_unit = 1 / density_unit;
  const auto position_record = write(records.neighbourhood.positions);
  const auto motion_record = write(records.motion);
  const auto drift_record = write(records.drift);
  const auto density = read<State::density>(particles);
  const auto pressure = read<State::pressure>(particles);
  const auto velocity = read<State::velocity>(particles);
  const auto transport_velocity = read_if<State::transport_velocity>(has_transport, particles);
  for_each(
      "sph::records::fluid", particles.range_of(fluid), KOKKOS_LAMBDA(int i) {
        position_record(i).w = static_cast<Real>(density_unit / density(i));
        motion_record(i) = make_record<Real>(load(velocity, i), pressure(i) * per_density_unit);
        if (has_transport) drift_record(i) = make_record<Real>(load(transport_velocity, i) - load(velocity, i), 0);
        if (!has_transport && drift_record.size() > 0) drift_record(i) = {};
      });
}

template <class Real>
void Sweeps<Real>::record_prediction(Phase fluid, double time_step) const {
  const auto motion_record = write(records.motion);
  const auto velocity = read<State::velocity>(particles);
  const auto acceleration = read<State::acceleration>(particles);
  const auto pressure = read<State::pressure>(particles);
  const auto position_record = write(records.neighbourhood.positions);
  // A wall must keep lowering the density of a particle that has a pressure and moves away. Otherwise that pressure
  // would never fall, and each approach would add to it.
  const auto held_volume = static_cast<Real>((1 - 1e-6) * parameters.scaled_release_volume(fluid, Phase::boundary));
  for_each(
      "sph::records::prediction", particles.range_of(fluid), KOKKOS_LAMBDA(int i) {
        motion_record(i) = make_record<Real>(load(velocity, i) + time_step * load(acceleration, i), 0);
        if (pressure(i) > 0) position_record(i).w = at_most(position_record(i).w, held_volume);
      });
}

template <class Real>
void Sweeps<Real>::record_wall(Phase wall, Phase fluid) const {
  const WallRecorder<Real> recorder(records, parameters, fluid);
  const auto pressure = read<State::boundary_pressure>(particles);
  const auto velocity = read<State::boundary_velocity>(particles);
  for_each(
      "sph::records::wall", particles.range_of(wall),
      KOKKOS_LAMBDA(int i) { recorder(i, pressure(i), load(velocity, i)); });
}

template void Sweeps<float>::share_records(const std::vector<Phase>&) const;
template void Sweeps<double>::share_records(const std::vector<Phase>&) const;
template void Sweeps<float>::record_advection(double) const;
template void Sweeps<double>::record_advection(double) const;
template void Sweeps<float>::record_sizes() const;
template void Sweeps<double>::record_sizes() const;
template void Sweeps<float>::record_strata(const Vec3d&) const;
template void Sweeps<double>::record_strata(const Vec3d&) const;
template void Sweeps<float>::record_fluid(Phase) const;
template void Sweeps<double>::record_fluid(Phase) const;
template void Sweeps<float>::record_prediction(Phase, double) const;
template void Sweeps<double>::record_prediction(Phase, double) const;
template void Sweeps<float>::record_wall(Phase, Phase) const;
template void Sweeps<double>::record_wall(Phase, Phase) const;

}  // namespace sluice::sph
