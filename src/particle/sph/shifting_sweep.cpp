#include "particle/sph/individual_sizes.hpp"
#include "particle/views.hpp"

namespace sluice::sph {
namespace detail {

/// Particle shifting by Fick's law (Lind, Xu, Stansby & Rogers 2012). Every particle counts with the volume of a cell.
template <class R, class Kernel>
struct ShiftingSweep {
  using Real = R;
  template <class T>
  struct Sum {
    Vec3<T> gradient;
  };
  struct Partner {
    Real cutoff;
  };
  struct Receiver {};

  Kernel kernel;
  VectorView position;
  double shift_per_gradient;
  PerPhase<Partner> partners{};

  SLUICE_INLINE Receiver receiver(int /*i*/, Real /*w*/) const { return {}; }

  template <class T, template <class> class AnyPair>
  SLUICE_INLINE void add(Sum<T>& sum, const Receiver& /*own*/, const Partner& /*partner*/,
                         const AnyPair<T>& pair) const {
    sum.gradient += gradient_of(pair, kernel) * pair.offset;
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    store(position, i, load(position, i) + shift_per_gradient * total(sum.gradient));
  }
};

}  // namespace detail

template <class Real>
void Sweeps<Real>::shift(Phase fluid, double spread) const {
  const double unit = model.length_unit(), cell = std::pow(model.settings().spacing / unit, model.settings().dimension);
  with_kernel_of<Real>(model, fluid, [&](auto kernel) {
    detail::ShiftingSweep<Real, decltype(kernel)> sweep{kernel, write<State::position>(particles),
                                                        -spread * cell / unit};
    for (const Phase partner : model.phases())
      sweep.partners[partner].cutoff = static_cast<Real>(model.scaled_cutoff(fluid, partner));
    run_sweep("sph::shifting::sum", records, fluid, sweep);
  });
}

template void Sweeps<float>::shift(Phase, double) const;
template void Sweeps<double>::shift(Phase, double) const;

}  // namespace sluice::sph
