#include "maxwell/monitors/resonances.hpp"

#include "maxwell/input/vacuum.hpp"

namespace sluice::maxwell {

Resonances::Resonances(const Recorder& recorder, const ProbeSettings& settings)
    : solver_(recorder.solver()),
      stride_(recorder.stride()),
      reader_(solver_, settings.region.lower),
      inversion_(solver_.plan().input.settings.lowest_frequency(), solver_.plan().input.settings.highest_frequency(),
                 stride_ * solver_.plan().layout.time_step, solver_.plan().is_double ? 3e-7 : 3e-6) {}

void Resonances::record() {
  if (solver_.steps() % stride_ != 0 || solver_.time() < solver_.plan().signal.duration() || is_full()) return;
  const Vec3d electric = reader_.read();
  samples_.insert(samples_.end(), {electric.x, electric.y, electric.z});
}

std::vector<Mode> Resonances::modes() const {
  constexpr double weakest = 1e-3;
  std::vector<Mode> all = inversion_.find_modes(samples_);
  if (all.empty()) return all;
  const double strongest = std::ranges::max(all, {}, &Mode::amplitude).amplitude;
  std::erase_if(all, [&](const Mode& mode) { return mode.amplitude < weakest * strongest; });
  return all;
}

bool Resonances::are_settled() const {
  if (samples_.size() / 3 < inversion_.fewest_samples()) return false;
  const double tolerance = solver_.plan().tolerance;
  return std::ranges::all_of(modes(), [&](const Mode& mode) {
    // A mode without loss has no decay rate that the error could be a share of.
    const double for_decay = std::max(100 * tolerance * mode.decay_rate / two_pi, 1e-3 * tolerance * mode.frequency);
    return mode.error <= std::min(tolerance * mode.frequency, for_decay);
  });
}

}  // namespace sluice::maxwell
