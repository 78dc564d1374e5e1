#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace sluice {

/// Where something stands in the input. Parts that are not known stay empty.
struct Place {
  std::string file;
  int line = 0;
  std::string key;  ///< as for --set: "SECTION:KEY"

  /// "file:line: key: message"
  std::string describe(const std::string& message) const;
};

/// A mistake in the input or on the command line (exit status 2). It holds one mistake per line.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  InputError(const Place& place, const std::string& message) : std::runtime_error(place.describe(message)) {}
};

/// A run that cannot go on (exit status 3).
class RunError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A RunError that all ranks throw together, after which the state can still be written.
class Breakdown : public RunError {
 public:
  using RunError::RunError;
};

/// Gathers independent mistakes, so that the user sees them all at once.
class Mistakes {
 public:
  template <class Action>
  void attempt(const Action& action) {
    try {
      action();
    } catch (const InputError& error) {
      add(error);
    }
  }
  void add(const InputError& error);
  bool empty() const { return messages_.empty(); }
  void throw_if_any() const;

 private:
  std::vector<std::string> messages_;
};

}  // namespace sluice
