#pragma once

// Hints on the host's memory. Touching a fresh page costs about as much as a pass over it. They may have no effect.

#include <cstddef>

namespace sluice {

/// For memory that is not yet touched. Small arrays are left alone, so that they take no more than they need.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// Keeps what the process frees for its next allocations, for a library that frees and allocates all the time.
void keep_freed_pages();

/// Gives the system back what a set-up has freed, of which the heap would else keep a part.
void return_freed_pages();

}  // namespace sluice
