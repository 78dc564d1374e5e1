#pragma once

#include <deque>

#include "grid/halo.hpp"
#include "maxwell/stepping/poles.hpp"
#include "maxwell/stepping/source.hpp"
#include "maxwell/stepping/tensor.hpp"

namespace sluice::maxwell {

/// The fields on the grid, and their step (Yee 1966). Between steps, H is half a step behind E and the halos are full.
/// All that changes it is collective.
class Solver {
 public:
  /// The plan must outlive it.
  explicit Solver(const Plan& plan) : Solver(plan, grid::Grid(plan.layout.shape, 1)) {}

  const Plan& plan() const { return plan_; }
  const grid::Grid& grid() const { return grid_; }
  const Fields& fields() const { return fields_; }
  const std::deque<Source>& sources() const { return sources_; }
  const Load& load() const { return load_; }
  std::int64_t steps() const { return steps_; }
  double time() const { return static_cast<double>(steps_) * plan_.layout.time_step; }

  void advance();
  void set_load(Load load);

  /// At the signal's frequency, for a block within the share.
  DualArray<Permittivity> permittivities(const EdgeBlock& block) const;
  /// The largest size of the fields in any cell; infinite if any is not finite.
  double largest_value() const;
  /// After reading the fields from an archive, or for other values on the edges.
  void fill_halos() { fill_halos(fields_); }
  void fill_halos(Fields& values);

  void archive(Archive& archive);

 private:
  Solver(const Plan& plan, const grid::Grid& grid) : Solver(plan, grid, find_edges(plan, grid)) {}
  Solver(const Plan& plan, const grid::Grid& grid, const Edges& edges);
  void advance(Half half, double time);

  const Plan& plan_;
  grid::Grid grid_;
  grid::Halo halo_;
  Fields fields_;
  Coefficients coefficients_;
  Poles poles_;
  TensorTerms tensor_;
  std::vector<Absorber> absorbers_;
  std::deque<Source> sources_;
  Load load_;
  std::int64_t steps_ = 0;
};

}  // namespace sluice::maxwell
