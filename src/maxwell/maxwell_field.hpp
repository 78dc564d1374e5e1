#pragma once

#include "core/simulation/field.hpp"
#include "maxwell/output/slice.hpp"

namespace sluice::maxwell {

/// The electromagnetic field. Alone, it takes one step with each of the clock. With a load, an exchange has it solved
/// now and then, in a time of its own.
class MaxwellField : public Field {
 public:
  /// Collective. All but the restart, which may be null, must outlive it.
  MaxwellField(const Plan& plan, const std::deque<PictureSettings>& pictures, const Restart* restart);

  const Solver& solver() const { return solver_; }
  const Monitors& monitors() const { return monitors_; }
  double clock_time() const { return now_.time; }

  void set_load(Load load);
  /// Goes on from the last solution until the field has settled around its load, or a signal asks the run to stop. If
  /// it never settles, that is a Breakdown.
  void solve();
  bool is_solved() const { return monitors_.has_settled(); }

  void introduce(const Clock& clock) override;
  void advance(const Step& step) override;
  bool is_done() const override;
  std::optional<int> stop_signal() const override { return signal_ != 0 ? std::optional(signal_) : std::nullopt; }
  bool save_step() override { return plan_.has_loads(); }

  void name_outputs(OutputNames& names) const override;
  void open_output(const OutputPlace& place) override;
  void write_output(const Clock& clock, OutputStage stage) override;
  void write_failed_state(const OutputPlace& place) override;
  std::vector<Probe> probes() override;
  void add_to(Scenery& scenery) override;
  void draw(Canvas& canvas) override;

  void write_restart(Hdf5File& part) override;
  void count(Report& report) const override;
  void conclude(Report& report) override;

 private:
  void archive(Archive& archive);
  std::string why_unsettled() const;

  const Plan& plan_;
  Solver solver_;
  Monitors monitors_;
  std::map<const PictureSettings*, Slice> slices_;
  std::int64_t solves_ = 0;
  int signal_ = 0;  ///< that has cut a solve short
  Moment now_;
  OutputPlace place_;
  std::optional<VtkSeries> volume_;
};

}  // namespace sluice::maxwell
