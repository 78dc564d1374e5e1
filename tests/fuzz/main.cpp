// The entry for libFuzzer. utilities/fuzz builds and runs it.

#include <cstdint>
#include <cstdlib>

#include "core/log.hpp"
#include "core/runtime.hpp"
#include "fuzz/parsers.hpp"

extern "C" __attribute__((visibility("default"))) int LLVMFuzzerTestOneInput(const std::uint8_t* data,
                                                                             std::size_t size) {
  [[maybe_unused]] static const auto* const runtime = new sluice::Runtime(1);  // it must outlive all static objects
  static const char* const format = std::getenv("SLUICE_FUZZ_FORMAT");
  sluice::log::silence();
  sluice::test::parses(format != nullptr ? format : "input", {reinterpret_cast<const char*>(data), size});
  return 0;
}
