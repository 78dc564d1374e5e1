#include "particle/sph/density_states.hpp"
#include "particle/sph/individual_sizes.hpp"

namespace sluice::sph {
namespace detail {

/// Particle shifting by Fick's law (Lind, Xu, Stansby & Rogers 2012). Every particle counts with the volume of a cell.
///
/// Disorder raises the density as the flow builds it up, so a shift that undoes it must lower the density again, or the
/// pressure would rise for ever. A particle takes the change of all its pairs upon itself, that of its partners too.
/// That has the sum of the continuity equation, and needs no second sweep.
template <class R, class Kernel>
struct ShiftingSweep {
  using Real = R;
  template <class T>
  struct Sum {
    Vec3<T> gradient, of_fluid;
  };
  struct Partner {
    Real cutoff, is_fluid;
  };
  struct Receiver {};

  Kernel kernel;
  VectorView position;
  DensityStates states;
  const Vec3d* of_mesh_walls;  ///< may be null
  double spread, per_unit, cell;
  PerPhase<Partner> partners{};

  SLUICE_INLINE Receiver receiver(int /*i*/, Real /*w*/) const { return {}; }

  template <class T, template <class> class AnyPair>
  SLUICE_INLINE void add(Sum<T>& sum, const Receiver& /*own*/, const Partner& partner, const AnyPair<T>& pair) const {
    const Vec3<T> term = gradient_of(pair, kernel) * pair.offset;
    sum.gradient += term;
    sum.of_fluid += broadcast<T>(partner.is_fluid) * term;
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    const Vec3d gradient =
        per_unit * (cell * total(sum.gradient) + (of_mesh_walls != nullptr ? of_mesh_walls[i] : Vec3d{}));
    const Vec3d shift = -spread * gradient;
    store(position, i, load(position, i) + shift);
    // Being of first order, the change is some percent too large. Less of it under tension holds the level there.
    const double share = states.pressure(i) < 0 ? 0.8 : 1;
    states.advance(i, share * dot(shift, gradient + per_unit * cell * total(sum.of_fluid)), 1);
  }
};

}  // namespace detail

template <class Real>
void Sweeps<Real>::shift(Phase fluid, double spread, const DualArray<Vec3d>* of_mesh_walls) const {
  const double unit = model.length_unit(), cell = std::pow(model.settings().spacing / unit, model.settings().dimension);
  with_kernel_of<Real>(model, fluid, [&](auto kernel) {
    detail::ShiftingSweep<Real, decltype(kernel)> sweep{
        kernel,
        write<State::position>(particles),
        {particles, model, fluid},
        of_mesh_walls != nullptr ? of_mesh_walls->read(MemorySpace::Device) : nullptr,
        spread,
        1 / unit,
        cell};
    for (const Phase partner : model.phases())
      sweep.partners[partner] = {static_cast<Real>(model.scaled_cutoff(fluid, partner)),
                                 is_mobile(partner) ? Real{1} : Real{0}};
    run_sweep("sph::shifting::sum", records, fluid, sweep);
  });
}

template void Sweeps<float>::shift(Phase, double, const DualArray<Vec3d>*) const;
template void Sweeps<double>::shift(Phase, double, const DualArray<Vec3d>*) const;

}  // namespace sluice::sph
