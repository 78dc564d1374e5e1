#pragma once

#include "grid/poisson_solver.hpp"
#include "particle/models/bodies/bodies.hpp"
#include "particle/models/fluid/flip/contact.hpp"
#include "particle/models/fluid/flip/fields.hpp"

namespace sluice::flip {

/// Free bodies in the solve for the pressure. Their answer to it is a part of the matrix, so that a body may be far
/// lighter than the liquid that it moves (Batty, Bertails & Bridson 2007). All of it is collective.
class BodyCoupling {
 public:
  /// All must outlive it.
  BodyCoupling(Layout& layout, Solids& solids, const Parameters& parameters);

  /// Finds how the bodies would move without the liquid. Until `set_forces`, their particles must keep their order.
  void begin(ParticleContainer& particles, const rigid::Bodies& bodies, const Timing& timing, const Vec3d& gravity,
             Housekeeping& housekeeping);

  /// Whether any may touch a wall in this step.
  bool are_near_walls() const { return are_near_walls_; }
  /// Finds the contacts that press under this pressure and this drag. Either may be null.
  void settle_contacts(const DualArray<double>* pressure, const FaceArrays* drag, bool may_release = true);

  /// The flux of all solids, if this pressure and this drag act on the bodies too. Either may be null.
  const FaceArrays& flux(const DualArray<double>* pressure, const FaceArrays* drag);

  /// For the solver. It leaves the last `flux` invalid.
  grid::ExtraTerm term(const DualArray<double>& level);

  void set_forces(const DualArray<double>& pressure, const FaceArrays* drag);

 private:
  void find_answers(const DualArray<double>* pressure, const FaceArrays* drag, bool with_own_motion);
  void spread_answers();

  Layout& layout_;
  Solids& solids_;
  const Parameters& parameters_;
  ParticleContainer* particles_ = nullptr;
  const rigid::Body* bodies_ = nullptr;
  Timing timing_{};
  DualArray<Twist> motions_{"flip::bodies::motions"}, answers_{"flip::bodies::answers"};
  DualArray<std::int64_t> sums_{"flip::bodies::sums"};
  DualArray<int> occupants_{"flip::bodies::occupants"};
  FaceArrays flux_;
  WallContact contact_;
  bool are_near_walls_ = false;
};

}  // namespace sluice::flip
