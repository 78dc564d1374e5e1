#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>

namespace sluice {

struct MemoryLedger;

/// What a TimedRegion has measured so far.
struct RegionAccount {
  double seconds = 0, last_seconds = 0;
  long calls = 0, untimed_calls = 0;
};

/// All that loops, arrays, timers and the log keep between calls. Each simulation has a context of its own, so that
/// several can live in one process. Code that runs outside any simulation shares one further context.
struct Context {
  /// It starts with the memory settings of the current context, and logs like it.
  Context();

  /// That of the innermost Scope of the calling thread.
  static Context& current();

  /// Makes a context the current one while it lives.
  class Scope {
   public:
    explicit Scope(Context& context);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Context* outer_;
  };

  std::shared_ptr<MemoryLedger> ledger;  ///< arrays hold it too, since they may outlive the context
  const int* cancelling_flag = nullptr;  ///< of a SpeculativeLaunch
  std::map<std::string, RegionAccount, std::less<>> regions;
  std::set<std::string> printed_warnings;
  bool is_silent = false;
  /// If set, it gets the lines of the log in place of the standard streams.
  std::function<void(const std::string& line, bool is_warning)> listener;

 private:
  explicit Context(std::shared_ptr<MemoryLedger> of_process) : ledger(std::move(of_process)) {}
};

}  // namespace sluice
