#pragma once

#include <cstdint>

namespace sluice {

enum class SearchMode : std::uint8_t {
  Automatic,  ///< lists while they fit in memory, else cells
  Lists,
  Cells,  ///< every sweep finds its neighbours anew
  Pairs   ///< no rows, and cells for few neighbours: the physics keeps a PairList
};

}  // namespace sluice
