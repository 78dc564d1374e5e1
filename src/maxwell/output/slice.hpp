#pragma once

#include "core/pictures/canvas.hpp"
#include "maxwell/monitors/monitors.hpp"

namespace sluice::maxwell {

/// The values of FIELD that a picture of the electromagnetic field can have.
const std::vector<std::string>& drawn_quantities();
/// Its position among those, if it is one.
std::optional<int> drawn_quantity(const PictureSettings& picture);

/// The domain as a picture frames it. A line becomes a strip.
Box drawn_box(const Layout& layout);

/// What a picture shows: the domain, or in 3D a plane through the middle of its region, across the axis that is nearest
/// to the VIEW. Without a FIELD it shows the shapes.
class Slice {
 public:
  /// For the amplitude it adds a transform, which needs a name.
  Slice(const PictureSettings& picture, Solver& solver, Monitors& monitors, const std::string& name);

  /// Collective.
  void draw(Canvas& canvas) const;

 private:
  std::vector<double> read_values() const;

  Solver& solver_;
  const Monitors& monitors_;
  std::optional<int> quantity_;
  int normal_;
  Points points_;
  const Transform* transform_ = nullptr;
};

}  // namespace sluice::maxwell
