#pragma once

// For kernels that change the phases of particles. Until `Regrouping` has run, the container has no ranges by phase.

#include "particle/views.hpp"

namespace sluice {

/// The phase of a particle that `Regrouping` is to remove.
inline constexpr auto no_phase = static_cast<Phase>(phase_count);

/// Moves a particle to another phase. It keeps the states that both carry, and the others start at zero.
class Conversion {
 public:
  Conversion(ParticleContainer& particles, Phase from, Phase to) : phase_(write(particles.phases_writable())), to_(to) {
    for (const StateInfo& info : particles.state_table()) {
      if (particles.carries(to, info.state) && !particles.carries(from, info.state))
        gained_[gained_count_++] = {particles.get_ptr_to_state_writable(info.state, MemorySpace::Device),
                                    info.dimension};
    }
  }

  SLUICE_INLINE void operator()(int i) const {
    phase_(i) = to_;
    for (int k = 0; k < gained_count_; ++k) {
      for (long component = 0; component < gained_[k].width; ++component)
        gained_[k].values[i * gained_[k].width + component] = 0;
    }
  }

 private:
  struct Column {
    double* values;
    long width;
  };

  View<Phase*> phase_;
  Phase to_;
  int gained_count_ = 0;
  Column gained_[StateTable::most_states]{};
};

}  // namespace sluice
