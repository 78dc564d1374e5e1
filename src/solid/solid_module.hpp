#pragma once

#include <deque>

#include "core/simulation/problem.hpp"
#include "solid/setup/input.hpp"

namespace sluice::solid {

/// The sections of an input file that describe a solid.
class SolidModule : public Module {
 public:
  static constexpr const char* field_name = "solid";

  /// The problem must outlive it.
  explicit SolidModule(Problem& problem) : problem_(problem) {}

  Input& input() { return input_; }
  /// After `add_to`, the one that has been divided among the ranks.
  ListedMesh& mesh() const { return copy_of_mesh_ ? *copy_of_mesh_ : problem_.mesh; }

  std::vector<ProblemType> problem_types() const override { return {{"Structure", {field_name}}}; }
  std::optional<std::string> field_in_file() const override;
  void declare(input::Keys& sections) override;
  void declare_material(input::Keys& kinds, MaterialEntry& entry) override;
  void declare_probe(input::Keys& kinds) override;
  void declare_check(input::Keys& kinds, std::size_t entry) override;
  void declare_io(input::Keys& keys) override { declare_measures(keys, input_.measures); }
  void choose_features(Mistakes& mistakes) override;
  void choose_defaults(Mistakes& mistakes) override;
  void check(Mistakes& mistakes) override;
  void add_to(Assembly& assembly, const Restart* restart) const override;

  std::vector<const SeriesSettings*> probe_settings() const override;
  bool draws(const PictureSettings& picture) const override;

 private:
  bool is_active() const { return problem_.settings.type.has(field_name); }
  /// Heat and microwaves keep to its steps, and particles do not.
  bool is_alone() const { return !problem_.settings.type.has("particles"); }

  Problem& problem_;
  Input input_;
  std::deque<CheckSettings> checks_;
  mutable std::optional<ListedMesh> copy_of_mesh_;
};

}  // namespace sluice::solid
