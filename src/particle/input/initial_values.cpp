#include "particle/input/initial_values.hpp"

#include "core/text.hpp"

namespace sluice {

InitialValues::InitialValues(const Functions& functions, int number, Place place, int components)
    : number_(number), place_(std::move(place)), function_(functions.get(number, components, place_).at(0)) {}

double InitialValues::checked(double value, const Vec3d& position) const {
  if (!std::isfinite(value)) throw InputError(place_, text("FUNCT", number_, " is not finite at ", position));
  return value;
}

Vec3d InitialValues::vector(const Vec3d& position) const {
  const Vec3<Jet> value = function_.vector(position);
  return {checked(value.x.value, position), checked(value.y.value, position), checked(value.z.value, position)};
}

double InitialValues::scalar(const Vec3d& position) const {
  return checked(function_.scalar(position).value, position);
}

}  // namespace sluice
