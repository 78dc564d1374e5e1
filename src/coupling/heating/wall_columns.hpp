#pragma once

#include "core/memory/dual_array.hpp"
#include "particle/walls/mesh.hpp"

namespace sluice::heating {

/// A 1D or 2D flow touches a mesh at one depth, and stands for all. So the nodes of its wall that differ only in depth
/// form a column, which shares the heat and shows its mean temperature. In 3D each node is its own column.
class WallColumns {
 public:
  /// `across` is 1 in each direction that the flow lacks.
  WallColumns(const wall::Mesh& mesh, const Vec3d& across, const Place& place);

  struct View {
    const IndexRange* columns;  ///< by node, in `members`
    const int* members;
    const double* shares;  ///< of each node in its column
  };

  View view() const {
    return {columns_.read(MemorySpace::Device), members_.read(MemorySpace::Device), shares_.read(MemorySpace::Device)};
  }

 private:
  DualArray<IndexRange> columns_{"heating::columns"};
  DualArray<int> members_{"heating::columns::members"};
  DualArray<double> shares_{"heating::columns::shares"};
};

}  // namespace sluice::heating
