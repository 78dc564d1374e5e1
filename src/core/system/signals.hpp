#pragma once

#include <string>

namespace sluice {

/// From now on SIGINT, SIGTERM and SIGUSR1 only ask the run to stop.
void catch_stop_signals();

/// From now on a file over the size limit is an error of the write, which can be reported.
void survive_file_size_limit();

/// The number of the last such signal that this process got, or 0.
int stop_signal();

std::string signal_name(int number);

}  // namespace sluice
