#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "core/function/expression.hpp"
#include "core/geometry/placement.hpp"
#include "core/input/keys.hpp"

namespace sluice {

class WaveMaker;

/// A rigid motion at one time, for kernels.
struct RigidPose {
  Vec3<Jet> shift;
  Rotation rotation;
  Vec3d pivot;
  double spin = 0, spin_rate = 0;

  SLUICE_INLINE Placement placement() const { return {rotation, pivot, {shift.x.value, shift.y.value, shift.z.value}}; }

  SLUICE_FUNCTION Vec3<Jet> displacement(const Vec3d& start) const {
    const Vec3d moved = rotation.change_of(start - pivot);
    const Vec3d tangent = cross(rotation.axis, start - pivot + moved);
    const Vec3d acceleration = spin_rate * tangent + spin * spin * cross(rotation.axis, tangent);
    Vec3<Jet> u;
    for (int axis = 0; axis < 3; ++axis)
      u[axis] = shift[axis] + Jet{moved[axis], spin * tangent[axis], acceleration[axis]};
    return u;
  }
};

/// A steady motion that a program has set. Its channels are the shift in x, y and z, and the angle in degrees.
struct Steering {
  double since = 0;
  std::array<double, 4> start{}, rate{};

  double at(std::size_t channel, double time) const { return start[channel] + rate[channel] * (time - since); }

  /// The part goes on from where it is.
  void change(double time, const std::array<double, 4>& new_rate) {
    for (std::size_t channel = 0; channel < start.size(); ++channel) start[channel] = at(channel, time);
    since = time;
    rate = new_rate;
  }
};

/// The key MOTION of a shape: a function of the input, or a shift and a turn from expressions, a table or a program.
class PartMotion {
 public:
  /// Zero for a rigid motion.
  int function_number() const { return function_number_; }
  const input::Origin& origin() const { return origin_; }

  RigidPose at(double time) const;

  /// Null unless the part is steered. All copies of the motion share it.
  Steering* steering() const { return steering_.get(); }

  /// The same for a piston that makes waves.
  WaveMaker* waves() const { return waves_.get(); }

  friend void declare(input::Keys& keys, PartMotion& motion);

 private:
  /// The shift in x, y and z, and the angle.
  static constexpr std::size_t channel_count = 4, angle = 3;

  void load_table();
  void check() const;
  Jet channel_at(std::size_t channel, double time) const;

  int function_number_ = 0;
  std::array<std::vector<Instruction>, channel_count> programs_;
  std::string table_file_;
  double scale_ = 1, time_scale_ = 1;
  std::vector<double> times_;
  std::array<std::vector<double>, channel_count> samples_;
  std::optional<Vec3d> axis_;
  Vec3d pivot_;
  std::shared_ptr<Steering> steering_;
  std::shared_ptr<WaveMaker> waves_;
  input::Origin origin_;
};

}  // namespace sluice
