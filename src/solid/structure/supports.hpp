#pragma once

#include "solid/data/partition.hpp"
#include "solid/data/vectors.hpp"
#include "solid/setup/model.hpp"
#include "solvers/constraints.hpp"

namespace sluice::solid {

/// The Dirichlet conditions of a rank's nodes, on the device. They act by projection, so that unknowns stay along x, y
/// and z in any frame.
class Supports {
 public:
  Supports(const Model& model, const Partition& partition, const Vectors& positions);

  /// `impose` will take only the share of the values.
  void move_to(double time, double share = 1);

  /// Sets the fixed components to the prescribed displacement, or to its first or second derivative.
  void impose(Vectors& vectors, int derivative) const;

  /// Clears the fixed components.
  void project(Vectors& vectors) const;

  const solvers::Constraints<3>& constraints() const { return constraints_; }

  struct Held {
    int node;
    Mat3 frame;
    bool is_fixed[3];
    int function[3], component[3];  ///< the function is -1 for none
    double factor[3];
    Jet value[3];

    SLUICE_INLINE Vec3d free_part(const Vec3d& v) const {
      const Vec3d local = v * frame;
      return frame * Vec3d{is_fixed[0] ? 0 : local.x, is_fixed[1] ? 0 : local.y, is_fixed[2] ? 0 : local.z};
    }
    /// With the prescribed displacement, or its first or second derivative, in the fixed components.
    SLUICE_INLINE Vec3d imposed_on(const Vec3d& v, int derivative, double share = 1) const {
      Vec3d given;
      for (int axis = 0; axis < 3; ++axis)
        given[axis] = derivative == 0 ? value[axis].value : derivative == 1 ? value[axis].first : value[axis].second;
      return free_part(v) + frame * (share * given);
    }
    SLUICE_INLINE Mat3 projector() const {
      return from_rows(free_part({1, 0, 0}), free_part({0, 1, 0}), free_part({0, 0, 1}));
    }
  };

  /// For kernels over all nodes.
  struct ByNode {
    const Held* held;
    const int* places;

    SLUICE_INLINE Vec3d fixed_part(int node, const Vec3d& v) const {
      return places[node] < 0 ? Vec3d{} : v - held[places[node]].free_part(v);
    }
    SLUICE_INLINE Vec3d free_part(int node, const Vec3d& v) const {
      return places[node] < 0 ? v : held[places[node]].free_part(v);
    }
    SLUICE_INLINE Vec3d imposed_on(int node, const Vec3d& v, int derivative) const {
      return places[node] < 0 ? v : held[places[node]].imposed_on(v, derivative);
    }
  };
  ByNode by_node() const { return {held_.read(MemorySpace::Device), constraints_.places.read(MemorySpace::Device)}; }

 private:
  double share_ = 1;
  const Vectors& positions_;
  std::vector<const Function*> functions_;
  DualArray<Held> held_{"solid::supports::held"};
  solvers::Constraints<3> constraints_;  ///< its places are also those in `held_`
};

}  // namespace sluice::solid
