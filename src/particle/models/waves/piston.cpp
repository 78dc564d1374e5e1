#include "particle/models/waves/piston.hpp"

#include "core/loops.hpp"
#include "core/parallel/mpi.hpp"
#include "particle/views.hpp"

namespace sluice::waves {
namespace detail {

/// The middle and the half width of the gauge, in spacings. A whole half width weighs a lattice alike wherever it lies.
constexpr double gauge_distance = 4, gauge_half_width = 3;

struct Gauge {
  Vec3d direction, sideways;
  double middle, half_width, left, right;
};

/// In whole numbers, whose sum does not depend on threads or ranks.
double volume_in(const Gauge& gauge, const ParticleContainer& particles, Phase liquid) {
  const auto position = read<State::position>(particles);
  const auto sums = sum_up<1>(
      "waves::gauge", particles.range_of(liquid), KOKKOS_LAMBDA(int i, double* sum) {
        const Vec3d x = load(position, i);
        const double weight = 1 - std::abs(dot(x, gauge.direction) - gauge.middle) / gauge.half_width,
                     side = dot(x, gauge.sideways);
        if (weight > 0 && side >= gauge.left && side <= gauge.right) *sum += std::rint(0x1p16 * weight);
      });
  return mpi::combined(sums[0], mpi::Combine::Sum);
}

}  // namespace detail

AbsorbingPiston::AbsorbingPiston(const Thing& piston, const Vec3d& gravity, double spacing)
    : maker_(piston.motion->waves()), sideways_(unit_vector(cross(maker_->direction(), gravity))), spacing_(spacing) {
  for (int k = 0; k < 8; ++k) {
    face_ = std::max(face_, dot(piston.bounds.corner(k), maker_->direction()));
    left_ = std::min(left_, dot(piston.bounds.corner(k), sideways_) - spacing / 4);
    right_ = std::max(right_, dot(piston.bounds.corner(k), sideways_) + spacing / 4);
  }
}

void AbsorbingPiston::follow(const ParticleContainer& particles, Phase liquid, double time, double time_step) const {
  constexpr double looks_in_period = 200, smoothing = 0.5, periods_to_return = 2;
  WaveMaker::Correction& correction = maker_->correction;
  const auto looks_until = [&](double moment) { return std::floor(looks_in_period * moment / maker_->period()); };
  if (correction.still_volume > 0 && looks_until(time) == looks_until(time - time_step)) return;

  const double distance = maker_->displacement(time).value + detail::gauge_distance * spacing_;
  const double volume = detail::volume_in(
      {maker_->direction(), sideways_, face_ + distance, detail::gauge_half_width * spacing_, left_, right_}, particles,
      liquid);
  if (correction.still_volume == 0) {
    if (volume == 0) maker_->origin().fail("ABSORB", "finds no liquid in front of the piston; look at its DIRECTION");
    correction.still_volume = volume;
  }
  const double excess = maker_->depth() * (volume / correction.still_volume - 1) - maker_->elevation(distance, time);
  correction.start = correction.at(time);
  correction.since = time;
  // Without the pull back to its place, it would follow any change of the mean level for ever.
  const double wanted =
      -maker_->velocity_per_elevation() * excess - correction.start / (periods_to_return * maker_->period());
  correction.velocity += smoothing * (wanted - correction.velocity);
}

}  // namespace sluice::waves
