#include <gtest/gtest.h>

#include <string_view>

#include "core/ledger.hpp"
#include "core/parallel/mpi.hpp"
#include "core/runtime.hpp"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  sluice::memory_ledger().checking = argc > 1 && std::string_view(argv[1]) == "--check-memory";
  const sluice::mpi::Session session;
  const sluice::Runtime runtime;
  return RUN_ALL_TESTS();
}
