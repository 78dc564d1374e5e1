#pragma once

#include "solid/schemes/scheme.hpp"
#include "solid/tangent/linear_system.hpp"

namespace sluice::solid {

/// Statics, generalised alpha (Chung & Hulbert 1993) and one-step theta, by Newton's method.
class ImplicitScheme : public Scheme {
 public:
  explicit ImplicitScheme(Structure& structure);

  /// If Newton's method fails, it tries the tangent as a predictor, and then halves the step.
  Failure step(int number, double start, double size) override;
  void find_residual(Vectors& residual) override;

  /// For a coupling that repeats a step with other applied forces. Each `solve` goes on from the last.
  void begin(int number, double start, double size);
  Failure solve();
  void take_back();

  /// Once a step is accepted.
  void add_work();

  struct Effort {
    long newton_iterations = 0, cuts = 0;
  };
  const Effort& effort() const { return effort_; }
  const LinearSystem::Effort& linear_effort() const { return system_.effort(); }

 private:
  /// The weights of the old state in forces and inertia, and of the new and the old acceleration in the motion.
  struct Coefficients {
    double alpha_f = 0, alpha_m = 0, gamma = 1, beta = 1, old_beta = 0;
  };

  /// Where Newton's method stands. The corrections are infinite until they are made.
  struct Norms {
    double residual = 0, first_residual = 0, last_residual = 0;
    double correction = HUGE_VAL, last_correction = HUGE_VAL, displacement = 0;
  };

  /// `done` is the share of the whole step that lies before this part.
  Failure step_or_cut(int number, double start, double size, int cuts, double done);
  bool solve_from_soft_contact(int number, double start, double size);
  Failure predict();
  void follow_displacements(bool are_supports_imposed);
  Failure evaluate(bool with_tangent, bool are_supports_imposed = true);
  Failure find_correction(double tolerance);
  /// Returns false if contact has stopped it short.
  bool move_by(const Vectors& move);
  void search_line(bool has_stalled);
  double linear_tolerance(const Norms& norms) const;
  bool has_converged(const Norms& norms) const;

  Structure& structure_;
  const NewtonSettings& newton_;
  Coefficients coefficients_;
  Motion before_;
  Vectors force_residual_before_, applied_before_, residual_, free_residual_, correction_, prescribed_;
  LinearSystem system_;
  double tangent_step_size_ = 0;  ///< if the solver has a tangent that never changes
  bool has_new_tangent_ = false;
  bool has_stepped_ = false;  ///< a coupling may take several steps of one number

  bool has_absolute_tolerances_;
  double body_size_ = 0;  ///< the norm of a displacement that moves every node by the size of the mesh

  double time_ = 0;
  double largest_first_residual_ = 0;   ///< of the solves of this step
  std::optional<Predictor> predictor_;  ///< until it has run
  Effort effort_;
};

}  // namespace sluice::solid
