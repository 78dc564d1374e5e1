#pragma once

#include "solid/structure/structure.hpp"

namespace sluice::solid {

/// Why a step failed, or nothing.
using Failure = std::optional<std::string>;

/// Advances a Structure in time. All of it is collective.
class Scheme {
 public:
  virtual ~Scheme() = default;

  /// The step of this number. One that fails has been taken back, if the scheme can do that.
  virtual Failure step(int number, double start, double size) = 0;

  /// At the own nodes, what is not balanced: on fixed components, the opposite of the force on the supports.
  virtual void find_residual(Vectors& residual) = 0;
};

}  // namespace sluice::solid
