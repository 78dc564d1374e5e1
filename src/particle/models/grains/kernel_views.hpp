// What the kernels of DEM read and write.
#pragma once

#include "core/simd/intrinsics.hpp"
#include "particle/contact_sums.hpp"
#include "particle/models/grains/sweeps.hpp"
#include "particle/search/pair_list_kernels.hpp"
#include "particle/stepping/step_closure.hpp"
#include "particle/views.hpp"

namespace sluice::dem {

inline constexpr std::uint32_t has_springs = PairList::Rows::first_mark, has_bond = PairList::Rows::second_mark;

template <class T>
SLUICE_INLINE Quad<T> at(const Quad<double>* records, const int* indices) {
  return gather<T>(records, [indices](int lane) { return indices[lane]; });
}

struct RecordView {
  const Quad<double>*spheres, *motions, *spins;
  const Label* labels;
  DoubleFrame frame;
  double shortest_wrapped;  ///< no offset with a lower square passes a periodic side

  explicit RecordView(const Workspace& work)
      : spheres(work.spheres.read(MemorySpace::Device)),
        motions(work.motions.read(MemorySpace::Device)),
        spins(work.spins.size() > 0 ? work.spins.read(MemorySpace::Device) : nullptr),
        labels(work.labels.read(MemorySpace::Device)),
        frame(work.housekeeping.domain(), 1),
        shortest_wrapped(0.24 * std::pow(std::min({frame.period.x, frame.period.y, frame.period.z}), 2)) {}

  SLUICE_INLINE Quad<double> sphere(int i) const { return load_constant(spheres + i); }

  /// From the first centre to the second.
  template <class T>
  SLUICE_INLINE Vec3<T> offset(const Quad<T>& from, const Quad<T>& to) const {
    const Vec3<T> plain = to.xyz() - from.xyz();
    if (!frame.has_periodic_side || !in_any_lane(dot(plain, plain) > shortest_wrapped)) [[likely]]
      return plain;
    return frame.offset(to.xyz(), from.xyz());
  }

  /// Of the particle `indices[lane]` in each lane.
  template <class T>
  SLUICE_INLINE Ball<T> balls(const int* indices, T radius, bool with_spin) const {
    const Quad<T> motion = at<T>(motions, indices);
    const Mask<T> is_held = motion.w < 0;
    return {radius, is_held ? -motion.w : motion.w, motion.xyz(), with_spin ? at<T>(spins, indices).xyz() : Vec3<T>{},
            is_held};
  }

  /// The places of their materials, for MindlinLaw.
  template <class T>
  SLUICE_INLINE T materials(const int* indices) const {
    return at<T>(spins, indices).w;
  }

  SLUICE_INLINE Ball<double> ball(int i, bool with_spin) const { return balls(&i, sphere(i).w, with_spin); }
};

/// A law that keeps nothing has a null array.
struct HistoryView {
  PairList::Rows rows;
  Spring *tangential, *rolling;
  Bond* bonds;

  explicit HistoryView(Workspace& work)
      : rows(work.pairs.rows()),
        tangential(if_kept(work.tangential)),
        rolling(if_kept(work.rolling)),
        bonds(if_kept(work.bonds)) {}

 private:
  static Quad<double>* if_kept(DualArray<Quad<double>>& array) {
    return array.size() > 0 ? array.write(MemorySpace::Device) : nullptr;
  }
};

SLUICE_INLINE double inertia_of(const Ball<double>& ball) { return 0.4 * ball.mass * ball.radius * ball.radius; }

/// Adds a load to a particle whose step is already closed.
class LateLoad {
 public:
  LateLoad(ParticleContainer& particles, const ForceStage& stage, const PerPhase<bool>& is_clumped)
      : acceleration_(particles, stage),
        phase_(read(particles.phases())),
        kick_(stage.kick),
        is_clumped_(is_clumped),
        force_(write<State::force>(particles)),
        moment_(write_if<State::moment>(particles.stores(State::moment), particles)),
        spin_(write_if<State::angular_velocity>(particles.stores(State::moment), particles)),
        spin_rate_(write_if<State::angular_acceleration>(particles.stores(State::moment), particles)) {}

  SLUICE_INLINE void operator()(int i, const Ball<double>& ball, const Load<double>& added) const {
    const bool rotates = moment_.data() != nullptr;
    store(force_, i, load(force_, i) + added.force);
    if (rotates) store(moment_, i, load(moment_, i) + added.moment);
    if (!is_mobile(phase_(i)) || is_clumped_[phase_(i)]) return;
    acceleration_(i, phase_(i), 1 / ball.mass * added.force);
    if (!rotates) return;
    const Vec3d rate = 1 / inertia_of(ball) * added.moment;
    store(spin_rate_, i, load(spin_rate_, i) + rate);
    store(spin_, i, load(spin_, i) + kick_[phase_(i)] * rate);
  }

 private:
  LateAcceleration acceleration_;
  View<const Phase*> phase_;
  PerPhase<double> kick_;
  PerPhase<bool> is_clumped_;
  VectorView force_, moment_, spin_, spin_rate_;
};

}  // namespace sluice::dem
