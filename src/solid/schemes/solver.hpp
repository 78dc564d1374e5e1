#pragma once

#include "core/restart/folder.hpp"
#include "solid/schemes/implicit_scheme.hpp"
#include "solid/structure/energy_watch.hpp"

namespace sluice::solid {

/// Advances a solid. All that changes it is collective, and may throw a Breakdown. It then holds the last good state if
/// its scheme is implicit, and else the failed one.
class Solver {
 public:
  /// The model must outlive it.
  Solver(const Model& model, const Restart* restart);

  /// A run from the start finds its accelerations.
  void start();

  void advance(double size);

  /// Looks for failed elements and for energy from nowhere, which `advance` does only now and then in an explicit
  /// scheme.
  void verify();
  /// For a solid that was not asked to touch itself. It works on the host, so it is only for restarts and the end.
  void look_for_self_crossing();
  /// Whether a static body need not be held by its supports.
  bool may_be_loose() const;

  /// For a balance over several fields. It costs about one evaluation of the forces.
  Energies energies() { return measure_energies(structure_).first; }

  /// For a coupling, which drives the scheme itself: moves its time on by one step, and fails with a reason if there is
  /// one.
  void tick(double size);
  void check(const Failure& failure);

  const Moment& now() const { return now_; }
  Structure& structure() { return structure_; }
  Scheme& scheme() { return *scheme_; }

  /// Null if the scheme is explicit.
  ImplicitScheme* implicit() { return dynamic_cast<ImplicitScheme*>(scheme_.get()); }

 private:
  [[noreturn]] void fail(const std::string& reason, bool guesses_cause = true) const;
  std::string likely_cause() const;

  Structure structure_;
  std::unique_ptr<Scheme> scheme_;
  Moment now_;
  std::optional<EnergyWatch> watch_;  ///< once it is started
  std::optional<std::string> loose_part_;
  bool is_continued_, continues_statics_ = false;
  bool only_vibrates_;  ///< so that its steps have nothing to solve
};

}  // namespace sluice::solid
