#include "particle/models/fluid/sweeps/density_states.hpp"
#include "particle/models/fluid/sweeps/individual_sizes.hpp"
#include "particle/stepping/step_closure.hpp"

namespace sluice::sph {
namespace detail {

/// The pressure of dirichletphase is the mean of the fluid's around it (Fuchs, Meier, Wall & Cyron 2021).
template <class R, class Kernel>
struct InletSweep {
  using Real = R;
  static constexpr bool is_large = true;
  template <class T>
  struct Sum {
    T weight, pressure;
  };
  struct Partner {
    Real cutoff;
  };
  struct Receiver {};

  Kernel kernel;
  const Quad<Real>* motion;
  DensityStates states;
  double density_unit;
  PerPhase<Partner> partners{};

  SLUICE_INLINE Receiver receiver(int /*i*/, Real /*w*/) const { return {}; }

  template <class T, template <class> class AnyPair>
  SLUICE_INLINE void add(Sum<T>& sum, const Receiver& /*own*/, const Partner& /*partner*/,
                         const AnyPair<T>& pair) const {
    const T weight = with_partner_mass(pair, pair.w * weight_of(pair, kernel));
    sum.weight += weight;
    sum.pressure += weight * pair.load(motion).w;
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    const double weight = total(sum.weight);
    states.set_pressure(i, weight > 0 ? density_unit * total(sum.pressure) / weight : 0);
  }
};

/// The layer of an outlet ends in a void. This adds the push of the neighbours that it lacks, as if they had its own
/// pressure. Only the part along the normal counts, since a mesh wall beside the layer looks like a void too.
template <class R, class Kernel>
struct OutletSweep {
  using Real = R;
  static constexpr bool is_large = true;
  template <class T>
  struct Sum {
    Vec3<T> missing_gradient;
  };

  Kernel kernel;
  ConstScalarView pressure, boundary;
  double identifier;
  Vec3d normal;
  double per_units;
  LateAcceleration accelerate;
  PerPhase<MomentumPairing<Real>> partners{};

  SLUICE_INLINE Real receiver(int /*i*/, Real specific_volume) const { return specific_volume; }

  template <class T, template <class> class AnyPair>
  SLUICE_INLINE void add(Sum<T>& sum, Real specific_volume, const MomentumPairing<Real>& pairing,
                         const AnyPair<T>& pair) const {
    const auto& c = pairing_of(pair, pairing);
    const T volumes = c.own_mass * square(specific_volume) + c.partner_mass_squared_per_own * square(pair.w);
    sum.missing_gradient += (volumes * gradient_of(pair, kernel)) * pair.offset;
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    if (boundary(i) == identifier)
      accelerate(i, Phase::neumann, per_units * pressure(i) * dot(total(sum.missing_gradient), normal) * normal);
  }
};

}  // namespace detail

template <class Real>
void Sweeps<Real>::interpolate_to_inlets() const {
  with_kernel_of<Real>(parameters, Phase::dirichlet, [&](auto kernel) {
    detail::InletSweep<Real, decltype(kernel)> sweep{kernel,
                                                     records.motion.read(MemorySpace::Device),
                                                     {particles, parameters, Phase::dirichlet},
                                                     parameters.density_unit()};
    sweep.partners[Phase::phase1].cutoff = static_cast<Real>(parameters.scaled_cutoff(Phase::dirichlet, Phase::phase1));
    run_sweep("sph::inlet::interpolate", records, Phase::dirichlet, sweep);
  });
}

template <class Real>
void Sweeps<Real>::support_outlet(const OpenBoundary& outlet, const ForceStage& stage) const {
  with_kernel_of<Real>(parameters, Phase::neumann, [&](auto kernel) {
    detail::OutletSweep<Real, decltype(kernel)> sweep{
        .kernel = kernel,
        .pressure = read<State::pressure>(particles),
        .boundary = read<State::open_boundary>(particles),
        .identifier = static_cast<double>(outlet.identifier),
        .normal = outlet.opening.normal,
        .per_units = 1 / (parameters.density_unit() * parameters.length_unit()),
        .accelerate = LateAcceleration(particles, stage)};
    for (const Phase partner : parameters.phases())
      sweep.partners[partner] = parameters.scaled_pairing<Real>(Phase::neumann, partner);
    run_sweep("sph::outlet::support", records, Phase::neumann, sweep);
  });
}

template void Sweeps<float>::support_outlet(const OpenBoundary&, const ForceStage&) const;
template void Sweeps<double>::support_outlet(const OpenBoundary&, const ForceStage&) const;
template void Sweeps<float>::interpolate_to_inlets() const;
template void Sweeps<double>::interpolate_to_inlets() const;

}  // namespace sluice::sph
