#pragma once

#include "app/input_file.hpp"

namespace sluice {

/// Gives the keys that were left out the values that suit the rest of the file. `sections` tells which could be read.
void choose_defaults(InputFile& file, const input::Origin& sections, Mistakes& mistakes);

}  // namespace sluice
