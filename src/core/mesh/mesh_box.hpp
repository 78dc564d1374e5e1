#pragma once

#include <memory>

#include "core/mesh/listed_mesh.hpp"

namespace sluice {

/// The box of STRUCTURE DOMAIN. The sets that name its sides may stand before it in the file.
class MeshBox {
 public:
  /// Adds the nodes that lie on all of these sides to the set, as soon as the box is known.
  void choose(const std::vector<input::Value>& sides, NodeSet& set, const Place& place);

  void fill(const input::Value& section, ListedMesh& mesh);
  void check_is_known() const;

 private:
  struct Choice {
    Vec3<int> sides;  ///< -1 or 1, or 0 for any
    NodeSet* set;
    Place place;
  };

  /// Of a point of the lattice of half the spacing.
  int number_at(const Vec3<int>& point) const {
    return 1 + point.x + (last_.x + 1) * (point.y + (last_.y + 1) * point.z);
  }
  void answer_choices();

  Vec3<int> last_;
  const ListedMesh* mesh_ = nullptr;
  std::vector<Choice> choices_;
};

void declare_mesh_box(input::Keys& sections, const std::shared_ptr<MeshBox>& box, ListedMesh& mesh);

}  // namespace sluice
