#pragma once

#include "core/output/csv.hpp"
#include "core/output/vtk.hpp"
#include "core/restart/folder.hpp"
#include "particle/models/bodies/body.hpp"

namespace sluice::rigid {

/// The state of a body as a row of a table.
std::vector<std::string> body_columns();
CsvRow body_row(const Body& body);

/// The data set rigidbody and the table PREFIX-rigid-bodies.csv. All of it is collective.
class Output {
 public:
  /// Both start with the steps of an earlier run, if one is given.
  Output(const std::filesystem::path& prefix, const VtkSettings& settings, const std::optional<RestartPlace>& earlier);

  void write(const std::vector<Body>& bodies, const Moment& now);

 private:
  VtkSeries points_;
  std::optional<CsvSeries> table_;  ///< on the first rank
};

}  // namespace sluice::rigid
