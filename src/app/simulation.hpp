#pragma once

#include "app/input_file.hpp"
#include "app/report.hpp"
#include "core/restart/folder.hpp"

namespace sluice {

/// A problem of any type, as the driver sees it. All of it is collective.
class Simulation {
 public:
  virtual ~Simulation() = default;

  /// Prints what is about to run.
  virtual void introduce() = 0;

  /// What --check adds to that.
  virtual void inspect(const std::filesystem::path& prefix) = 0;

  virtual void start() = 0;
  virtual void open_output(const std::filesystem::path& prefix, const std::optional<RestartPlace>& earlier) = 0;

  virtual const Moment& now() const = 0;
  virtual int final_step() const = 0;
  virtual bool is_finished() const = 0;

  /// A step is these four in order. Returns the signal that any rank has got, or 0.
  virtual int advance() = 0;
  virtual void write_contacts() {}
  virtual void finish_step() {}
  virtual void write_states() = 0;

  virtual void wait_for_output() {}
  virtual bool is_restart_due() const = 0;
  virtual void write_restart(const std::filesystem::path& prefix) = 0;

  /// Looks for faults that `advance` would see only later.
  virtual void verify() = 0;
  virtual void write_failed_state(const std::filesystem::path& prefix) = 0;

  /// Puts its size into the report.
  virtual void count(Report& report) const = 0;

  /// Adds the outcome of a run to the report, and prints what is left to say.
  virtual void conclude(Report& report) = 0;

  /// Sets the values of the checks that concern it, if they exist.
  virtual void find_results(std::vector<std::optional<double>>& values) = 0;
};

}  // namespace sluice
