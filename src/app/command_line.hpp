#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sluice {

struct CommandLine {
  std::filesystem::path input, prefix;
  bool restarts_from_last = false;
  std::optional<int> restart_step;
  std::optional<std::filesystem::path> restart_from, report;
  std::vector<std::string> assignments;
  int threads = 0;
  std::optional<std::size_t> device_memory;
  bool check_only = false;
  bool check_memory = false;

  /// Set if the user only asked for a text, such as the help.
  std::optional<std::string> answer;
};

/// Wrong usage is an InputError.
CommandLine parse_command_line(std::vector<std::string> arguments);

}  // namespace sluice
