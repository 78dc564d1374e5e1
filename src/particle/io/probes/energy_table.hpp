#pragma once

#include "core/output/csv.hpp"
#include "core/restart/folder.hpp"
#include "particle/engine/scene.hpp"

namespace sluice {

/// The file PREFIX-particle-energy.csv. All of it is collective.
class EnergyTable {
 public:
  /// It starts with the rows of an earlier run, if one is given.
  EnergyTable(const std::filesystem::path& prefix, const std::optional<RestartPlace>& earlier);

  void write(const Scene& scene, const Moment& now);

 private:
  std::optional<CsvSeries> table_;  ///< on the first rank
};

}  // namespace sluice
