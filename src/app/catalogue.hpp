#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "particle/models/outside_force.hpp"

namespace sluice {

/// The physics that a program has. It starts with all of sluice's own.
class Catalogue {
 public:
  Catalogue();

  /// A ModelInput, made from `(StateTable&, Problem&)` for each input file.
  template <class Keys>
  void add_model() {
    models_.others.emplace_back(
        [](StateTable& states, Problem& problem) { return std::make_unique<Keys>(states, problem); });
  }

  /// The Module of a field or an exchange, made from `(Problem&)` for each input file.
  template <class Keys>
  void add_module() {
    added_modules_.emplace_back([](Problem& problem) { return std::make_unique<Keys>(problem); });
  }

  /// A force that the program adds to the particles. It may be empty.
  OutsideForce force;

  /// Gives the problem its modules.
  void equip(Problem& problem) const;

 private:
  ModelCatalogue models_;
  std::vector<std::function<std::unique_ptr<Module>(Problem&)>> added_modules_;
};

}  // namespace sluice
