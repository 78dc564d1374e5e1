#pragma once

#include <optional>
#include <variant>

#include "core/function/expression.hpp"
#include "particle/models/fluid/rheology/bingham.hpp"
#include "particle/models/fluid/rheology/carreau.hpp"
#include "particle/models/fluid/rheology/herschel_bulkley.hpp"
#include "particle/models/fluid/rheology/power_law.hpp"

namespace sluice::rheology {

using Law = std::variant<PowerLaw, Carreau, Bingham, HerschelBulkley>;

/// How the viscosity of a fluid varies: by a law, by an expression, or not at all.
struct Rheology {
  std::optional<Law> law;
  std::optional<Expression> expression;
  std::vector<Instruction> code;  ///< its variables are the shear rate, the temperature and the species
  double regularisation_time = 0;

  bool varies() const { return law || expression; }
  bool has_yield_stress() const;
  /// The key that gives it.
  std::string key() const;
  void compile(const std::vector<std::string>& species, bool has_temperature);
  /// These two are estimates on the host, in which an expression sees no species and sits at the origin.
  double viscosity_at_rate(double rate, double temperature) const;
  double rate_at_stress(double stress, double temperature) const;
};

/// Among the keys of a fluid, one of which is DYNAMIC_VISCOSITY.
void declare(input::Keys& keys, Rheology& rheology, const input::Origin& origin);

}  // namespace sluice::rheology
