#pragma once

#include <memory>
#include <vector>

#include "core/simulation/field.hpp"
#include "core/simulation/problem.hpp"

namespace sluice {

/// The fields and exchanges of a problem.
struct Assembly {
  std::vector<std::unique_ptr<Field>> fields;
  std::vector<std::unique_ptr<Exchange>> exchanges;
  double start_time = 0;

  /// Null if there is none of this type.
  template <class Wanted>
  Wanted* find() const {
    for (const std::unique_ptr<Field>& field : fields) {
      if (auto* found = dynamic_cast<Wanted*>(field.get())) return found;
    }
    return nullptr;
  }

  /// The fields, and then the exchanges.
  std::vector<Participant*> participants() const;
};

/// Advances an Assembly on one clock. All of it is collective, and may throw a Breakdown.
class TimeLoop {
 public:
  /// Makes the fields and exchanges, anew or from the problem's restart. The problem must outlive it.
  explicit TimeLoop(const Problem& problem);

  const Assembly& assembly() const { return assembly_; }
  const Clock& clock() const { return clock_; }

  /// Each of these two is followed by `finish_step`.
  void start();
  void advance();
  void finish_step();

  void verify();
  /// The signal that any rank has got, or 0.
  int stop_signal() const;
  void write_restart(const std::filesystem::path& prefix);

 private:
  double stable_step() const;
  bool is_driven(const Field& field) const;
  void take(const Step& step);
  void finish_if_done();

  Assembly assembly_;
  Clock clock_;
};

}  // namespace sluice
