#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/catalogue.hpp"
#include "app/run_options.hpp"

namespace sluice {

struct CommandLine : RunOptions {
  std::filesystem::path input;
  std::optional<std::filesystem::path> report;
  std::vector<std::string> assignments;
  int threads = 0;

  /// Set if the user only asked for a text, such as the help.
  std::optional<std::string> answer;
};

/// Wrong usage is an InputError.
CommandLine parse_command_line(std::vector<std::string> arguments, const Catalogue& catalogue);

}  // namespace sluice
