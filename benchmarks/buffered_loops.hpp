#pragma once

namespace sluice {

/// Times a buffered loop that only copies, the work that takes as long without copies, both together, and the
/// link by itself.
void register_buffered_loops();

}  // namespace sluice
