#pragma once

#include <deque>

#include "core/simulation/field.hpp"
#include "particle/io/output/result_checks.hpp"
#include "particle/io/output/set_output.hpp"
#include "particle/io/probes/probes.hpp"
#include "particle/io/setup/restart.hpp"
#include "particle/io/setup/set_input.hpp"

namespace sluice {

/// The particles of a simulation: one set for each matter. The set that can take the longest step sets the pace, and
/// the others take sub-steps.
class ParticleField : public Field {
 public:
  /// The entries of the lists that all fields share.
  struct Requests {
    std::deque<ProbeSettings> probes;
    std::deque<ResultCheck> checks;
  };

  /// Collective. All but the restart, which may be null, must outlive it.
  ParticleField(const Problem& problem, const std::vector<SetInput>& inputs, const Requests& requests,
                const Restart* restart);

  /// By descending reach.
  const std::vector<ParticleSet*>& sets() const { return sets_; }
  /// Null unless the sets are a slurry.
  ParticleSet* liquid() const;
  /// The first set but that.
  ParticleSet& beside_liquid() const { return *sets_[sets_.front() == liquid() ? 1 : 0]; }
  double time() const { return sets_.front()->now().time; }
  /// By their names.
  std::map<std::string, const PartMotion*> steered_parts() const;

  void introduce(const Clock& clock) override;
  void inspect() override;
  void start() override;

  void adapt() override;
  double stable_step() const override { return pacemaker().steps().longest_step(); }
  void advance(const Step& step) override;
  void finish_step() override;
  bool may_refuse_step() const override;
  bool save_step() override;
  void restore_step() override;
  void verify() override;
  std::optional<int> stop_signal() const override { return sets_.back()->stop_signal(); }

  void name_outputs(OutputNames& names) const override;
  void open_output(const OutputPlace& place) override;
  void write_output(const Clock& clock, OutputStage stage) override;
  void wait_for_output() override;
  void write_failed_state(const OutputPlace& place) override;
  std::vector<Probe> probes() override;
  void add_to(Scenery& scenery) override;
  Box roaming_box(const PictureSettings& picture) override;
  void draw(Canvas& canvas) override;

  void prepare_restart() override;
  void write_restart(Hdf5File& part) override;

  void count(Report& report) const override;
  void conclude(Report& report) override;
  std::vector<CheckedValue> check_results() override;

 private:
  /// A set, with what only its input and output need.
  struct Member {
    std::string name;
    SetTables tables;
    FirstInput first_input{};
    std::unique_ptr<ParticleSet> set{};
  };

  const ParticleSet& pacemaker() const;
  void check_functions_cover_run(const std::vector<SetInput>& inputs) const;

  const Problem& problem_;
  const Requests& requests_;
  CommonTables common_;
  std::deque<Member> members_;
  std::vector<ParticleSet*> sets_;
  OutputPlace place_;
  std::deque<SetOutput> outputs_;  ///< empty if no results are written
  std::optional<wall::Output> wall_output_;
  std::deque<Probes> probes_;
};

}  // namespace sluice
