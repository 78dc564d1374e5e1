#pragma once

#include "maxwell/monitors/absorption.hpp"
#include "maxwell/monitors/balance.hpp"
#include "maxwell/monitors/resonances.hpp"
#include "maxwell/monitors/settling.hpp"

namespace sluice::maxwell {

/// What a probe measures with. It has the parts that its kind needs.
struct Gauge {
  const ProbeSettings* settings;
  std::vector<double> frequencies;
  std::optional<Points> points{};
  const Transform* spectrum = nullptr;
  std::optional<Flux> flux{};
  std::optional<Balance> balance{};
  std::optional<Resonances> resonances{};
};

/// All that watches the field, and the judgement whether it has decayed or settled. All of it is collective.
class Monitors {
 public:
  explicit Monitors(const Solver& solver);
  Monitors(const Monitors&) = delete;
  Monitors& operator=(const Monitors&) = delete;

  Recorder& recorder() { return recorder_; }
  const std::deque<Gauge>& gauges() const { return gauges_; }
  const Absorption& absorption() const { return absorption_; }

  /// Follows each step. A field that is not finite is a Breakdown.
  void record();
  /// The solver has got another load, and must settle again.
  void start_anew();

  bool has_settled() const { return has_settled_; }
  /// It has taken so long that it probably never will.
  bool is_hopeless() const;
  /// By which the results still changed at the last look, as a share.
  double last_change() const { return last_change_; }

  /// At the signal's frequency, with what is absorbed summed over the volume, so that the imbalance tells the error.
  Powers powers() const;
  /// For an EM_POWER.
  Powers powers_of(const Gauge& gauge, int frequency) const {
    return gauge.balance ? gauge.balance->at(frequency) : powers();
  }

  /// Also brings the transforms into line with the solver's load.
  void archive(Archive& archive);

 private:
  void add_gauge(const ProbeSettings& probe);
  void look();
  std::vector<Result> results(const Powers& powers) const;
  double size_of(const Powers& powers) const;

  const Solver& solver_;
  const Plan& plan_;
  Recorder recorder_;
  Balance balance_;
  Absorption absorption_;
  std::deque<Gauge> gauges_;

  Settling settling_;
  double next_look_ = 0, peak_ = 0, last_change_ = HUGE_VAL;
  bool has_settled_ = false;
};

}  // namespace sluice::maxwell
