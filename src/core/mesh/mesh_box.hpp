#pragma once

#include <memory>

#include "core/geometry/box.hpp"
#include "core/mesh/listed_mesh.hpp"

namespace sluice {

struct MeshBoxSettings {
  Box box{{}, {}};
  Vec3<int> cells;
  Vec3d degrees;
  std::optional<ElementKind> kind;
};

void declare(input::Keys& keys, MeshBoxSettings& settings);

/// The box of STRUCTURE DOMAIN. It is filled last, since other sections name its sides and decide if it fits in memory.
class MeshBox : public std::enable_shared_from_this<MeshBox> {
 public:
  /// The set will get the corner, the edges or the faces that lie on all of these sides, or without any the whole box.
  void choose(const std::vector<input::Value>& sides, MeshSet& set, const Place& place);

  void read(const input::Value& section, ListedMesh& mesh);
  void check_is_known() const;

  /// Makes the sets, and leaves itself as the mesh's `unfilled_box`.
  void outline(ListedMesh& mesh, const SizeCheck& check_size) const;
  void fill_whole(ListedMesh& mesh) const;
  /// As `divide` would leave it, but without making the cells of other ranks.
  void fill_share(ListedMesh& mesh) const;

 private:
  struct Choice {
    Vec3<int> sides;  ///< -1 or 1, or 0 for any
    int dimension;
    MeshSet* set;
    Place place;
  };

  void answer(const Choice& choice) const;

  std::optional<MeshBoxSettings> settings_;
  std::vector<Choice> choices_;
};

void declare_mesh_box(input::Keys& sections, const std::shared_ptr<MeshBox>& box, ListedMesh& mesh);

}  // namespace sluice
