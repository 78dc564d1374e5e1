#pragma once

#include <memory>

#include "particle/engine/matter.hpp"

namespace sluice {

/// The models of one set, in the order in which they act.
class Models {
 public:
  explicit Models(std::unique_ptr<Matter> matter);
  /// It passes over null.
  void add(std::unique_ptr<Model> model);

  auto begin() const { return all_.begin(); }
  auto end() const { return all_.end(); }

  Matter& matter() const { return *matter_; }
  const MatterProperties& properties() const { return matter_->properties(); }
  /// Null if there is none of this type.
  template <class Wanted>
  Wanted* find() const {
    for (const std::unique_ptr<Model>& model : all_) {
      if (auto* found = dynamic_cast<Wanted*>(model.get())) return found;
    }
    return nullptr;
  }

  /// Of all of them together.
  const Needs& needs() const { return needs_; }
  bool interact() const { return needs_.reach > 0; }
  std::vector<StepLimit> step_limits(const Extremes& extremes) const;
  /// Nothing if no model limits the step.
  std::optional<double> stable_step(const Extremes& extremes) const;
  std::vector<wall::ContactSet*> wall_contacts() const;
  std::vector<Total> totals() const;

 private:
  Matter* matter_;
  std::vector<std::unique_ptr<Model>> all_;
  Needs needs_;
};

}  // namespace sluice
