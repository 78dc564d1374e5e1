#pragma once

#include "particle/models/fluid/sweeps/sweeps.hpp"
#include "particle/walls/contact_set.hpp"

namespace sluice::sph {

namespace detail {
template <class Real>
struct Lattices;
}

/// Mesh walls as the fluid feels them: each contact carries a small lattice of virtual particles that slides along with
/// the fluid particle (Fuchs, Meier, Wall & Cyron 2021). The sums read the sweeps' records.
template <class Real>
class VirtualWalls {
 public:
  VirtualWalls(const Parameters& parameters, const wall::Walls& walls);

  wall::ContactSet& contacts() { return contacts_; }

  /// For kernels that sum over the virtual particles around a phase.
  detail::Lattices<Real> lattices(const Sweeps<Real>& sweeps, Phase fluid);
  /// Collective. After a list build.
  void follow_lists(const ParticleContainer& particles);

  /// After each search for contacts.
  void follow_walls(const ParticleContainer& particles);

  /// Adds to what `sum_continuity` or `sum_compression_by_walls` left, before the records change.
  void add_compression(const Sweeps<Real>& sweeps, Phase fluid, double time_step);

  /// The walls' share of `sum_density`, by particle: the number density and the colour.
  const DualArray<double>& sum_weights(const Sweeps<Real>& sweeps, Phase fluid);

  /// Adds to what `sum_forces` left, and sets the forces of the contacts.
  void add_forces(const Sweeps<Real>& sweeps, Phase fluid, const ForceStage& stage);

  /// The walls' share of `Sweeps::shift`, by particle: the gradient of the concentration, and in `w` its value.
  const DualArray<Quad<double>>& sum_gradients(const Sweeps<Real>& sweeps, Phase fluid);

 private:
  const Parameters& parameters_;
  wall::ContactSet contacts_;
  DualArray<Quad<Real>> lattice_{
      "sph::virtual::lattice"};  ///< along the normal and the two tangents, in the length unit
  DualArray<wall::SurfaceMotion> wall_motions_{"sph::virtual::motions"};  ///< at the contacts
  DualArray<double> weights_{"sph::virtual::weights", 0, 2};
  DualArray<Quad<double>> gradients_{"sph::virtual::gradients"};
  std::optional<Vec3d> across_flow_;
};

}  // namespace sluice::sph
