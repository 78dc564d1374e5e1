#pragma once

#include "core/simulation/problem.hpp"
#include "maxwell/setup/plan.hpp"

namespace sluice::maxwell {

/// The sections of an input file that describe an electromagnetic field.
class MaxwellModule : public Module {
 public:
  static constexpr const char* field_name = "maxwell";

  /// The problem must outlive it.
  explicit MaxwellModule(Problem& problem) : problem_(problem) { input_.materials = &problem.materials; }

  /// An exchange adds its loads before the defaults are chosen.
  Input& input() { return input_; }

  std::vector<ProblemType> problem_types() const override { return {{"Maxwell", {field_name}}}; }
  std::optional<std::string> field_in_file() const override;
  void declare(input::Keys& sections) override;
  void declare_material(input::Keys& kinds, MaterialEntry& entry) override;
  void declare_probe(input::Keys& kinds) override { declare_probes(kinds, input_.probes); }
  void choose_defaults(Mistakes& mistakes) override;
  void check(Mistakes& mistakes) override;
  void add_to(Assembly& assembly, const Restart* restart) const override;

  std::vector<const SeriesSettings*> probe_settings() const override;
  bool draws(const PictureSettings& picture) const override;

 private:
  bool is_active() const { return problem_.settings.type.has(field_name); }
  bool is_alone() const { return problem_.settings.type.fields.size() == 1; }
  void choose_schedule(const Plan& plan);

  Problem& problem_;
  Input input_;
  std::optional<Plan> plan_;
};

}  // namespace sluice::maxwell
