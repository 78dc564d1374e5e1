#pragma once

#include <deque>

#include "core/output/vtk.hpp"
#include "solid/data/partition.hpp"
#include "solid/data/vectors.hpp"

namespace sluice::solid {

/// This rank's elements at rest, each with its own copies of its nodes. An element that several ranks have belongs to
/// that of its first node.
class VtkPiece {
 public:
  VtkPiece(const ListedMesh& mesh, const Partition& partition);

  /// The values are by the nodes of the partition, or by block and element.
  void add_at_nodes(const std::string& name, const double* values, int stride, int width);
  void add_at_nodes(const std::string& name, const Vectors& vectors) {
    add_at_nodes(name, reinterpret_cast<const double*>(vectors.read()), 3, 3);
  }
  void add_at_nodes(const std::string& name, const std::function<int(int)>& of_node);
  void add_of_elements(const std::string& name, const std::function<int(int, int)>& of_element);
  void add_of_elements(const std::string& name, int width, const std::function<const double*(int, int)>& of_element);

  const PointCloud& cloud() const { return cloud_; }

 private:
  std::vector<int> nodes_;
  std::vector<std::pair<int, int>> elements_;
  std::vector<std::int32_t> corners_, ends_;
  std::vector<std::uint8_t> types_;
  std::deque<std::vector<double>> reals_;
  std::deque<std::vector<std::int32_t>> integers_;
  PointCloud cloud_;
};

}  // namespace sluice::solid
