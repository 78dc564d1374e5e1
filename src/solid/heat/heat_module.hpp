#pragma once

#include "core/simulation/problem.hpp"
#include "solid/heat/settings.hpp"

namespace sluice::solid::heat {

/// The sections of an input file that describe heat in a mesh. It must follow the SolidModule.
class HeatModule : public Module {
 public:
  static constexpr const char* field_name = "heat";

  /// The problem must outlive it.
  explicit HeatModule(Problem& problem) : problem_(problem) {}

  const Settings& settings() const { return settings_; }

  std::vector<ProblemType> problem_types() const override;
  std::optional<std::string> field_in_file() const override;
  void declare(input::Keys& sections) override;
  void declare_material(input::Keys& kinds, MaterialEntry& entry) override;
  void declare_probe(input::Keys& kinds) override;
  void declare_check(input::Keys& kinds, std::size_t entry) override;
  void choose_features(Mistakes& mistakes) override;
  void choose_defaults(Mistakes& mistakes) override;
  void add_to(Assembly& assembly, const Restart* restart) const override;
  std::vector<const SeriesSettings*> probe_settings() const override;
  bool draws(const PictureSettings& picture) const override;

 private:
  bool is_active() const { return problem_.settings.type.has(field_name); }
  bool has_solid() const;
  bool has_particles() const { return problem_.settings.type.has("particles"); }
  void follow_particles();
  void choose_scheme();
  void choose_start();
  void join_solid();
  std::vector<const Function*> functions_in_use() const;

  Problem& problem_;
  Settings settings_;
  std::vector<std::size_t> entries_;  ///< of the conductors among the materials
};

}  // namespace sluice::solid::heat
