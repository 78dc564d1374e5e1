#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace sluice {

/// What the command line says about one simulation. docs/running.md explains each option.
struct RunOptions {
  std::filesystem::path prefix = "output/run";
  bool restarts_from_last = false;
  std::optional<int> restart_step{};
  std::optional<std::filesystem::path> restart_from{};
  std::optional<std::size_t> device_memory{};
  bool check_only = false;
  bool check_memory = false;
};

}  // namespace sluice
