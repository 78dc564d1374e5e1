#pragma once

#include "core/function/function.hpp"

namespace sluice {

/// The function of an initial field, at t = 0. A value that is not finite is an InputError at the place that names it.
class InitialValues {
 public:
  InitialValues(const Functions& functions, int number, Place place, int components = 3);
  Vec3d vector(const Vec3d& position) const;
  double scalar(const Vec3d& position) const;

 private:
  double checked(double value, const Vec3d& position) const;

  int number_;
  Place place_;
  FunctionAtTime function_;
};

}  // namespace sluice
