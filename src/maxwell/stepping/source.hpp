#pragma once

#include "maxwell/setup/injections.hpp"
#include "maxwell/stepping/yee.hpp"

namespace sluice::maxwell {

/// A Drive at work. Every rank runs the whole of its line.
class Source {
 public:
  Source(const Plan& plan, const grid::Grid& grid, Drive drive);

  const Drive& drive() const { return drive_; }
  const DualArray<Injection>& injections() const { return injections_; }
  const DualArray<double>& line() const { return line_; }

  /// Follows the sweep that has brought that half of the fields to this time.
  void apply(Half half, double time, const CoefficientView& coefficients, Fields& fields);
  /// Collective. A wave that starts in a load is no longer the one on its line.
  bool is_disturbed_by(const Load& load) const;
  void archive(Archive& archive, const std::string& name) { archive.common_array(name, line_); }

 private:
  const Plan& plan_;
  grid::Indexing indexing_;
  Drive drive_;
  DualArray<Injection> injections_{"maxwell::source::injections"};
  DualArray<double> line_{"maxwell::source::line"}, profile_{"maxwell::source::profile"};
};

}  // namespace sluice::maxwell
