#pragma once

#include "particle/io/particle_field.hpp"
#include "particle/io/setup/division.hpp"

namespace sluice {

/// The sections of an input file that describe particles. Each model of the catalogue brings its own.
class ParticleModule : public Module {
 public:
  static constexpr const char* field_name = "particles";

  /// The problem must outlive it.
  ParticleModule(Problem& problem, const ModelCatalogue& catalogue);

  /// After `choose_features`. None if the problem has no particles.
  const std::vector<SetInput>& sets() const { return sets_; }
  /// For whoever has chosen the steps in the first set: gives them to the problem and to the other sets.
  void share_schedule();

  std::vector<ProblemType> problem_types() const override { return {{"Particle", {field_name}}}; }
  std::optional<std::string> field_in_file() const override;
  void declare(input::Keys& sections) override;
  void declare_material(input::Keys& kinds, MaterialEntry& entry) override;
  void declare_probe(input::Keys& kinds) override { declare_probes(kinds, requests_.probes, *states_); }
  void declare_check(input::Keys& kinds, std::size_t entry) override { declare_checks(kinds, requests_.checks, entry); }
  void choose_features(Mistakes& mistakes) override;
  void choose_defaults(Mistakes& mistakes) override;
  void check(Mistakes& mistakes) override;
  void add_to(Assembly& assembly, const Restart* restart) const override;

  std::vector<Feature> features() const override;
  std::vector<const SeriesSettings*> probe_settings() const override;
  bool draws(const PictureSettings& picture) const override;

 private:
  std::vector<ModelKeys*> all_keys() const;
  void make_sets(Mistakes& mistakes);
  void check_requests(Mistakes& mistakes) const;
  void check_style(const PictureSettings& picture) const;
  void require_quantity(const Quantity& quantity, const Place& place) const;

  Problem& problem_;
  std::shared_ptr<StateTable> states_ = std::make_shared<StateTable>();
  std::vector<std::unique_ptr<MatterInput>> matters_;
  std::unique_ptr<MatterInput> free_flight_;
  std::vector<std::unique_ptr<ModelInput>> other_models_;
  ParticleInput whole_;  ///< until it is divided
  ParticleField::Requests requests_;
  std::vector<SetInput> sets_;
  std::vector<ParticleContainer> states_of_sets_;  ///< as far as the checks could find them
};

}  // namespace sluice
