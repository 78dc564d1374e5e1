#pragma once

#include "maxwell/setup/layout.hpp"

namespace sluice::maxwell {

/// An entry of MAXWELL GEOMETRY where it stands in the domain, with its cuts. In 1D and 2D each of its parts is seen in
/// the section through its own middle.
class Body {
 public:
  Body(const ShapeSettings& shape, const Medium& medium, const Layout& layout);

  const ShapeSettings& shape() const { return *shape_; }
  const Medium& medium() const { return *medium_; }
  /// Endless along flat axes.
  const Box& bounds() const { return bounds_; }

  /// Negative inside. Its size may fall short of the true distance, but not near the surface.
  double signed_distance(const Vec3d& point, double reach) const;

  Body shifted(const Vec3d& shift) const;

 private:
  struct Part {
    Part(const Cutter& form, const Placement& of_shape, const Layout& layout, bool may_be_sheet);

    std::shared_ptr<const Solid> solid;
    Placement inner, outer;
    Box bounds;
  };

  double distance_to(const Part& part, Vec3d point, double reach) const;

  const ShapeSettings* shape_;
  const Medium* medium_;
  Part own_;
  std::vector<Part> cut_, within_;
  Vec3<bool> is_flat_;
  Vec3d shift_;
  Box bounds_;
};

}  // namespace sluice::maxwell
