#pragma once

#include <vector>

#include "particle/models/fluid/setup/parameters.hpp"
#include "particle/search/neighbourhood.hpp"

namespace sluice::sph {

/// What sweeps read of a neighbour, in the units of Parameters. The `w` of its position record is the specific volume.
template <class Real>
struct Records {
  Neighbourhood<Real> neighbourhood;
  DualArray<Quad<Real>> motion{"sph::records::motion"};  ///< velocity and pressure
  DualArray<Quad<Real>> drift{"sph::records::drift"};    ///< transport velocity minus velocity, if there is one
  DualArray<Quad<Real>> sizes{"sph::records::sizes"};    ///< a Size, if they are individual
  /// Among grains: what they add to the stratification of a DensityDiffusion.
  DualArray<Quad<Real>> strata{"sph::records::strata"};

  /// These three are for heat, interfaces and species, and are shared apart from the others.
  DualArray<Quad<Real>> matter{"sph::records::matter"};  ///< the old temperature, volume, density and radius
  /// The normal of a fluid or the true velocity of a solid, and the new temperature.
  DualArray<Quad<Real>> surface{"sph::records::surface"};
  /// 1 for a particle at the surface of what absorbs a beam. It is not shared.
  DualArray<std::uint8_t> is_outer{"sph::records::is_outer"};
  DualArray<Quad<Real>> amounts{"sph::records::amounts"};  ///< of three species at a time, and the volume

  std::vector<DualBuffer*> in_use(const Parameters& parameters) {
    std::vector<DualBuffer*> arrays{&neighbourhood.positions, &motion};
    if (parameters.settings().transport != Transport::None) arrays.push_back(&drift);
    if (parameters.has_individual_sizes()) arrays.push_back(&sizes);
    if (parameters.is_porous()) arrays.push_back(&strata);
    return arrays;
  }
};

template <class Real, class Number>
SLUICE_INLINE Quad<Real> make_record(const Vec3<Number>& xyz, double w) {
  return {static_cast<Real>(xyz.x), static_cast<Real>(xyz.y), static_cast<Real>(xyz.z), static_cast<Real>(w)};
}

}  // namespace sluice::sph
