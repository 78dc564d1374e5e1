#include "core/log.hpp"

#include <iostream>
#include <sstream>

#include "core/context.hpp"

namespace sluice::log {

void info(const std::string& message) {
  const Context& context = Context::current();
  if (context.is_silent) return;
  if (context.listener) return context.listener(message, false);
  std::cout << message << '\n' << std::flush;
}

void warning(const std::string& message) {
  Context& context = Context::current();
  if (context.is_silent || !context.printed_warnings.insert(message).second) return;
  if (context.listener) return context.listener(message, true);
  std::cerr << "warning: " + message + '\n';
}

void error(const std::string& message) {
  std::istringstream lines(message);
  for (std::string line; std::getline(lines, line);) std::cerr << "error: " + line + '\n';
}

void silence() { Context::current().is_silent = true; }

}  // namespace sluice::log
