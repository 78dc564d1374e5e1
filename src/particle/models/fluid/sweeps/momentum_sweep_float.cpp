#include "particle/models/fluid/sweeps/momentum_sweep.hpp"

template void sluice::sph::Sweeps<float>::sum_forces(Phase, const ForceStage&) const;
