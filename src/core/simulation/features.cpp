#include "core/simulation/features.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {
namespace {

std::string refusal(const Feature& feature, const Feature& other, const Exclusion& exclusion) {
  return text(feature.name, " cannot be combined with ", other.name, ", since ", exclusion.reason);
}

}  // namespace

const Exclusion* Feature::objection_to(const Feature& other) const {
  const auto found = std::ranges::find_if(exclusions, [&](const Exclusion& exclusion) {
    return exclusion.of == other.name || std::ranges::count(other.traits, exclusion.of) > 0;
  });
  return found != exclusions.end() && other.name != name ? &*found : nullptr;
}

void check_combination(const std::vector<Feature>& features, Mistakes& mistakes) {
  for (const Feature& feature : features) {
    if (!feature.used_at) continue;
    if (const std::optional<std::string> obstacle = obstacle_to(feature, features))
      mistakes.add({*feature.used_at, *obstacle});
  }
}

std::optional<std::string> obstacle_to(const Feature& feature, const std::vector<Feature>& features) {
  for (const Feature& other : features) {
    const Exclusion* exclusion = feature.objection_to(other);
    if (other.used_at && exclusion != nullptr && exclusion->applies) return refusal(feature, other, *exclusion);
  }
  return std::nullopt;
}

std::string combination_table(const std::vector<Feature>& features) {
  std::vector<std::vector<int>> notes(features.size(), std::vector<int>(features.size()));
  std::string reasons;
  int note_count = 0;
  for (std::size_t a = 0; a < features.size(); ++a) {
    for (const Exclusion& exclusion : features[a].exclusions) {
      std::vector<std::string> refused;
      for (std::size_t b = 0; b < features.size(); ++b) {
        if (features[a].objection_to(features[b]) != &exclusion || notes[a][b] != 0) continue;
        notes[a][b] = notes[b][a] = note_count + 1;
        refused.push_back(features[b].name);
      }
      if (refused.empty()) continue;
      reasons += text(++note_count, ". sluice does not combine **", features[a].name, "** with **",
                      joined(refused, "** or **"), "**, since ", exclusion.reason, ".\n");
    }
  }
  const auto letter = [](std::size_t k) { return static_cast<char>(k < 26 ? 'A' + k : 'a' + k - 26); };
  std::string table = "| |", rule = "|---|";
  for (std::size_t b = 0; b + 1 < features.size(); ++b) {
    table += text(' ', letter(b), " |");
    rule += ":-:|";
  }
  table += '\n' + rule + '\n';
  for (std::size_t a = 0; a < features.size(); ++a) {
    table += text("| **", letter(a), "** ", features[a].name, " |");
    for (std::size_t b = 0; b + 1 < features.size(); ++b)
      table += b >= a ? " |" : notes[a][b] == 0 ? " ✓ |" : text(" **", notes[a][b], "** |");
    table += '\n';
  }
  return table + '\n' + reasons;
}

}  // namespace sluice
