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
}

void survive_file_size_limit() { static_cast<void>(std::signal(SIGXFSZ, SIG_IGN)); }

int stop_signal() { return received; }

std::string signal_name(int number) { return number == SIGINT ? "SIGINT" : number == SIGTERM ? "SIGTERM" : "SIGUSR1"; }

}  // namespace sluice
