#include "core/formats/table_units.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {
namespace {

struct Unit {
  std::vector<std::string_view> spellings;  ///< the usual one first
  std::string_view si_unit;
  double factor;
};

const Unit* find_unit(std::string_view spelling) {
  static const std::vector<Unit> units{{{"m", "metre", "meter", "metres", "meters"}, "m", 1},
                                       {{"km"}, "m", 1e3},
                                       {{"dm"}, "m", 0.1},
                                       {{"cm"}, "m", 0.01},
                                       {{"mm", "millimetres", "millimeters"}, "m", 1e-3},
                                       {{"um", "\xC2\xB5m", "\xCE\xBCm", "micron", "microns"}, "m", 1e-6},
                                       {{"nm"}, "m", 1e-9},
                                       {{"in", "inch", "inches"}, "m", 0.0254},
                                       {{"ft", "feet"}, "m", 0.3048},
                                       {{"s", "sec", "seconds"}, "s", 1},
                                       {{"ms"}, "s", 1e-3},
                                       {{"us", "\xC2\xB5s", "\xCE\xBCs"}, "s", 1e-6},
                                       {{"min", "minutes"}, "s", 60},
                                       {{"h", "hours"}, "s", 3600},
                                       {{"deg", "\xC2\xB0", "degree", "degrees"}, "", 0},
                                       {{"rad", "radians"}, "", 0}};
  const auto found = std::ranges::find_if(
      units, [&](const Unit& unit) { return std::ranges::find(unit.spellings, spelling) != unit.spellings.end(); });
  return found == units.end() ? nullptr : &*found;
}

}  // namespace

std::optional<std::string> unit_in(std::string_view ending) {
  const std::string lower = lower_case(trimmed(ending));
  std::string_view word = lower;
  const bool is_marked = word.find_first_of("([/") == 0 || word.starts_with("in ");
  word = trimmed(word.substr(word.starts_with("in ") ? 3 : 0), is_marked ? " ()[]/" : " _.");
  if (word.empty() || word == "-") return "";
  if (const Unit* unit = find_unit(word)) return std::string(unit->spellings.front());
  return is_marked ? std::optional(std::string(word)) : std::nullopt;
}

void check_unit(const Table& table, const std::vector<std::size_t>& columns, const std::string& si_unit,
                const input::Origin& origin, const std::string& scale_key) {
  std::string shared;
  for (const std::size_t column : columns) {
    const std::string& unit = table.units[column];
    if (unit.empty() || unit == shared) continue;
    if (!shared.empty()) {
      throw InputError({table.file, 0, ""},
                       text("one column is in ", quote(shared), " and another in ", quote(unit), "; use one unit"));
    }
    shared = unit;
  }
  if (shared.empty() || shared == si_unit || origin.has(scale_key)) return;
  const Unit* known = find_unit(shared);
  const std::string hint =
      known != nullptr && known->si_unit == si_unit ? text(known->factor, " for a case in ", si_unit, ", or ") : "";
  origin.fail(scale_key,
              text("is missing, and '", table.file, "' is in ", quote(shared),
                   "; give the factor to the units of the case: ", hint, "1 to take the numbers as they are"));
}

}  // namespace sluice
