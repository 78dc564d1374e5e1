#pragma once

#include <cstdint>

namespace sluice::solid {

/// The remedy for the locking of a HEX8.
enum class Technology : std::uint8_t { None, FBar, Enhanced };

struct Formulation {
  bool is_linear = false;
  Technology technology = Technology::None;
  double thickness = 0;          ///< of a membrane
  bool scales_diagonal = false;  ///< to lump its mass, where the sums of the rows would be negative at the corners
};

enum class StressKind : std::uint8_t { None, Piola, Cauchy };
enum class StrainKind : std::uint8_t { None, Green, Almansi, Logarithmic };

struct Measures {
  StressKind stress = StressKind::None;
  StrainKind strain = StrainKind::None;
};

/// Where the results at a point begin among its numbers.
enum Result : std::uint8_t { stress_result = 0, strain_result = 6, mises_result = 12, plastic_result, result_count };

}  // namespace sluice::solid
