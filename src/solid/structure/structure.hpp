#pragma once

#include "solid/contact/contact.hpp"
#include "solid/structure/loads.hpp"
#include "solid/structure/matrices.hpp"
#include "solid/structure/springs.hpp"
#include "solid/structure/supports.hpp"
#include "solid/structure/work.hpp"

namespace sluice::solid {

/// What an explicit scheme knows of how stiff its elements have grown.
struct Stiffening {
  double highest_frequency = 0;  ///< that the steps have had to allow for, with a lumped mass
  double last_frequency = 0;     ///< as the last survey found it
  int survey_interval = 4, steps_since_survey = 0;
};

/// A rank's share of the discrete solid and its state, for the schemes to work on. All that evaluates is collective.
struct Structure {
  /// The model must outlive it.
  explicit Structure(const Model& whole);

  const Model& model;
  const DynamicSettings& dynamic;
  Partition partition;
  Elements elements;
  Supports supports;
  std::vector<Load> loads;
  std::vector<Springs> springs;
  std::optional<Contact> contact;
  DualArray<int> is_loose{"solid::is_loose"};  ///< by node, if a static body is held by nothing but contact
  std::optional<Mass> mass;                    ///< unless it is static
  std::optional<solvers::SparseMatrix<3, 3>> first_stiffness;  ///< for damping by stiffness

  Motion now;
  Vectors force_residual;  ///< internal and damping forces less the loads
  Vectors applied;         ///< from a coupled field
  double step_size;        ///< of the last evaluation
  double load_share = 1;   ///< less in the parts of a first static step that is cut
  Work work;
  double energy_surplus = 0;  ///< over what was supplied, when it was last measured
  Stiffening stiffening;

  Vectors new_vectors(const char* label) const { return Vectors(label, partition.count()); }

  /// Whether any force from outside does work on it, apart from those of supports and other fields.
  bool has_loads() const { return !loads.empty() || !springs.empty() || (contact && contact->does_work()); }
  /// It holds until the next call of any other member.
  Vectors& scratch() { return scratch_[0]; }

  /// It is built when it is first asked for.
  const Graph& graph() { return graph_ ? *graph_ : graph_.emplace(model, elements.blocks(), partition); }

  /// As the members of Elements, for all that has a history.
  void begin_step(double end);
  void take_back();
  std::optional<std::string> take_fault();
  /// For the present motion. The stiffness leaves out damping.
  void find_force_residual(double time, const Vectors& displacements_before, const Stiffness& stiffness = {});

  /// Finds the accelerations that balance the forces. Their fixed components are zero, or with `are_prescribed` those
  /// of the supports.
  void find_accelerations(Vectors& accelerations, bool are_prescribed);
  void accelerate(bool are_prescribed) { find_accelerations(now.acceleration, are_prescribed); }

  /// Collective. What the springs, and a stiffness of contact that the input gives, make of a bound on the frequencies
  /// with a lumped mass.
  double with_springs(double frequency);
  /// Sets the motion at the start of a run.
  void start(double time);

  /// Goes on from the state of a restart. The velocities of a static run are none that inertia could keep up.
  void resume(double time, bool was_static);

 private:
  void spread_total_forces();
  void find_forces(double time, const Vectors& displacements_before, const Stiffness& stiffness = {});
  void solve_for_mass(Vectors& forces);

  std::optional<Graph> graph_;
  std::vector<Vectors> scratch_;
};

}  // namespace sluice::solid
