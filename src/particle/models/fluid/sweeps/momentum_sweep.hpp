#pragma once

// Has many variants, and is therefore compiled in one file per precision.

#include "particle/models/fluid/sweeps/density_states.hpp"
#include "particle/models/fluid/sweeps/individual_sizes.hpp"
#include "particle/stepping/step_closure.hpp"

namespace sluice::sph {
namespace detail {

template <class Real>
struct MomentumPartner : MomentumPairing<Real> {
  DensityDiffusion<Real> diffusion;
};

template <class R, class Kernel, class Form, Terms terms>
struct MomentumSweep {
  using Real = R;
  static constexpr bool vanishes_on_itself = true;
  static constexpr Occupancy occupancy = terms == Terms::inviscid ? Occupancy::Medium : Occupancy::Fair;
  template <class T>
  struct Sum {
    Vec3<T> acceleration, transport_acceleration;
    T compression_rate;
  };
  struct Receiver {
    FluidPoint<Real> point;
    Real generalised_push;  ///< p* / rho^2 of Zhang, Hu & Adams (2017)
  };

  PerPhase<MomentumPartner<Real>> partners;
  Kernel kernel;
  Kernel narrow_kernel;  ///< its support is one smoothing length
  const Quad<Real>* motion;
  const Quad<Real>* drift;
  Real standard_pressure, generalised_pressure;  ///< the background pressure for the formulation in use, else zero
  StepClosure close;
  VectorView transport_acceleration;
  double per_length_unit;
  ScalarView compression_rate;  ///< empty unless this sweep also advances the density
  DensityStates density;
  double time_step;

  SLUICE_INLINE Receiver receiver(int i, Real specific_volume) const {
    const Quad<Real> own = load_constant(motion + i);
    Receiver result{{specific_volume, own.w, own.xyz(), {}}, 0};
    if constexpr (terms == Terms::transport) {
      result.point.drift = load_constant(drift + i).xyz();
      result.generalised_push = at_most(10 * std::abs(own.w), generalised_pressure) * square(specific_volume);
    }
    return result;
  }

  template <class T, template <class> class AnyPair>
  SLUICE_INLINE void add(Sum<T>& sum, const Receiver& own, const MomentumPartner<Real>& of_phases,
                         const AnyPair<T>& pair) const {
    const auto& pairing = pairing_of(pair, of_phases);
    const Quad<T> other = pair.load(motion);
    FluidPoint<T> partner{pair.w, other.w, other.xyz(), {}};
    if constexpr (terms == Terms::transport) partner.drift = pair.load(drift).xyz();
    const PairGeometry<T> geometry = geometry_of(pair, kernel);
    [[maybe_unused]] const T background =
        add_acceleration<Form, terms>(sum.acceleration, pairing, own.point, partner, geometry);
    if constexpr (terms != Terms::inviscid) add_repulsion(sum.acceleration, of_phases, pair);
    if constexpr (terms == Terms::transport) {
      const T narrow = gradient_of(pair, narrow_kernel);
      const T push = standard_pressure * background + own.generalised_push * Form::transport_mass(pairing) * narrow;
      sum.transport_acceleration += -push * pair.offset;
    } else {  // three more operations, which is cheaper than twice the variants
      const T v_dot_r = dot(own.point.velocity - partner.velocity, pair.offset);
      sum.compression_rate += compression_by(pairing.compressing_mass * pair.w, geometry.gradient, v_dot_r);
      if constexpr (terms == Terms::viscous)
        sum.compression_rate += of_phases.diffusion.compression_by(own.point.specific_volume, pair.w, pair.offset,
                                                                   own.point.velocity - partner.velocity, v_dot_r,
                                                                   with_partner_mass(pair, geometry.gradient));
    }
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    // Read before anything is written, so that a GPU waits for all loads at once.
    const bool advances = terms != Terms::transport && compression_rate.data() != nullptr;
    const double by_walls = advances ? compression_rate(i) : 0, old_density = advances ? density.density(i) : 0;
    close(i, per_length_unit * total(sum.acceleration));
    if constexpr (terms == Terms::transport) {
      store(transport_acceleration, i, per_length_unit * total(sum.transport_acceleration));
    } else if (advances) {
      const double rate = compression_rate(i) = by_walls + per_length_unit * total(sum.compression_rate);
      density.set(i, advanced_density(old_density, rate, time_step));
    }
  }
};

template <class Form, Terms terms, class Real, class Kernel>
void run_momentum_sweep(const Sweeps<Real>& sweeps, const Kernel& kernel, Phase fluid, const ForceStage& stage) {
  const Parameters& parameters = sweeps.parameters;
  PerPhase<MomentumPartner<Real>> pairings;
  for (const Phase partner : parameters.phases())
    pairings[partner] = {parameters.scaled_pairing<Real>(fluid, partner, stage.gravity),
                         parameters.scaled_diffusion<Real>(fluid, partner, stage)};
  const auto background_for = [&](Transport formulation) {
    return static_cast<Real>(parameters.scaled_background_pressure(fluid, formulation));
  };
  run_sweep(
      "sph::momentum::sum", sweeps.records, fluid,
      MomentumSweep<Real, Kernel, Form, terms>{.partners = pairings,
                                               .kernel = kernel,
                                               .narrow_kernel = Kernel(parameters.scaled_narrow_kernel(fluid)),
                                               .motion = sweeps.records.motion.read(MemorySpace::Device),
                                               .drift = sweeps.records.drift.read(MemorySpace::Device),
                                               .standard_pressure = background_for(Transport::Standard),
                                               .generalised_pressure = background_for(Transport::Generalised),
                                               .close = StepClosure(sweeps.particles, stage, fluid),
                                               .transport_acceleration = write_if<State::transport_acceleration>(
                                                   terms == Terms::transport, sweeps.particles),
                                               .per_length_unit = 1 / parameters.length_unit(),
                                               .compression_rate = write_if<State::compression_rate>(
                                                   parameters.has_single_sweep() && is_bulk(fluid), sweeps.particles),
                                               .density = DensityStates(sweeps.particles, parameters, fluid),
                                               .time_step = stage.time_step});
}

template <class Form, class Real, class Kernel>
void choose_terms(const Sweeps<Real>& sweeps, const Kernel& kernel, Phase fluid, const ForceStage& stage) {
  switch (sweeps.parameters.momentum_terms()) {
    case Terms::inviscid: return run_momentum_sweep<Form, Terms::inviscid>(sweeps, kernel, fluid, stage);
    case Terms::viscous: return run_momentum_sweep<Form, Terms::viscous>(sweeps, kernel, fluid, stage);
    case Terms::transport: return run_momentum_sweep<Form, Terms::transport>(sweeps, kernel, fluid, stage);
  }
}

}  // namespace detail

template <class Real>
void Sweeps<Real>::sum_forces(Phase fluid, const ForceStage& stage) const {
  with_kernel_of<Real>(parameters, fluid, [&](auto kernel) {
    if (parameters.settings().momentum_form == MomentumForm::Adami) {
      detail::choose_terms<AdamiForm>(*this, kernel, fluid, stage);
    } else {
      detail::choose_terms<MonaghanForm>(*this, kernel, fluid, stage);
    }
  });
}

}  // namespace sluice::sph
