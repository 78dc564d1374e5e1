#pragma once

#include <memory>
#include <optional>

#include "app/catalogue.hpp"
#include "app/run_options.hpp"
#include "app/run_output.hpp"
#include "core/context.hpp"
#include "core/output/progress.hpp"

namespace sluice {

/// One run of one input. A process may hold several, and advance them in turn. It needs a Runtime, and all of it is
/// collective. Mistakes in the input are InputErrors, and a run that cannot go on throws a RunError.
class Simulation {
 public:
  /// Reads and checks the input, and makes the fields, anew or from a restart. It writes no file yet.
  Simulation(input::Document document, RunOptions options, const Catalogue& catalogue = {});

  /// Runs to the end, or with `check_only` only describes and draws the start.
  Report run();

  /// The same in parts: `start`, then `advance` until it is finished, then `finish`.
  void start();
  bool is_finished() const { return loop_->clock().is_finished() || !report_.stopped_by.empty(); }
  void advance();
  Report finish();

  /// Ends the run before its time, with a restart. `finish` must follow.
  void stop();
  /// After a failure. It gives the prefix free, and only the states may be looked at afterwards.
  void abandon() { output_.reset(); }
  /// Returns when the files are complete up to this step.
  void wait_for_output();
  /// These two need `start`.
  const Readings& latest_readings() const { return readings_; }
  const std::string& prefix() const { return report_.prefix; }

  const Clock& clock() const { return loop_->clock(); }
  const Moment& now() const { return loop_->clock().now(); }
  const Assembly& assembly() const { return loop_->assembly(); }
  /// Code that touches the fields between two calls must make this the current context.
  Context& context() { return context_; }

 private:
  Report inspect();
  /// Runs an action in the context. After a Breakdown it writes the state.
  void guarded(const std::function<void()>& action);
  void count();

  Context context_;
  RunOptions options_;
  std::unique_ptr<Problem> problem_;
  OutputPrefix::Use use_ = OutputPrefix::Use::Fresh;
  std::optional<TimeLoop> loop_;
  std::optional<RunOutput> output_;
  std::optional<Progress> progress_;
  Report report_;
  Readings readings_;
};

}  // namespace sluice
