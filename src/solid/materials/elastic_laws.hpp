#pragma once

#include "solid/materials/response.hpp"

namespace sluice::solid {

struct StVenantKirchhoff {
  using History = NoHistory;

  double lame, shear;

  explicit StVenantKirchhoff(const Elasticity& elasticity = {}) : lame(elasticity.lame()), shear(elasticity.shear()) {}
  Elasticity stiffness() const {
    return {shear * (3 * lame + 2 * shear) / (lame + shear), lame / (2 * (lame + shear))};
  }

  SLUICE_INLINE Response hooke(const Sym& strain, Tangent* tangent) const {
    const Sym stress = lame * strain.trace() * Sym::identity() + 2 * shear * strain;
    if (tangent != nullptr) {
      tangent->add_outer(lame, Sym::identity(), Sym::identity());
      tangent->add_sandwich(2 * shear, Sym::identity());
    }
    return {stress, contract(stress, strain) / 2};
  }

  SLUICE_INLINE Response respond(const Deformation& deformation, History& /*none*/, Tangent* tangent) const {
    return hooke(deformation.strain, tangent);
  }
};

/// A sum of compressible neo-Hookean energies (Holzapfel 2000). It is the commonest rubber, and far quicker so than as
/// a Hyperelastic.
struct NeoHooke {
  using History = NoHistory;
  static constexpr int most_parts = 4;

  Elasticity parts[most_parts];
  int part_count = 0;

  Elasticity stiffness() const {
    StVenantKirchhoff sum;
    for (int k = 0; k < part_count; ++k) {
      sum.lame += parts[k].lame();
      sum.shear += parts[k].shear();
    }
    return sum.stiffness();
  }

  SLUICE_INLINE Response respond(const Deformation& deformation, History& /*none*/, Tangent* tangent) const {
    const Sym metric = deformation.metric(), inverse_metric = inverse(metric);
    const double logarithm = std::log(determinant(metric.full()));
    Response response;
    for (int k = 0; k < part_count; ++k) {
      const double shear = parts[k].shear(), beta = parts[k].poisson / (1 - 2 * parts[k].poisson);
      const double power = std::exp(-beta * logarithm);
      response.stress = response.stress + shear * (Sym::identity() - power * inverse_metric);
      response.energy +=
          shear / 2 * (metric.trace() - 3 + (beta != 0 ? std::expm1(-beta * logarithm) / beta : -logarithm));
      if (tangent == nullptr) continue;
      tangent->add_outer(2 * shear * power * beta, inverse_metric, inverse_metric);
      tangent->add_sandwich(2 * shear * power, inverse_metric);
    }
    return response;
  }
};

/// Incompressible and in plane stress. The deformation already has the thickness that keeps the volume.
struct NeoHookeMembrane {
  using History = NoHistory;

  double shear = 0;

  /// That of a volume which is as stiff in the plane.
  Elasticity stiffness() const { return {8 * shear / 3, 1.0 / 3}; }

  SLUICE_INLINE Response respond(const Deformation& deformation, History& /*none*/, Tangent* tangent) const {
    const Sym metric = deformation.metric(), across = symmetric(outer(deformation.normal, deformation.normal));
    const double thinning = contract(metric, across);
    const Sym inverse_in_plane = inverse(metric) - 1 / thinning * across;
    if (tangent != nullptr) {
      tangent->add_outer(2 * shear * thinning, inverse_in_plane, inverse_in_plane);
      tangent->add_sandwich(2 * shear * thinning, inverse_in_plane);
    }
    return {shear * (Sym::identity() - across - thinning * inverse_in_plane), shear / 2 * (metric.trace() - 3)};
  }
};

}  // namespace sluice::solid
