#include "core/log.hpp"

#include <iostream>
#include <set>
#include <sstream>

namespace sluice::log {
namespace {
bool silent = false;
}

void info(const std::string& message) {
  if (!silent) std::cout << message << '\n' << std::flush;
}

void warning(const std::string& message) {
  static std::set<std::string> printed;
  if (!silent && printed.insert(message).second) std::cerr << "warning: " + message + '\n';
}

void error(const std::string& message) {
  std::istringstream lines(message);
  for (std::string line; std::getline(lines, line);) std::cerr << "error: " + line + '\n';
}

void silence() { silent = true; }

}  // namespace sluice::log
