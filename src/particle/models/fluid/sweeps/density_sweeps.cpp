#include "particle/models/fluid/sweeps/density_states.hpp"
#include "particle/models/fluid/sweeps/individual_sizes.hpp"

namespace sluice::sph {
namespace detail {

template <class Real>
struct VolumePartner {
  Real cutoff, volume_factor;
  Real release_volume;  ///< a receiver of at least this specific volume is not stretched by moving away
  DensityDiffusion<Real> diffusion;
};

enum class Weighted : bool { Equally, ByCompression };

template <class Real>
PerPhase<VolumePartner<Real>> volume_partners(const Parameters& parameters, Phase receiver, Weighted weighted,
                                              const std::vector<Phase>& phases, const ForceStage& stage = {}) {
  PerPhase<VolumePartner<Real>> partners;
  for (const Phase partner : phases) {
    const double weight = weighted == Weighted::ByCompression ? parameters.compression_weight(receiver, partner) : 1;
    partners[partner] = {static_cast<Real>(parameters.scaled_cutoff(receiver, partner)),
                         static_cast<Real>(parameters.scaled_volume_factor(receiver, partner) * weight),
                         static_cast<Real>(parameters.scaled_release_volume(receiver, partner)),
                         parameters.scaled_diffusion<Real>(receiver, partner, stage)};
  }
  return partners;
}

/// The continuity equation. It advances the density, or only stores the rate if it is given a view for that.
template <class R, class Kernel, bool diffuses>
struct ContinuitySweep {
  using Real = R;
  static constexpr bool vanishes_on_itself = true;
  template <class T>
  struct Sum {
    T compression_rate;
    T without_stretching;  ///< Only the sum is cut at zero. Cutting each pair would compress fluid that slides along a
                           ///< wall.
  };
  struct Receiver {
    Vec3<Real> velocity;
    Real specific_volume;
    Vec3<Real> stratum;
  };

  PerPhase<VolumePartner<Real>> partners;
  Kernel kernel;
  const Quad<Real>* motion;
  const Quad<Real>* strata;  ///< null without grains
  DensityStates states;
  double per_length_unit, time_step;
  ScalarView stored_rate;

  SLUICE_INLINE Receiver receiver(int i, Real specific_volume) const {
    return {load_constant(motion + i).xyz(), specific_volume,
            is_porous() ? load_constant(strata + i).xyz() : Vec3<Real>{}};
  }

  SLUICE_INLINE bool is_porous() const { return diffuses && is_any_kernel<Kernel> && strata != nullptr; }

  template <class T, template <class> class AnyPair>
  SLUICE_INLINE void add(Sum<T>& sum, const Receiver& own, const VolumePartner<Real>& partner,
                         const AnyPair<T>& pair) const {
    const T gradient = with_partner_mass(pair, gradient_of(pair, kernel));
    const Vec3<T> relative_velocity = own.velocity - pair.load(motion).xyz();
    const T v_dot_r = dot(relative_velocity, pair.offset);
    const T term = compression_by(partner.volume_factor * pair.w, gradient, v_dot_r);
    const Real is_released = own.specific_volume >= partner.release_volume ? 1 : 0;
    sum.compression_rate += (1 - is_released) * term;
    sum.without_stretching += is_released * term;
    if constexpr (diffuses)
      sum.compression_rate += partner.diffusion.compression_by(own.specific_volume, pair.w, pair.offset,
                                                               relative_velocity, v_dot_r, gradient);
    // Otherwise the diffusion would carry liquid down the gradient of pressure in a bed, past the drag.
    if (is_porous())
      sum.compression_rate -= gradient * partner.diffusion.strength * own.specific_volume / 2 *
                              dot(own.stratum + pair.load(strata).xyz(), pair.offset);
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    const double rate = per_length_unit * (total(sum.compression_rate) + at_least(total(sum.without_stretching), 0.0));
    if (stored_rate.data() != nullptr) {
      stored_rate(i) = rate;
    } else {
      states.advance(i, rate, time_step);
    }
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
  double mass_per_unit_volume, density_at_surface;
  const double* of_mesh_walls;  ///< may be null
  const Quad<Real>* sizes;      ///< null unless they are individual

  SLUICE_INLINE Receiver receiver(int /*i*/, Real /*specific_volume*/) const { return {}; }

  template <class T, template <class> class AnyPair>
  SLUICE_INLINE void add(Sum<T>& sum, const Receiver& /*receiver*/, const VolumePartner<Real>& partner,
                         const AnyPair<T>& pair) const {
    const T weight = weight_of(pair, kernel);
    sum.number_density += weight;
    sum.colour += with_partner_mass(pair, partner.volume_factor * pair.w * weight);
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    double mass = mass_per_unit_volume, peak = kernel.value(Real{0});
    if constexpr (is_any_kernel<Kernel>) {
      mass *= sizes[i].x;
      peak = kernel.value(Real{0}, sizes[i].z);
    }
    const double own = mass * peak;
    const auto of_walls = [&](int k) { return of_mesh_walls != nullptr ? of_mesh_walls[2L * i + k] : 0; };
    const double summed = own + mass * (total(sum.number_density) + of_walls(0));
    const double predicted = states.density(i);
    const double colour = own / predicted + total(sum.colour) + of_walls(1);
    if (correction == DensityCorrection::None || colour >= 1) {
      states.set(i, summed);
    } else if (correction == DensityCorrection::Normalised) {
      states.set(i, summed / colour);
    } else if (correction == DensityCorrection::Randles) {
      states.set(i, summed + density_at_surface * (1 - colour));
    }
  }
};

template <bool diffuses, class Real>
void run_continuity_sweep(const char* label, const Sweeps<Real>& sweeps, Phase fluid,
                          const std::vector<Phase>& partners, const ForceStage& stage, Receiving receiving,
                          bool stores_rate) {
  const Parameters& parameters = sweeps.parameters;
  with_kernel_of<Real>(parameters, fluid, [&](auto kernel) {
    const ContinuitySweep<Real, decltype(kernel), diffuses> sweep{
        .partners = volume_partners<Real>(parameters, fluid, Weighted::ByCompression, partners, stage),
        .kernel = kernel,
        .motion = sweeps.records.motion.read(MemorySpace::Device),
        .strata = parameters.is_porous() ? sweeps.records.strata.read(MemorySpace::Device) : nullptr,
        .states = DensityStates(sweeps.particles, parameters, fluid),
        .per_length_unit = 1 / parameters.length_unit(),
        .time_step = stage.time_step,
        .stored_rate = write_if<State::compression_rate>(stores_rate, sweeps.particles)};
    run_sweep(label, sweeps.records, fluid, sweep, receiving);
  });
}

}  // namespace detail

template <class Real>
void Sweeps<Real>::sum_continuity(Phase fluid, const ForceStage& stage, Continuity result) const {
  const bool diffuses = parameters.settings().density_diffusion > 0;
  const auto run = diffuses ? detail::run_continuity_sweep<true, Real> : detail::run_continuity_sweep<false, Real>;
  run("sph::density::integrate", *this, fluid, parameters.phases(), stage, Receiving::All,
      result == Continuity::StoresRate);
}

template <class Real>
void Sweeps<Real>::sum_compression_by_walls(Phase fluid) const {
  detail::run_continuity_sweep<false>("sph::density::walls", *this, fluid, parameters.walls(), {},
                                      Receiving::AtLeastInContact, true);
}

template <class Real>
void Sweeps<Real>::sum_density(Phase fluid, const DualArray<double>* of_mesh_walls) const {
  with_kernel_of<Real>(parameters, fluid, [&](auto kernel) {
    run_sweep("sph::density::sum", records, fluid,
              detail::SummationSweep<Real, decltype(kernel)>{
                  .partners =
                      detail::volume_partners<Real>(parameters, fluid, detail::Weighted::Equally, parameters.phases()),
                  .kernel = kernel,
                  .states = {particles, parameters, fluid},
                  .correction = parameters.settings().density_correction,
                  .mass_per_unit_volume = parameters.scaled_mass(fluid) * parameters.density_unit(),
                  .density_at_surface = parameters.equation_of_state(fluid).density(0),
                  .of_mesh_walls = of_mesh_walls != nullptr ? of_mesh_walls->read(MemorySpace::Device) : nullptr,
                  .sizes = records.sizes.read(MemorySpace::Device)});
  });
}

template void Sweeps<float>::sum_continuity(Phase, const ForceStage&, Continuity) const;
template void Sweeps<double>::sum_continuity(Phase, const ForceStage&, Continuity) const;
template void Sweeps<float>::sum_compression_by_walls(Phase) const;
template void Sweeps<double>::sum_compression_by_walls(Phase) const;
template void Sweeps<float>::sum_density(Phase, const DualArray<double>*) const;
template void Sweeps<double>::sum_density(Phase, const DualArray<double>*) const;

}  // namespace sluice::sph
