#pragma once

#include "particle/models/bodies/body.hpp"
#include "particle/models/bodies/restraint_keys.hpp"

namespace sluice::rigid {

/// Six conditions between a body and another or the ground: three on the shift along the joint's axes, and three on the
/// turn about them. A hinge and a slider leave one free. They are kept by impulses, as in RATTLE (Andersen 1983).
struct Joint {
  static constexpr int rows = 6, ground = -1;

  int body, other;
  int free_row;          ///< -1 if there is none
  Vec3d arm, other_arm;  ///< from the centres to the joint, at the start; the ground has its centre at the origin
  Vec3d axes[3];         ///< at the start
  double stiffness, damping;

  /// How an impulse in each row acts on the two.
  struct Geometry {
    Vec3d axes[3], arm, other_arm;

    SLUICE_INLINE void act(int row, double impulse, Body& a, Body& b) const {
      const Vec3d along = impulse * axes[row % 3];
      const auto on = [&](Body& own, const Vec3d& lever, double sign) {
        if (own.is_empty()) return;
        if (row < 3) own.velocity += sign / own.mass * along;
        own.spin += sign * own.over_inertia(own.orientation, row < 3 ? cross(lever, along) : along);
      };
      on(a, arm, 1);
      on(b, other_arm, -1);
    }

    SLUICE_INLINE double rate(int row, const Body& a, const Body& b) const {
      return dot(axes[row % 3], row < 3 ? a.velocity_at(arm) - b.velocity_at(other_arm) : a.spin - b.spin);
    }
  };

  SLUICE_FUNCTION Geometry geometry(const Body& a, const Body& b) const {
    const Vec3d own = a.orientation.rotate(arm);
    return {{b.orientation.rotate(axes[0]), b.orientation.rotate(axes[1]), b.orientation.rotate(axes[2])},
            own,
            a.position + own - b.position};
  }

  /// The shift or the angle since the start.
  SLUICE_FUNCTION double deviation(int row, const Body& a, const Body& b) const {
    const Vec3d axis = b.orientation.rotate(axes[row % 3]);
    if (row < 3)
      return dot(axis, a.position + a.orientation.rotate(arm) - b.position - b.orientation.rotate(other_arm));
    if (free_row == 3 && row > 3) return dot(axis, cross(b.orientation.rotate(axes[0]), a.orientation.rotate(axes[0])));
    const Quaternion turn = a.orientation.after(b.orientation.inverse());
    return 2 * std::atan2(dot(axis, turn.u), turn.w);
  }

  /// Before a drift: the velocities with which the joint is closed after it.
  SLUICE_FUNCTION void close_after(double time_step, Body& a, Body& b) const {
    Body next = a, next_other = b;
    next.drift(time_step);
    if (!b.is_empty()) next_other.drift(time_step);
    double wanted[rows];
    for (int row = 0; row < rows; ++row) wanted[row] = -deviation(row, next, next_other) / time_step;
    change_rates(geometry(a, b), wanted, 0, a, b);
  }

  /// Takes away the velocities that would open it. Its spring and its dashpot act for `duration`, the latter
  /// implicitly.
  SLUICE_FUNCTION void hold(double duration, Body& a, Body& b) const {
    const Geometry now = geometry(a, b);
    if (free_row >= 0) now.act(free_row, -duration * stiffness * deviation(free_row, a, b), a, b);
    double wanted[rows];
    for (int row = 0; row < rows; ++row) wanted[row] = -now.rate(row, a, b);
    change_rates(now, wanted, duration * damping, a, b);
  }

 private:
  /// The free row gives way, with an impulse of `resistance` per velocity.
  SLUICE_FUNCTION void change_rates(const Geometry& now, double (&wanted)[rows], double resistance, Body& a,
                                    Body& b) const {
    double matrix[rows][rows];
    for (int column = 0; column < rows; ++column) {
      Body struck = a, struck_other = b;
      struck.velocity = struck.spin = struck_other.velocity = struck_other.spin = {};
      now.act(column, 1, struck, struck_other);
      for (int row = 0; row < rows; ++row) matrix[row][column] = now.rate(row, struck, struck_other);
    }
    if (free_row >= 0) {
      for (double& entry : matrix[free_row]) entry *= resistance;
      matrix[free_row][free_row] += 1;
      wanted[free_row] *= resistance;
    }
    // It is positive definite but for the scale of one row, and so needs no pivoting.
    for (int pivot = 0; pivot < rows; ++pivot) {
      for (int row = 0; row < rows; ++row) {
        const double factor = row == pivot ? 0 : matrix[row][pivot] / matrix[pivot][pivot];
        for (int column = pivot; column < rows; ++column) matrix[row][column] -= factor * matrix[pivot][column];
        wanted[row] -= factor * wanted[pivot];
      }
    }
    for (int row = 0; row < rows; ++row) now.act(row, wanted[row] / matrix[row][row], a, b);
  }
};

}  // namespace sluice::rigid
