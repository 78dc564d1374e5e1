#pragma once

// Von Mises plasticity by radial return.

#include "core/function/program.hpp"
#include "solid/materials/elastic_laws.hpp"

namespace sluice::solid {

/// For small strains, with linear isotropic and kinematic hardening.
struct SmallStrainPlasticity {
  struct History {
    double accumulated;
    Sym plastic_strain, back_stress;
  };

  StVenantKirchhoff elastic = StVenantKirchhoff();
  double yield = 0, isotropic = 0, kinematic = 0, tolerance = 0;
  double least_excess = 1e-8;  ///< 4C lets nothing flow below this stress, whatever the tolerance

  Elasticity stiffness() const { return elastic.stiffness(); }
  /// The work that a unit of plastic strain dissipates. What moves the back stress is stored.
  SLUICE_INLINE double flow_stress(double strain, double /*rate*/, double /*warming*/) const {
    return yield + isotropic * strain;
  }

  SLUICE_INLINE Response respond(const Deformation& deformation, History& history, Tangent* tangent) const {
    const double shear = elastic.shear, resistance = 3 * shear + isotropic + kinematic;
    const Sym relative = 2 * shear * deviator(deformation.strain - history.plastic_strain) - history.back_stress;
    const double size = std::sqrt(contract(relative, relative)), equivalent = std::sqrt(1.5) * size;
    const double excess = equivalent - (yield + isotropic * history.accumulated);
    if (excess > least_excess && excess >= tolerance) {
      const double flow = excess / resistance;
      const Sym direction = 1 / size * relative;
      history.accumulated += flow;
      history.plastic_strain = history.plastic_strain + std::sqrt(1.5) * flow * direction;
      history.back_stress = history.back_stress + std::sqrt(2.0 / 3) * kinematic * flow * direction;
      if (tangent != nullptr) {
        const double softening = 6 * shear * shear * flow / equivalent;
        tangent->add_sandwich(-softening, Sym::identity());
        tangent->add_outer(softening / 3, Sym::identity(), Sym::identity());
        tangent->add_outer(softening - 6 * shear * shear / resistance, direction, direction);
      }
    }
    return elastic.hooke(deformation.strain - history.plastic_strain, tangent);
  }
};

/// The yield stress over the accumulated plastic strain, with its slope.
struct Hardening {
  double yield = 0, linear = 0, saturation = 0, exponent = 0;
  const Instruction* function = nullptr;  ///< in place of those, in the memory of whoever evaluates it

  double yield_softening = 0, hardening_softening = 0;  ///< the shares that each degree takes away

  SLUICE_FUNCTION Jet at(double strain, double warming) const {
    constexpr double molten = 1e-3;
    const double of_yield = std::fmax(1 - yield_softening * warming, molten),
                 of_hardening = std::fmax(1 - hardening_softening * warming, molten);
    const Jet variable{strain, 1};
    if (const Instruction* next = function) return Jet{of_yield} * run_program(next, {}, {}, &variable);
    const double unsaturated = exponent != 0 ? std::exp(-exponent * strain) : 1;
    const double first = of_yield * yield, slope = of_hardening * linear, rise = of_hardening * saturation - first;
    return {first + slope * strain + rise * (1 - unsaturated), slope + rise * exponent * unsaturated};
  }
};

/// Newton's method from zero, for the root of `residual`, which gives value and slope. It stops as 4C does, whose
/// published values hold that truncation, or else at rounding. Returns false if it finds none.
template <class Residual>
SLUICE_INLINE bool find_flow(const Residual& residual, double tolerance, double trial_stress, double& flow,
                             double& slope) {
  flow = 0;
  for (int iteration = 0; iteration <= 50; ++iteration) {
    const Jet r = residual(flow);
    slope = r.first;
    if (std::abs(r.value) < tolerance || std::abs(r.value) < 4e-15 * trial_stress) return true;
    flow -= r.value / r.first;
  }
  return false;
}

/// Finite strains with Hencky's elasticity, and a viscosity after Perić (de Souza Neto, Perić & Owen 2008).
struct HenckyPlasticity {
  struct History {
    double accumulated;
    Sym inverse_plastic_metric;  ///< less the identity
  };

  Elasticity elasticity;
  Hardening hardening;
  double viscosity = 0, rate_exponent = 0, tolerance = 1e-8;

  Elasticity stiffness() const { return elasticity; }
  SLUICE_INLINE double flow_stress(double strain, double rate, double warming) const {
    return hardening.at(strain, warming).value * std::pow(1 + viscosity * rate, rate_exponent);
  }

  SLUICE_FUNCTION Response respond(const Deformation& deformation, History& history, Tangent* tangent) const {
    const double shear = elasticity.shear(), bulk = elasticity.bulk(),
                 log_volume = std::log(determinant(deformation.gradient));
    const Spectrum trial =
        spectrum_of(transformed(deformation.gradient, Sym::identity() + history.inverse_plastic_metric));
    const Mat3 axes = trial.vectors * transposed(inverse(deformation.gradient));
    Vec3d deviatoric;
    for (int i = 0; i < 3; ++i) deviatoric[i] = shear * (std::log(trial.values[i]) - 2 * log_volume / 3);
    const double equivalent = std::sqrt(1.5 * dot(deviatoric, deviatoric));
    const bool flows = equivalent > hardening.at(history.accumulated, deformation.warming).value;
    double flow = 0, slope = -3 * shear;
    Response response;
    if (flows) {
      const double per_flow = viscosity / deformation.time_step;
      const auto residual = [&](double x) {
        const Jet yield = hardening.at(history.accumulated + x, deformation.warming) *
                          (viscosity > 0 ? power({1 + per_flow * x, per_flow}, {rate_exponent}) : Jet{1});
        return Jet{equivalent - 3 * shear * x - yield.value, -3 * shear - yield.first};
      };
      response.has_converged = find_flow(residual, tolerance, equivalent, flow, slope);
    }
    const double relaxed = flows ? 3 * shear * flow / equivalent : 0;
    const Vec3d direction = (flows ? 1.5 / equivalent : 0) * deviatoric;
    const Vec3d kirchhoff = bulk * log_volume * Vec3d{1, 1, 1} + (1 - relaxed) * deviatoric;
    Sym metric;
    for (int i = 0; i < 3; ++i) {
      const Sym along = symmetric(outer(axes.row(i), axes.row(i)));
      response.stress = response.stress + kirchhoff[i] * along;
      if (flows) metric = metric + trial.values[i] * std::exp(-2 * flow * direction[i]) * along;
    }
    if (flows) history = {history.accumulated + flow, metric - Sym::identity()};
    response.energy =
        bulk / 2 * log_volume * log_volume + (1 - relaxed) * (1 - relaxed) * dot(deviatoric, deviatoric) / (4 * shear);
    if (tangent == nullptr) return response;
    const Mat3 ones = outer({1, 1, 1}, {1, 1, 1});
    const Mat3 moduli = bulk * ones + 2 * shear * (1 - relaxed) * (Mat3::identity() - 1.0 / 3 * ones) +
                        4 * shear * (relaxed / 3 + shear / slope) * outer(direction, direction);
    add_spectral_tangent(trial, axes, kirchhoff, moduli, *tangent);
    return response;
  }

  static SLUICE_FUNCTION void add_spectral_tangent(const Spectrum& trial, const Mat3& axes, const Vec3d& kirchhoff,
                                                   const Mat3& moduli, Tangent& tangent) {
    const auto pair = [&](int i, int j) { return symmetric(outer(axes.row(i), axes.row(j))); };
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j)
        tangent.add_outer(moduli.m[i][j] - (i == j ? 2 * kirchhoff[i] : 0), pair(i, i), pair(j, j));
      const int j = (i + 1) % 3;
      const double gap = trial.values[i] - trial.values[j];
      const double turning = std::abs(gap) > 1e-8
                                 ? (kirchhoff[i] * trial.values[j] - kirchhoff[j] * trial.values[i]) / gap
                                 : (moduli.m[i][i] - moduli.m[i][j]) / 2 - kirchhoff[i];
      tangent.add_outer(4 * turning, pair(i, j), pair(i, j));
    }
  }
};

/// Finite strains after Simo & Hughes (1998), chapter 9. It needs no eigenvalues, and so is the quicker one.
struct SimoPlasticity {
  struct History {
    double accumulated;
    Mat3 gradient;       ///< of the last step, less the identity
    Sym elastic_metric;  ///< the isochoric left one, less the identity
  };

  Elasticity elasticity;
  Hardening hardening;
  double tolerance = 1e-8;

  Elasticity stiffness() const { return elasticity; }
  SLUICE_INLINE double flow_stress(double strain, double /*rate*/, double warming) const {
    return hardening.at(strain, warming).value;
  }

  SLUICE_INLINE Response respond(const Deformation& deformation, History& history, Tangent* tangent) const {
    const double shear = elasticity.shear(), bulk = elasticity.bulk(), root = std::sqrt(2.0 / 3),
                 volume = determinant(deformation.gradient);
    const Mat3 increment = deformation.gradient * inverse(Mat3::identity() + history.gradient),
               back = inverse(deformation.gradient);
    const double stretch = std::cbrt(determinant(increment));
    const Sym trial = 1 / (stretch * stretch) * transformed(increment, Sym::identity() + history.elastic_metric);
    const Sym deviatoric = shear * deviator(trial);
    const double size = std::sqrt(contract(deviatoric, deviatoric)), mean_shear = shear * trial.trace() / 3;
    const Sym direction = (size > 0 ? 1 / size : 0) * deviatoric;
    double flow = 0, slope = 0;
    Response response;
    if (size > root * hardening.at(history.accumulated, deformation.warming).value) {
      const auto residual = [&](double x) {
        const Jet yield = hardening.at(history.accumulated + root * x, deformation.warming);
        return Jet{size - 2 * mean_shear * x - root * yield.value, -2 * mean_shear - 2 * yield.first / 3};
      };
      response.has_converged = find_flow(residual, tolerance, size, flow, slope);
    }
    history = {history.accumulated + root * flow, deformation.gradient - Mat3::identity(),
               trial - 2 * mean_shear * flow / shear * direction - Sym::identity()};
    response.stress = transformed(
        back, bulk / 2 * (volume * volume - 1) * Sym::identity() + deviatoric - 2 * mean_shear * flow * direction);
    // The return keeps the trace of the metric and lets its determinant drift, so the trace alone holds plastic work.
    const Sym metric = Sym::identity() + history.elastic_metric;
    response.energy = bulk / 2 * ((volume * volume - 1) / 2 - std::log(volume)) +
                      shear / 2 * (metric.trace() / std::cbrt(determinant(metric.full())) - 3);
    if (tangent == nullptr) return response;

    const Sym inverse_metric = transformed(back, Sym::identity()), pulled = transformed(back, direction);
    const double relaxed = flow != 0 ? 2 * mean_shear * flow / size : 0, kept = 1 - relaxed;
    tangent->add_outer(bulk * volume * volume - 2 * kept * mean_shear / 3, inverse_metric, inverse_metric);
    tangent->add_sandwich(2 * kept * mean_shear - bulk * (volume * volume - 1), inverse_metric);
    tangent->add_outer(-2 * kept * size / 3, pulled, inverse_metric);
    tangent->add_outer(-2 * kept * size / 3, inverse_metric, pulled);
    if (flow == 0) return response;
    const double softness = -2 * mean_shear / slope;
    tangent->add_outer(-2 * mean_shear * (softness - relaxed) - 4 * (1 - softness) * size * flow / 3, pulled, pulled);
    tangent->add_outer(-2 * size * (softness - relaxed), pulled,
                       transformed(back, deviator(symmetric(direction.full() * direction.full()))));
    return response;
  }
};

}  // namespace sluice::solid
