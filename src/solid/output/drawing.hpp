#pragma once

#include "core/pictures/canvas.hpp"
#include "solid/output/gauge.hpp"

namespace sluice::solid {

/// What the FIELD of a picture means to a solid. Nothing if it lacks such a field.
struct DrawnField {
  static constexpr int magnitude = -1;

  Quantity quantity;

  /// Beside particles, `speed` is theirs.
  static std::optional<DrawnField> named(const input::Value& word, bool is_alone);
  static std::vector<std::string> names(bool is_alone);
};

/// The outer faces of a rank's elements, as triangles.
class Skin {
 public:
  /// Both must outlive it.
  Skin(const ListedMesh& mesh, const Partition& partition);

  /// Collective. With the displacements magnified, which may be null.
  Box bounds(const Vectors* displacements, double magnification) const;
  /// Collective. In the colours of the values at the nodes, which without a name are von Mises stresses.
  void draw(const Vectors* displacements, const std::string& name, const std::function<std::vector<double>()>& values,
            Canvas& canvas) const;

 private:
  std::vector<Vec3d> positions(const Vectors* displacements, double magnification) const;

  const ListedMesh& mesh_;
  const Partition& partition_;
  std::vector<std::array<int, 3>> triangles_;  ///< by this rank's nodes
};

/// Collective.
std::vector<double> values_at_nodes(const Quantity& quantity, Readings& readings);
/// For a mesh that has these bounds at rest.
void add_mesh(const Box& at_rest, Scenery& scenery);

}  // namespace sluice::solid
