#pragma once

#include <optional>
#include <vector>

#include "core/input/keys.hpp"
#include "particle/engine/scene.hpp"

namespace sluice {

/// An entry of RESULT DESCRIPTION.
struct ResultCheck {
  enum class Subject : std::uint8_t { Particle, Body, Wall };

  Subject subject = Subject::Particle;
  int identifier = 0;  ///< of a particle, a body or a node
  std::optional<Phase> phase;
  std::size_t entry = 0;  ///< its position in the list
  bool is_special = false;
  std::string quantity;
  double expected = 0, tolerance = 0;
  std::string label;
  input::Origin origin;

  /// For messages.
  std::string subject_name() const;
};

/// The kinds of check of particles, for one entry of that list. Reading it appends to `checks`.
void declare_checks(input::Keys& keys, std::deque<ResultCheck>& checks, std::size_t entry);

/// Collective. The value that each check asks for; nothing where its subject or that quantity does not exist.
std::vector<std::optional<double>> find_results(const Scene& scene, const std::deque<ResultCheck>& checks);

}  // namespace sluice
