#include "core/loops.hpp"
#include "particle/sph/continuity_laws.hpp"
#include "particle/sph/sweeps.hpp"
#include "particle/views.hpp"

namespace sluice::sph {
namespace {

template <class Real, class Number>
SLUICE_INLINE Quad<Real> record(const Vec3<Number>& xyz, double w) {
  return {static_cast<Real>(xyz.x), static_cast<Real>(xyz.y), static_cast<Real>(xyz.z), static_cast<Real>(w)};
}

}  // namespace

template <class Real>
void Sweeps<Real>::clear_records() const {
  for (DualBuffer* array : records.in_use(model)) {
    array->resize_for_overwrite(records.neighbourhood.list.record_count());
    array->overwrite_bytes(MemorySpace::Device);
  }
}

template <class Real>
void Sweeps<Real>::share_records(const std::vector<Phase>& phases) const {
  records.neighbourhood.list.halo().start(phases, records.in_use(model));
}

template <class Real>
void Sweeps<Real>::record_advection(Phase phase) const {
  const bool is_fluid = is_mobile(phase);
  const auto position_record = write(records.neighbourhood.positions);
  const auto motion_record = write(records.motion);
  const Frame<Real> frame = records.neighbourhood.frame;
  const double density_unit = model.density_unit();
  const auto position = read<State::position>(particles);
  const auto density = read_if<State::density>(is_fluid, particles);
  const auto velocity = read_vectors(
      particles, particles.carries(phase, State::transport_velocity) ? State::transport_velocity : State::velocity);
  for_each(
      "sph::records::advection", particles.range_of(phase), KOKKOS_LAMBDA(int i) {
        position_record(i) = record<Real>(frame.encode(load(position, i)), is_fluid ? density_unit / density(i) : 1);
        motion_record(i) = record<Real>(load(velocity, i), 0);
      });
}

template <class Real>
void Sweeps<Real>::record_prediction(Phase fluid, double time_step) const {
  const auto position_record = write(records.neighbourhood.positions);
  const auto motion_record = write(records.motion);
  const Frame<Real> frame = records.neighbourhood.frame;
  const double density_unit = model.density_unit(), per_density_unit = 1 / density_unit;
  const EquationOfState equation_of_state = model.equation_of_state(fluid);
  const auto position = read<State::position>(particles);
  const auto velocity = read<State::velocity>(particles);
  const auto density = read<State::density>(particles);
  const auto rate = read<State::compression_rate>(particles);
  for_each(
      "sph::records::prediction", particles.range_of(fluid), KOKKOS_LAMBDA(int i) {
        const double predicted = predicted_density(density(i), rate(i), time_step);
        position_record(i) = record<Real>(frame.encode(load(position, i)), density_unit / predicted);
        motion_record(i) = record<Real>(load(velocity, i), equation_of_state.pressure(predicted) * per_density_unit);
      });
}

template <class Real>
void Sweeps<Real>::record_fluid(Phase fluid) const {
  const bool has_transport = model.settings().transport != Transport::None;
  const double density_unit = model.density_unit(), per_density_unit = 1 / density_unit;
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
        motion_record(i) = record<Real>(load(velocity, i), pressure(i) * per_density_unit);
        if (has_transport) drift_record(i) = record<Real>(load(transport_velocity, i) - load(velocity, i), 0);
      });
}

template <class Real>
void Sweeps<Real>::record_wall(Phase wall, Phase fluid) const {
  const bool has_transport = model.settings().transport != Transport::None;
  const double density_unit = model.density_unit(), per_density_unit = 1 / density_unit;
  const EquationOfState equation_of_state = model.equation_of_state(fluid);
  const auto position_record = write(records.neighbourhood.positions);
  const auto motion_record = write(records.motion);
  const auto drift_record = write(records.drift);
  const auto pressure = read<State::boundary_pressure>(particles);
  const auto velocity = read<State::boundary_velocity>(particles);
  for_each(
      "sph::records::wall", particles.range_of(wall), KOKKOS_LAMBDA(int i) {
        // A dry wall particle in a gas has no density. It is out of reach, but must stay finite in masked lanes.
        const double density = equation_of_state.density(pressure(i));
        position_record(i).w = static_cast<Real>(density == 0 ? 0 : density_unit / density);
        motion_record(i) = record<Real>(load(velocity, i), pressure(i) * per_density_unit);
        if (has_transport) drift_record(i) = {};
      });
}

template void Sweeps<float>::clear_records() const;
template void Sweeps<double>::clear_records() const;
template void Sweeps<float>::share_records(const std::vector<Phase>&) const;
template void Sweeps<double>::share_records(const std::vector<Phase>&) const;
template void Sweeps<float>::record_advection(Phase) const;
template void Sweeps<double>::record_advection(Phase) const;
template void Sweeps<float>::record_prediction(Phase, double) const;
template void Sweeps<double>::record_prediction(Phase, double) const;
template void Sweeps<float>::record_fluid(Phase) const;
template void Sweeps<double>::record_fluid(Phase) const;
template void Sweeps<float>::record_wall(Phase, Phase) const;
template void Sweeps<double>::record_wall(Phase, Phase) const;

}  // namespace sluice::sph
