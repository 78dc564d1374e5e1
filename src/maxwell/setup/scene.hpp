#pragma once

#include "maxwell/setup/body.hpp"

namespace sluice::maxwell {

/// The bodies of a run. A later one hides an earlier one, and the rest is vacuum. Beyond the domain, all stays as it is
/// on the nearest side. It works on the host, for one thread.
class Scene {
 public:
  using Bodies = std::vector<const Body*>;  ///< the uppermost first

  /// What is near a node, as far as the cubes around the three edges of its cell and their ends reach.
  struct Surroundings {
    const Body* filling = nullptr;  ///< what lies under the surfaces; null for the vacuum
    Bodies surfaces;
    double clearance = 0;  ///< how far the node can move before a surface comes near
  };

  /// What fills the cube of a cell's size around a point.
  struct Contents {
    std::vector<std::pair<const Body*, double>> shares;
    Vec3d normal;  ///< of the uppermost surface; zero if there is none
  };

  Scene(const Input& input, const Layout& layout);

  const std::vector<Body>& bodies() const { return bodies_; }
  Box bounds_of_lossy_bodies(double margin) const;
  /// Those that come near any node of the row along x through this one.
  Bodies along_row(const Vec3d& node) const;
  Surroundings around(const Vec3d& node, const Bodies& candidates) const;

  const Body* body_at(const Vec3d& point, const Surroundings& near) const { return sample(point, near).body; }
  const Body* body_at(const Vec3d& point) const { return body_at(point, around(point, along_row(point))); }
  Contents contents_of(const Vec3d& centre, const Surroundings& near) const;
  /// The first body of metal that the line meets, or null.
  const Body* metal_between(const Vec3d& from, const Vec3d& to, const Surroundings& near) const;

 private:
  struct Sample {
    Vec3d point;
    const Body* body;
    double clearance;
  };

  Vec3d confined(Vec3d point) const;
  Sample sample(const Vec3d& point, const Surroundings& near) const;
  void trace(const Sample& from, const Sample& to, double weight, const Surroundings& near, Contents& contents) const;
  Vec3d normal_of(const Body& body, const Vec3d& point) const;

  std::vector<Body> bodies_;
  Box limits_ = Box::everything();
  Vec3<bool> is_flat_;
  double spacing_;
  int dimension_;
};

}  // namespace sluice::maxwell
