// The conditions of a field of temperatures, on the device.
#pragma once

#include "core/function/function.hpp"
#include "solid/heat/conduction.hpp"

namespace sluice::solid::heat {

/// A Scaled whose function has been looked up.
struct Amount {
  double value = 0;
  const Function* function = nullptr;

  Amount() = default;
  Amount(const Scaled& scaled, const Functions& functions, const Place& place)
      : value(scaled.value), function(scaled.function > 0 ? &functions.get(scaled.function, 1, place) : nullptr) {}
};

/// The temperatures of some nodes.
struct Prescription {
  Amount amount;
  DualArray<int> nodes{"solid::heat::nodes"};

  void impose(double time, const Vectors& positions, Scalars& temperatures) const;
};

/// Heat that enters through patches of one shape: a given amount, or one in proportion to how much warmer the
/// surroundings are, or to the same of the fourth powers.
class Inflow {
 public:
  struct Law {
    enum class Kind : std::uint8_t { Given, Convection, Radiation };

    Kind kind;
    Amount amount, surroundings{};
    double absolute_zero = 0;
  };

  Inflow(const Law& own_law, int dimension, int width, const std::vector<int>& nodes, int own_count);

  /// Subtracts it from the outflows of the own nodes.
  void subtract(double time, const Vectors& positions, const Scalars& temperatures, Scalars& outflows);
  /// Adds the factor times the derivative of that by the temperatures, as of the last such call.
  void add_slopes(double factor, Matrix& matrix) const;

  Law law;

 private:
  int dimension_;
  ShapeTable shapes_;
  DualArray<Shapes::Row> shape_rows_{"solid::heat::shapes"};
  DualArray<int> nodes_{"solid::heat::nodes"};
  Incidence incidence_;
  DualArray<double> of_places_{"solid::heat::inflows"}, slopes_{"solid::heat::slopes"};
};

/// Collective. Over the first so many, with the same bits on any threads and ranks.
double total_of(const Scalars& values, int count);

}  // namespace sluice::solid::heat
