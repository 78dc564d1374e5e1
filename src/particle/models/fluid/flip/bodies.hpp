#pragma once

#include "grid/poisson_solver.hpp"
#include "particle/models/bodies/bodies.hpp"
#include "particle/models/fluid/flip/fields.hpp"

namespace sluice::flip {

/// Free bodies in the solve for the pressure. Their answer to it is a part of the matrix, so that a body may be far
/// lighter than the liquid that it moves (Batty, Bertails & Bridson 2007). All of it is collective.
class BodyCoupling {
 public:
  struct Motion {
    Vec3d velocity, spin;
  };

  /// All must outlive it.
  BodyCoupling(Layout& layout, Solids& solids, const Parameters& parameters);

  /// Finds how the bodies would move without the liquid, and puts the forces of their contact with walls on their
  /// particles. Until `add_forces`, those must keep their order.
  void begin(ParticleContainer& particles, const rigid::Bodies& bodies, const Timing& timing, const Vec3d& gravity,
             Housekeeping& housekeeping);

  /// The flux of all solids, if this pressure and this drag act on the bodies too. Either may be null.
  const FaceArrays& flux(const DualArray<double>* pressure, const FaceArrays* drag);

  /// For the solver. It leaves the last `flux` invalid.
  grid::ExtraTerm term(const DualArray<double>& level);

  void add_forces(const DualArray<double>& pressure, const FaceArrays* drag);

 private:
  void find_contact_forces(const Vec3d& gravity);
  void find_answers(const DualArray<double>* pressure, const FaceArrays* drag, bool with_own_motion);
  void spread_answers();

  Layout& layout_;
  Solids& solids_;
  const Parameters& parameters_;
  ParticleContainer* particles_ = nullptr;
  const rigid::Body* bodies_ = nullptr;
  Timing timing_{};
  DualArray<Motion> motions_{"flip::bodies::motions"}, answers_{"flip::bodies::answers"};
  DualArray<std::int64_t> sums_{"flip::bodies::sums"};
  DualArray<int> occupants_{"flip::bodies::occupants"};
  FaceArrays flux_;
};

}  // namespace sluice::flip
