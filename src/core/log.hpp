#pragma once

#include <string>

namespace sluice::log {

/// A line on standard output.
void info(const std::string& message);

/// A line on standard error that begins with "warning:". The same message is printed only once in a simulation.
void warning(const std::string& message);

/// Each line of the message on standard error, beginning with "error:".
void error(const std::string& message);

/// Switches `info` and `warning` off, as on all ranks but the first.
void silence();

}  // namespace sluice::log
