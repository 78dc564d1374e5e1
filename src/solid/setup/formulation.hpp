#pragma once

#include <cstdint>

namespace sluice::solid {

struct Formulation {
  bool is_linear = false;
  // The remedies for locking.
  bool is_f_bar = false, assumes_strains = false;
  int enhanced_modes = 0;
  bool has_shear_of_4c = false;  ///< in a wedge that assumes its strains
  double thickness = 0;          ///< of a membrane
  bool scales_diagonal = false;  ///< to lump its mass, where the sums of the rows would be negative at the corners

  bool is_mixed() const { return assumes_strains || enhanced_modes > 0; }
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
