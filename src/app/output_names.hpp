#pragma once

#include "app/input_file.hpp"
#include "core/output/run_list.hpp"

namespace sluice {

/// All files that a run of this input may write. A new kind of output needs its name here, or the next run under the
/// same prefix would write over it.
OutputNames name_outputs(const InputFile& file, const input::Document& document);

}  // namespace sluice
