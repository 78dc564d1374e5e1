#pragma once

#include "maxwell/stepping/archive.hpp"
#include "maxwell/stepping/coefficients.hpp"
#include "maxwell/stepping/fields.hpp"

namespace sluice::maxwell {

/// The polarisation of dispersive media, on just the edges that have one.
class Poles {
 public:
  Poles(const Plan& plan, const grid::Grid& grid, const Edges& edges);

  /// Completes the step of E, and so comes after all else that changes it.
  void advance(const CoefficientView& coefficients, Fields& fields);
  void add_to(DualArray<Permittivity>& permittivities, const EdgeBlock& block) const;
  void archive(Archive& archive);

 private:
  double courant_;
  grid::Indexing indexing_;
  DualArray<DispersiveEdge> edges_{"maxwell::poles::edges"};
  DualArray<PoleSteps> media_{"maxwell::poles::media"};
  DualBuffer states_;  ///< the last E of all edges, and then P and K of each pole
};

}  // namespace sluice::maxwell
