#pragma once

#include "core/simulation/field.hpp"
#include "solid/schemes/modes.hpp"

namespace sluice::solid {

void name_mode_files(OutputNames& names);
/// Collective. Writes the table of the frequencies and the series of the shapes, and prints the former.
void write_modes(const std::vector<Mode>& modes, const Structure& structure, const Moment& now,
                 const OutputPlace& place);

}  // namespace sluice::solid
