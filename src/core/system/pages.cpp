#include "core/system/pages.hpp"

#include <malloc.h>
#include <sys/mman.h>

#include <memory>

namespace sluice {

void prefer_huge_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t huge_page = 2 << 20;
  if (bytes >= 2 * huge_page && std::align(huge_page, huge_page, memory, bytes) != nullptr)
    madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE);
}

void return_freed_pages() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void keep_freed_pages() {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

}  // namespace sluice
