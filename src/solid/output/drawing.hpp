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
  explicit Skin(Structure& structure);

  /// Collective. With the displacements magnified.
  Box bounds(double magnification) const;
  /// Collective. In the colours of the field, or else of the von Mises stress.
  void draw(const std::optional<DrawnField>& field, Readings& readings, Canvas& canvas) const;

 private:
  std::vector<Vec3d> positions(double magnification) const;

  Structure& structure_;
  std::vector<std::array<int, 3>> triangles_;  ///< by this rank's nodes
};

}  // namespace sluice::solid
