#include "particle/models/fluid/sweeps/momentum_sweep.hpp"

template void sluice::sph::Sweeps<double>::sum_forces(Phase, const ForceStage&) const;
