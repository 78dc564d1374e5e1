#include "particle/models/fluid/species/equation.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "particle/models/fluid/species/settings.hpp"

namespace sluice::species {
namespace {

template <class Fail>
void read_side(std::string_view side, const std::vector<std::string>& names, std::array<double, most_species>& numbers,
               const Fail& fail) {
  if (trimmed(side).empty()) return;
  for (std::size_t begin = 0, end = 0; end < side.size(); begin = end + 1) {
    end = std::min(side.find('+', begin), side.size());
    const std::string_view term = trimmed(side.substr(begin, end - begin));
    const std::size_t digits = std::min(term.find_first_not_of("0123456789."), term.size());
    const std::optional<double> number = digits > 0 ? input::to_real(term.substr(0, digits)) : 1;
    const std::string_view name = trimmed(term.substr(digits));
    if (name.empty() || !std::ranges::all_of(name, is_in_name) || number.value_or(0) <= 0)
      fail(text("expected a species, with or without a number above 0 before it, but found '", term, "'"));
    const auto found = std::ranges::find_if(names, [&](const std::string& known) { return same_word(known, name); });
    if (found == names.end()) fail(text("unknown species '", name, "'", input::suggestion(name, names)));
    numbers.at(found - names.begin()) += *number;
  }
}

}  // namespace

Equation::Equation(std::string_view source, const std::vector<std::string>& names, const Place& place) {
  const auto fail = [&](const std::string& message) { throw InputError(place, text(message, " in '", source, "'")); };
  const std::size_t arrow = source.find("->");
  if (source.find('<') != std::string_view::npos) fail("write the way back as a reaction of its own, and only ->");
  if (arrow == std::string_view::npos || source.rfind("->") != arrow) fail("expected one ->");
  read_side(source.substr(0, arrow), names, reactants, fail);
  read_side(source.substr(arrow + 2), names, products, fail);
  if (reactants == decltype(reactants){} && products == reactants) fail("expected a species on at least one side");
}

}  // namespace sluice::species
