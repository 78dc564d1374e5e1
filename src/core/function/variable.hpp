#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/function/expression.hpp"
#include "core/input/keys.hpp"

namespace sluice {

/// One `VARIABLE` entry of a function: a value that depends on time alone, over all times or over a range of them.
class VariablePiece {
 public:
  struct Settings {
    enum class Type : std::uint8_t { Expression, Multifunction, Linear, Fourier };

    std::optional<int> number;
    std::string name;
    Type type = Type::Expression;
    int point_count = 0;
    std::vector<double> times, time_range, values;
    std::vector<Expression> descriptions;
    double periodic_from = 0, periodic_until = -1;
    input::Origin origin;
  };

  explicit VariablePiece(Settings settings);

  /// Nothing if the time lies outside this piece.
  std::optional<Jet> at(double time) const;

  const Settings& settings() const { return settings_; }

 private:
  void prepare_times();
  Jet fourier(const Jet& time) const;

  Settings settings_;
  std::vector<std::vector<Instruction>> programs_;
};

void declare(input::Keys& keys, VariablePiece::Settings& settings);

}  // namespace sluice
