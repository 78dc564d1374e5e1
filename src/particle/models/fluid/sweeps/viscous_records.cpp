// The viscosity of each particle, from its law.

#include "core/loops.hpp"
#include "core/memory/upload.hpp"
#include "particle/models/fluid/laws/faults.hpp"
#include "particle/models/fluid/species/kinetics.hpp"
#include "particle/models/fluid/sweeps/viscous_step.hpp"
#include "particle/stepping/alarm.hpp"
#include "particle/views.hpp"

namespace sluice::sph {
namespace detail {

template <class Law>
struct ByLaw {
  Law law;

  SLUICE_INLINE double operator()(int /*i*/, const rheology::Shear& shear) const { return law.viscosity(shear); }
};

struct ByExpression {
  static constexpr int most_variables = species::most_unknowns + 2;

  const Instruction* code;
  ConstVectorView position;
  double time;
  int count = 0;
  const double* columns[most_variables]{};  ///< null for what the phase lacks

  SLUICE_INLINE double operator()(int i, const rheology::Shear& shear) const {
    Jet variables[most_variables];
    variables[0].value = shear.floored_rate();
    for (int k = 0; k < count; ++k) variables[k + 1].value = columns[k] != nullptr ? columns[k][i] : 0;
    const Instruction* next = code;
    return run_program(next, load(position, i), {time}, variables).value;
  }
};

ByExpression by_expression(const Parameters& parameters, const ParticleContainer& particles, Phase phase,
                           const DualArray<Instruction>& program, double time) {
  ByExpression law{program.read(MemorySpace::Device), read<State::position>(particles), time};
  const auto add = [&](State state) {
    law.columns[law.count++] =
        particles.carries(phase, state) ? particles.get_ptr_to_state(state, MemorySpace::Device) : nullptr;
  };
  add(State::temperature);
  for (int k = 0; k < parameters.mixture().count(); ++k) add(parameters.mixture().state(k).state);
  return law;
}

/// Records the velocity before the closing kick, as the other forces saw it.
template <class Real>
struct MotionRecorder {
  Quad<Real>* records;
  ConstVectorView velocity, acceleration;
  double kick, unit;

  SLUICE_INLINE void operator()(int i, double viscosity) const {
    constexpr double inviscid = 1e30;
    records[i] =
        make_record<Real>(load(velocity, i) - kick * load(acceleration, i), at_most(unit / viscosity, inviscid));
  }
};

template <class Real>
struct ViscosityStates {
  MotionRecorder<Real> record;
  ScalarView viscosity;
  ConstScalarView shear_rate;
  double slowest, ceiling;
  bool relaxes;
  const Identifier* identifiers;
  Alarm alarm;
};

template <class Real, class Law>
void record_varying(IndexRange range, const ViscosityStates<Real>& states, const Law& law) {
  for_each(
      "sph::viscous::law", range, KOKKOS_LAMBDA(int i) {
        double value = law(i, {states.shear_rate(i), states.slowest});
        const bool is_sound = value >= 0 && value < HUGE_VAL;
        if (!is_sound) {
          if (states.shear_rate(i) < HUGE_VAL)
            states.alarm.raise(Fault{fault::UnsoundViscosity, states.identifiers[i]});
          value = 0;
        }
        // In a long step the shear follows the viscosity at once, and a thickening fluid would swing between two.
        if (states.relaxes && states.viscosity(i) > 0) value = std::sqrt(value * states.viscosity(i));
        states.viscosity(i) = value;
        states.record(i, at_most(value, states.ceiling));
      });
}

template <class Real>
void record_constant(IndexRange range, const MotionRecorder<Real>& record, double viscosity) {
  for_each("sph::viscous::records", range, KOKKOS_LAMBDA(int i) { record(i, viscosity); });
}

}  // namespace detail

template <class Real>
ViscousStep<Real>::ViscousStep(const Parameters& parameters) {
  for (const Phase phase : parameters.wet())
    upload(programs_[phase].emplace("sph::viscous::program"), parameters.material(phase).rheology.code);
}

template <class Real>
void ViscousStep<Real>::record(const Sweeps<Real>& sweeps, const ForceStage& stage, bool relaxes,
                               Housekeeping& housekeeping) {
  const Parameters& parameters = sweeps.parameters;
  ParticleContainer& particles = sweeps.particles;
  motion_.resize_for_overwrite(sweeps.records.neighbourhood.list.record_count());
  Quad<Real>* records = motion_.overwrite(MemorySpace::Device);
  for (const Phase phase : parameters.phases()) {
    const FluidMaterial& material = parameters.material(phase);
    const IndexRange range = particles.range_of(phase);
    const detail::MotionRecorder<Real> recorder{
        records, read<State::velocity>(particles), read<State::acceleration>(particles),
        is_mobile(phase) ? stage.kick[phase] : 0, parameters.density_unit() * parameters.length_unit()};
    if (!material.rheology.varies()) {
      detail::record_constant(range, recorder, is_mobile(phase) ? material.shear_viscosity : HUGE_VAL);
      continue;
    }
    const detail::ViscosityStates<Real> states{.record = recorder,
                                               .viscosity = write_scalars(particles, parameters.states().viscosity),
                                               .shear_rate = read_scalars(particles, parameters.states().shear_rate),
                                               .slowest = 1 / material.rheology.regularisation_time,
                                               .ceiling = material.density * parameters.viscosity_ceiling(),
                                               .relaxes = relaxes,
                                               .identifiers = particles.identifiers().read(MemorySpace::Device),
                                               .alarm = Alarm(housekeeping)};
    if (material.rheology.law) {
      std::visit([&]<class Law>(const Law& law) { detail::record_varying(range, states, detail::ByLaw<Law>{law}); },
                 *material.rheology.law);
    } else {
      detail::record_varying(range, states,
                             detail::by_expression(parameters, particles, phase, programs_[phase].value(), stage.time));
    }
  }
  sweeps.records.neighbourhood.list.halo().start(parameters.phases(), {&motion_});
}

double highest_kinematic_viscosity(const Parameters& parameters, const ParticleContainer& particles) {
  double highest = 0;
  for (const Phase phase : parameters.fluids()) {
    if (!parameters.material(phase).rheology.varies()) continue;
    const ConstScalarView viscosity = read_scalars(particles, parameters.states().viscosity);
    const auto own = find_largest<1, double>(
        "sph::viscous::highest", particles.range_of(phase),
        KOKKOS_LAMBDA(int i, double* largest) { *largest = at_least(*largest, viscosity(i)); });
    highest = std::max(highest, own[0] / parameters.material(phase).density);
  }
  return mpi::combined(highest, mpi::Combine::Max);
}

template ViscousStep<float>::ViscousStep(const Parameters&);
template ViscousStep<double>::ViscousStep(const Parameters&);
template void ViscousStep<float>::record(const Sweeps<float>&, const ForceStage&, bool, Housekeeping&);
template void ViscousStep<double>::record(const Sweeps<double>&, const ForceStage&, bool, Housekeeping&);

}  // namespace sluice::sph
