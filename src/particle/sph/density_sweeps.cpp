#include "particle/search/neighbour_loop.hpp"
#include "particle/sph/sweeps.hpp"
#include "particle/views.hpp"

namespace sluice::sph {
namespace detail {

template <class Real>
struct VolumePartner {
  Real cutoff, volume_factor;
  Real release_volume;  ///< a receiver of at least this specific volume is not stretched by moving away
};

template <class Real>
PerPhase<VolumePartner<Real>> volume_partners(const Model& model, Phase receiver) {
  PerPhase<VolumePartner<Real>> partners;
  for (const Phase partner : model.phases()) {
    partners[partner] = {static_cast<Real>(model.scaled_cutoff(receiver, partner)),
                         static_cast<Real>(model.scaled_volume_factor(receiver, partner)),
                         static_cast<Real>(model.scaled_release_volume(receiver, partner))};
  }
  return partners;
}

/// Density and the pressure that follows from it.
struct DensityStates {
  ScalarView density, pressure;
  EquationOfState equation_of_state;

  DensityStates(ParticleContainer& particles, const Model& model, Phase fluid)
      : density(write<State::density>(particles)),
        pressure(write<State::pressure>(particles)),
        equation_of_state(model.equation_of_state(fluid)) {}

  SLUICE_INLINE void set(int i, double value) const {
    density(i) = value;
    pressure(i) = equation_of_state.pressure(value);
  }
};

/// The continuity equation (Adami, Hu & Adams 2012).
template <class R, class Kernel>
struct ContinuitySweep {
  using Real = R;
  template <class T>
  struct Sum {
    T compression_rate;
  };
  struct Receiver {
    Vec3<Real> velocity;
    Real specific_volume;
  };

  PerPhase<VolumePartner<Real>> partners;
  Kernel kernel;
  const Quad<Real>* motion;
  DensityStates states;
  double time_step_per_unit;

  SLUICE_INLINE Receiver receiver(int i, Real specific_volume) const {
    return {load_constant(motion + i).xyz(), specific_volume};
  }

  template <class T>
  SLUICE_INLINE void add(Sum<T>& sum, const Receiver& own, const VolumePartner<Real>& partner,
                         const Pair<T>& pair) const {
    const T gradient = pair.masked(gradient_factor(kernel, pair.distance, pair.inverse_distance));
    const T recession = dot(own.velocity - pair.load(motion).xyz(), pair.offset);
    const Real fastest_recession = own.specific_volume >= partner.release_volume ? 0 : std::numeric_limits<Real>::max();
    sum.compression_rate += partner.volume_factor * pair.w * gradient * at_most(recession, fastest_recession);
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    const double density = states.density(i);
    states.set(i, density + time_step_per_unit * density * total(sum.compression_rate));
  }
};

/// Density summation (Hu & Adams 2006), corrected on request where the support is not full: by Shepard's normalisation,
/// after Randles & Libersky (1996), or by keeping the integrated value.
template <class R, class Kernel>
struct SummationSweep {
  using Real = R;
  template <class T>
  struct Sum {
    T number_density, colour;
  };
  struct Receiver {};

  PerPhase<VolumePartner<Real>> partners;
  Kernel kernel;
  DensityStates states;
  DensityCorrection correction;
  double mass_per_unit_volume;

  SLUICE_INLINE Receiver receiver(int /*i*/, Real /*specific_volume*/) const { return {}; }

  template <class T>
  SLUICE_INLINE void add(Sum<T>& sum, const Receiver& /*receiver*/, const VolumePartner<Real>& partner,
                         const Pair<T>& pair) const {
    const T weight = pair.masked(kernel.value(pair.distance));
    sum.number_density += weight;
    sum.colour += partner.volume_factor * pair.w * weight;
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    const double own = mass_per_unit_volume * kernel.value(Real{0});
    const double summed = own + mass_per_unit_volume * total(sum.number_density);
    const double predicted = states.density(i);
    const double colour = own / predicted + total(sum.colour);
    if (correction == DensityCorrection::None || colour >= 1) {
      states.set(i, summed);
    } else if (correction == DensityCorrection::Normalised) {
      states.set(i, summed / colour);
    } else if (correction == DensityCorrection::Randles) {
      states.set(i, summed + states.equation_of_state.density(0) * (1 - colour));
    }
  }
};

}  // namespace detail

template <class Real>
void Sweeps<Real>::integrate_density(Phase fluid, double time_step) const {
  with_kernel<Real>(model.scaled_kernel(fluid), [&](auto kernel) {
    sum_over_neighbours("sph::density::integrate", records.neighbourhood, fluid,
                        detail::ContinuitySweep<Real, decltype(kernel)>{detail::volume_partners<Real>(model, fluid),
                                                                        kernel,
                                                                        records.motion.read(MemorySpace::Device),
                                                                        {particles, model, fluid},
                                                                        time_step / model.length_unit()});
  });
}

template <class Real>
void Sweeps<Real>::sum_density(Phase fluid) const {
  with_kernel<Real>(model.scaled_kernel(fluid), [&](auto kernel) {
    sum_over_neighbours(
        "sph::density::sum", records.neighbourhood, fluid,
        detail::SummationSweep<Real, decltype(kernel)>{detail::volume_partners<Real>(model, fluid),
                                                       kernel,
                                                       {particles, model, fluid},
                                                       model.settings().density_correction,
                                                       model.scaled_mass(fluid) * model.density_unit()});
  });
}

template void Sweeps<float>::integrate_density(Phase, double) const;
template void Sweeps<double>::integrate_density(Phase, double) const;
template void Sweeps<float>::sum_density(Phase) const;
template void Sweeps<double>::sum_density(Phase) const;

}  // namespace sluice::sph
