#pragma once

// What combines with what. Each feature declares what it cannot bear, and both the refusals of a run and the table in
// the manual follow from that.

#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace sluice {

struct Exclusion {
  std::string of;       ///< the name of a feature, or a trait that several have
  std::string reason;   ///< a clause that follows "since"
  bool applies = true;  ///< false if the present input avoids the conflict
};

/// Something that an input file can switch on.
struct Feature {
  std::string name;
  std::optional<Place> used_at{};  ///< nothing if the input does not use it
  std::vector<std::string> traits{};
  std::vector<Exclusion> exclusions{};

  /// Null if this feature has nothing against the other.
  const Exclusion* objection_to(const Feature& other) const;
};

/// For `Feature::used_at`.
inline std::optional<Place> used_if(bool is_used, const Place& place) {
  return is_used ? std::optional(place) : std::nullopt;
}

/// Adds a mistake for each pair of used features that do not combine.
void check_combination(const std::vector<Feature>& features, Mistakes& mistakes);

/// Why the feature cannot join those that are used, or nothing.
std::optional<std::string> obstacle_to(const Feature& feature, const std::vector<Feature>& features);

/// The table of all pairs with the reasons for its refusals, in Markdown.
std::string combination_table(const std::vector<Feature>& features);

}  // namespace sluice
