#include <gtest/gtest.h>

#include <random>

#include "core/log.hpp"
#include "core/output/file.hpp"
#include "core/text_file.hpp"
#include "corpus_folder.hpp"
#include "fuzz/parsers.hpp"

namespace sluice {
namespace {

std::string mutated(std::string bytes, std::mt19937& random) {
  const auto place = [&] { return random() % (bytes.size() + 1); };
  switch (random() % 4) {
    case 0: return bytes.substr(0, place());
    case 1: return bytes.erase(place(), random() % 8);
    case 2: return bytes.insert(place(), bytes.substr(place(), random() % 40));
    default: return bytes.replace(place(), 1, 1, static_cast<char>(random()));
  }
}

class Corpus : public testing::TestWithParam<std::string> {};

// Files named valid-* are seeds. The others once crashed or hung a parser.
TEST_P(Corpus, EachFileAndItsMutationsAreReadOrRefused) {
  log::silence();
  const std::filesystem::path folder = std::filesystem::path(corpus_folder) / GetParam();
  int taken = 0, refused = 0;
  for (const std::string& name : names_in(folder)) {
    const std::string bytes = read_file(folder / name, {});
    const bool is_seed = name.starts_with("valid-");
    EXPECT_TRUE(test::parses(GetParam(), bytes) || !is_seed) << name;
    std::mt19937 random(1);
    for (int k = 0; is_seed && k < 200; ++k)
      ++(test::parses(GetParam(), mutated(mutated(bytes, random), random)) ? taken : refused);
  }
  EXPECT_GT(taken, 0);
  EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Parsers, Corpus,
                         testing::Values("input", "expression", "table", "stl", "vtk", "gmsh", "abaqus", "vtu"));

}  // namespace
}  // namespace sluice
