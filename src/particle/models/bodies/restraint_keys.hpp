#pragma once

#include "core/input/keys.hpp"

namespace sluice::rigid {

enum class JointKind : std::uint8_t { Hinge, Slider, Fixed };

/// An entry of BODY JOINTS.
struct JointSettings {
  JointKind kind = JointKind::Hinge;
  std::string body, other;  ///< without the second, it joins the ground
  std::optional<Vec3d> point, axis;
  double stiffness = 0, damping = 0;
  input::Origin origin;
};

void declare(input::Keys& keys, JointSettings& joint);

/// An entry of MOORING LINES.
struct LineSettings {
  std::string name, body;
  Vec3d fairlead, anchor;
  double length = 0, stiffness = 0, mass_per_length = 0, diameter = 0, drag = 1.2;
  int segments = 20;
  bool lies_on_seabed = false;
  input::Origin origin;
};

void declare(input::Keys& keys, LineSettings& line);

struct RestraintSettings {
  std::vector<JointSettings> joints;
  std::vector<LineSettings> lines;

  /// Of the first entry; nothing if there is none.
  std::optional<Place> place() const {
    return !joints.empty()  ? std::optional(joints.front().origin.section)
           : !lines.empty() ? std::optional(lines.front().origin.section)
                            : std::nullopt;
  }
};

}  // namespace sluice::rigid
