#pragma once

// A simulation is a list of fields, and of exchanges between them. All calls are collective unless they say otherwise.

#include <cmath>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/output/csv.hpp"
#include "core/output/run_list.hpp"
#include "core/output/series_settings.hpp"
#include "core/output/vtk.hpp"
#include "core/pictures/canvas.hpp"
#include "core/restart/folder.hpp"
#include "core/simulation/clock.hpp"
#include "core/simulation/report.hpp"

namespace sluice {

/// Where the files of a run go.
struct OutputPlace {
  std::filesystem::path prefix;
  VtkSettings vtk;
  std::optional<RestartPlace> earlier;  ///< a continuation's series start with the steps of the run before it
};

/// Ending a step may reorder particles, so forces on walls and contacts are written before it, and states after it.
enum class OutputStage : bool { Forces, States };

/// A measurement that the simulation writes to PREFIX-probe-NAME.csv.
struct Probe {
  const SeriesSettings* settings;
  std::vector<std::string> columns;
  std::function<std::vector<CsvRow>()> measure;
  OutputStage stage = OutputStage::States;
  bool includes_last_step = false;
};

/// An entry of RESULT DESCRIPTION, with the value that a field has found for it.
struct CheckedValue {
  std::size_t entry;  ///< its position in that list
  std::string quantity, subject, label;
  std::optional<double> value;  ///< nothing if the subject or its quantity does not exist
  double expected, tolerance;
  Place place;
};

/// From a field's `advance`, if a shorter step may succeed. The field must then ask for a shorter one.
class StepTooLong : public Breakdown {
 public:
  using Breakdown::Breakdown;
};

/// What fields and exchanges have in common.
class Participant {
 public:
  virtual ~Participant() = default;

  /// Prints what is about to run.
  virtual void introduce(const Clock& /*clock*/) {}
  /// Comes once before the first step, and not under --check.
  virtual void start() {}

  /// Writes this rank's tables into its part of a restart. It must not communicate.
  virtual void write_restart(Hdf5File& /*part*/) {}
  /// Adds the outcome of a run to the report, and prints what is left to say.
  virtual void conclude(Report& /*report*/) {}
};

/// One kind of physics with its own state, such as particles or a solid.
class Field : public Participant {
 public:
  /// Comes before each step is planned, for a field whose stable step follows its state.
  virtual void adapt() {}
  /// An adaptive clock takes the shortest of all fields. A field must divide a fixed step that is too long for it.
  virtual double stable_step() const { return HUGE_VAL; }
  virtual void advance(const Step& step) = 0;
  /// Follows the output of the stage Forces, after the start and after every step.
  virtual void finish_step() {}

  /// Whether the run has come to its end before its time, as when waves have died away.
  virtual bool is_done() const { return false; }

  /// Whether `advance` may throw StepTooLong. The step is then repeated, if every field can be put back.
  virtual bool may_refuse_step() const { return false; }
  /// Returns whether `restore_step` can bring the field back to its present state.
  virtual bool save_step() { return false; }
  virtual void restore_step() {}

  /// Looks for faults that `advance` would see only later, and throws a Breakdown.
  virtual void verify() {}
  /// The signal that any rank had got by the last step, or 0, if the field's own messages have carried it along.
  virtual std::optional<int> stop_signal() const { return std::nullopt; }

  /// What --check says and checks beyond `introduce`.
  virtual void inspect() {}

  /// Every file that `write_output` and `write_failed_state` may write. The next run would write over any other.
  virtual void name_outputs(OutputNames& /*names*/) const {}
  virtual void open_output(const OutputPlace& /*place*/) {}
  /// Writes whatever is due.
  virtual void write_output(const Clock& /*clock*/, OutputStage /*stage*/) {}
  /// Returns when the files that other threads write are complete.
  virtual void wait_for_output() {}
  virtual void write_failed_state(const OutputPlace& /*place*/) {}

  /// Asked for once. The field and the settings must outlive them.
  virtual std::vector<Probe> probes() { return {}; }

  /// Adds where the field is to what pictures show.
  virtual void add_to(Scenery& /*scenery*/) {}
  /// Where it is now, if pictures are to follow it.
  virtual Box roaming_box(const PictureSettings& /*picture*/) { return {}; }
  /// Draws this rank's part.
  virtual void draw(Canvas& /*canvas*/) {}

  /// The collective part of a restart. It precedes `write_restart`.
  virtual void prepare_restart() {}
  /// Puts its size into the report.
  virtual void count(Report& /*report*/) const {}
  virtual std::vector<CheckedValue> check_results() { return {}; }
};

/// Passes force, motion or heat between fields.
class Exchange : public Participant {
 public:
  /// An exchange that iterates or interleaves the steps of some fields starts and advances those itself.
  virtual bool drives(const Field& /*field*/) const { return false; }
  /// Comes in every step, after the fields that no exchange drives have advanced.
  virtual void transfer(const Step& step) = 0;
};

}  // namespace sluice
