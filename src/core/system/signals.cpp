#include "core/system/signals.hpp"

#include <atomic>
#include <csignal>

namespace sluice {
namespace {

std::atomic<int> received{0};

}  // namespace

void catch_stop_signals() {
  struct sigaction action{};
  action.sa_handler = [](int number) { received = number; };
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGUSR1}) sigaction(number, &action, nullptr);
  // A file over the size limit is then an error of the write, which can be reported.
  action.sa_handler = SIG_IGN;
  sigaction(SIGXFSZ, &action, nullptr);
}

int stop_signal() { return received; }

std::string signal_name(int number) { return number == SIGINT ? "SIGINT" : number == SIGTERM ? "SIGTERM" : "SIGUSR1"; }

}  // namespace sluice
