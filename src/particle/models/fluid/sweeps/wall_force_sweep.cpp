#include "particle/models/fluid/sweeps/individual_sizes.hpp"
#include "particle/views.hpp"

namespace sluice::sph {
namespace detail {

/// The reaction to what a wall particle does to the fluid. It stands in for fluid of the same mass, and the law is
/// antisymmetric, so it can receive as if it were fluid.
template <class R, class Kernel, class Form>
struct WallForceSweep {
  using Real = R;
  template <class T>
  struct Sum {
    Vec3<T> acceleration;
  };

  PerPhase<MomentumPairing<Real>> partners;
  Kernel kernel;
  const Quad<Real>* motion;
  const Quad<Real>* drift;  ///< null without a transport velocity
  double mass_per_length_unit;
  VectorView force;

  SLUICE_INLINE FluidPoint<Real> receiver(int i, Real specific_volume) const {
    const Quad<Real> own = load_constant(motion + i);
    return {specific_volume, own.w, own.xyz(), {}};
  }

  template <class T, template <class> class AnyPair>
  SLUICE_INLINE void add(Sum<T>& sum, const FluidPoint<Real>& wall, const MomentumPairing<Real>& pairing,
                         const AnyPair<T>& pair) const {
    if (wall.specific_volume == 0) return;  // dry, in a gas
    const Quad<T> other = pair.load(motion);
    const FluidPoint<T> fluid{pair.w, other.w, other.xyz(), drift != nullptr ? pair.load(drift).xyz() : Vec3<T>{}};
    const auto& as_fluid = with_size_of_partner(pair);
    PairGeometry<T> geometry = geometry_of(as_fluid, kernel);
    if (pairing.has_size_of_receiver) geometry.gradient = with_partner_mass(pair, geometry.gradient);
    add_acceleration<Form, Terms::transport>(sum.acceleration, pairing_of(as_fluid, pairing), wall, fluid, geometry);
    add_repulsion(sum.acceleration, pairing, pair, with_partner_mass(pair, broadcast<T>(1)));
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    store(force, i, load(force, i) + mass_per_length_unit * total(sum.acceleration));
  }
};

}  // namespace detail

template <class Real>
void Sweeps<Real>::add_forces_on_wall(Phase wall, Phase fluid, const Vec3d& gravity, DualArray<double>& forces) const {
  PerPhase<MomentumPairing<Real>> pairings;
  pairings[fluid] = parameters.scaled_pairing<Real>(fluid, wall, gravity);
  pairings[fluid].bias *= -1;  // the wall is the receiver here
  const bool has_transport = parameters.settings().transport != Transport::None;
  const auto run = [&]<class Kernel, class Form>(const Kernel& kernel, Form /*form*/) {
    run_sweep(
        "sph::boundary::force", records, wall,
        detail::WallForceSweep<Real, Kernel, Form>{pairings, kernel, records.motion.read(MemorySpace::Device),
                                                   has_transport ? records.drift.read(MemorySpace::Device) : nullptr,
                                                   parameters.mass(fluid) / parameters.length_unit(),
                                                   VectorView(forces.write(MemorySpace::Device), forces.size())},
        Receiving::AtLeastInContact);
  };
  with_kernel_of<Real>(parameters, fluid, [&](auto kernel) {
    parameters.settings().momentum_form == MomentumForm::Adami ? run(kernel, AdamiForm{}) : run(kernel, MonaghanForm{});
  });
}

template void Sweeps<float>::add_forces_on_wall(Phase, Phase, const Vec3d&, DualArray<double>&) const;
template void Sweeps<double>::add_forces_on_wall(Phase, Phase, const Vec3d&, DualArray<double>&) const;

}  // namespace sluice::sph
