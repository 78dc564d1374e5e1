#include "core/input/hints.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/text.hpp"

namespace sluice::input {
namespace {

constexpr std::size_t longest_name = 100;

/// Letters that are left out, added, wrong, or swapped with the next.
std::size_t count_slips(const std::string& a, const std::string& b) {
  std::vector slips(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& least = slips[i][j] = std::max(i, j);
      if (i == 0 || j == 0) continue;
      least =
          std::min({slips[i - 1][j] + 1, slips[i][j - 1] + 1, slips[i - 1][j - 1] + (a[i - 1] != b[j - 1] ? 1 : 0)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        least = std::min(least, slips[i - 2][j - 2] + 1);
    }
  }
  return slips.back().back();
}

std::string bare_letters(std::string_view word) {
  std::string letters = lower_case(word.substr(0, longest_name));
  std::erase_if(letters, [](char letter) { return letter == '_' || letter == ' ' || letter == '*'; });
  return letters;
}

}  // namespace

std::optional<std::string> near_miss(std::string_view wrong, const std::vector<std::string>& names) {
  constexpr std::size_t shortest_part = 4, most_slips = 3;
  const std::string typed = bare_letters(wrong);
  const std::size_t allowed = std::min((typed.size() + 2) / 5, most_slips);
  std::optional<std::string> nearest;
  std::size_t fewest = SIZE_MAX;
  for (const std::string& name : names) {
    const std::string known = bare_letters(name);
    // Of the names that merely contain the word, the first is the most usual one.
    const std::size_t slips = std::min(count_slips(typed, known), allowed + 1);
    const bool is_part = typed.size() >= shortest_part && known.find(typed) != std::string::npos;
    if (name.empty() || slips >= fewest || (slips > allowed && !is_part)) continue;
    nearest = name;
    fewest = slips;
  }
  return nearest;
}

std::string suggestion(std::string_view wrong, const std::vector<std::string>& names) {
  const std::optional<std::string> meant = near_miss(wrong, names);
  return meant ? "; did you mean " + quote(*meant) + '?' : "";
}

std::string lacking(const std::string& what, const std::string& feature) {
  return text(quote(what), " is not supported: this version of sluice has no ", feature);
}

std::optional<std::string> missing_feature(std::string_view word) {
  // The words that users write for each, without their separators.
  constexpr std::array<std::pair<const char*, const char*>, 4> features{
      {{"turbulence model", "turbulen smagorinsky kepsilon komega"},
       {"beams", "beam3"},
       {"porous media", "porous porosity darcy"},
       {"cavitation", "cavitation"}}};
  const std::string typed = bare_letters(word);
  for (const auto& [feature, spellings] : features) {
    std::istringstream parts(spellings);
    for (std::string part; parts >> part;) {
      if (typed.find(part) != std::string::npos) return feature;
    }
  }
  return std::nullopt;
}

}  // namespace sluice::input
