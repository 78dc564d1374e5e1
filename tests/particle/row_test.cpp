#include "particle/search/row.hpp"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace sluice {
namespace {

TEST(TiledRow, IndicesOfThreeAndFourBytesComeBackAsTheyWerePutIn) {
  using Tiled = TiledRow<std::byte>;
  constexpr int layers = 3, length = layers * Tiled::chunk;
  std::mt19937 random(3);
  for (const bool is_wide : {false, true}) {
    const int widest = is_wide ? std::numeric_limits<int>::max() : Tiled::widest_narrow_index;
    std::vector<int> indices(length, widest);
    for (int place = 1; place < length; ++place) indices[place] = std::uniform_int_distribution(0, widest)(random);
    std::vector<unsigned> by_places(std::size_t{layers} * Tiled::words_of_layer(is_wide)), by_halves = by_places;
    const Tiled first{by_places.data(), is_wide}, second{by_halves.data(), is_wide};
    for (int place = 0; place < length; ++place) first.set(place, indices[place]);
    for (int half = 0; half < 2 * layers; ++half) {
      const HalfChunk chunk = Tiled::unpack(first.load(first.half(half)));
      for (int k = 0; k < HalfChunk::size; ++k)
        EXPECT_EQ(chunk.indices[k], indices[half / 2 * Tiled::chunk + half % 2 + 2 * k]);
      second.store(second.half(half), chunk);
    }
    for (int place = 0; place < length; ++place) EXPECT_EQ(second[place], indices[place]);
  }
}

}  // namespace
}  // namespace sluice
