#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "particle/models/fluid/species/settings.hpp"

namespace sluice::species {

/// The numbers before the species on both sides of a reaction, by species.
struct Equation {
  std::array<double, most_species> reactants{}, products{};

  /// From a text such as "A + 2 B -> 0.5 C". A mistake is an InputError at the place.
  Equation(std::string_view source, const std::vector<std::string>& names, const Place& place);
};

}  // namespace sluice::species
