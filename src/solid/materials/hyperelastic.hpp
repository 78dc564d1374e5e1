#pragma once

// An isotropic strain energy as a sum of summands, after Holzapfel (2000), chapter 6. Each is written as its energy
// alone, whose derivatives follow by themselves, and one kernel serves any combination.

#include "solid/materials/plastic_laws.hpp"

namespace sluice::solid {

/// Something for each invariant of C: the first two, the volume J, and the first two of the part that keeps the volume.
struct ByInvariant {
  Jet first, second, volume, isochoric_first, isochoric_second;
};

/// (exp(rate x) − 1) / rate, which is x for a rate of zero.
SLUICE_INLINE Jet growth(const Jet& x, double rate) {
  const double slope = std::exp(rate * x.value);
  return chain(x, rate != 0 ? std::expm1(rate * x.value) / rate : x.value, slope, rate * slope);
}

struct Summand {
  enum class Kind : std::uint8_t {
    NeoHooke,
    StVenantKirchhoff,
    LogarithmicNeoHooke,
    MooneyRivlin,
    PowerOfFirst,
    PowerOfSecond,
    IsochoricNeoHooke,
    IsochoricMooneyRivlin,
    Yeoh,
    IsochoricPowerOfFirst,
    IsochoricPowerOfSecond,
    Exponential,
    Ogden,
    SussmanBathe,
    VolumetricOgden,
    Penalty
  };

  Kind kind = Kind::NeoHooke;
  double a = 0, b = 0, c = 0;  ///< its keys, in the order of the manual; YOUNG and NUE for the first two

  /// Adds its terms, each of which depends on one invariant. Ogden's has none.
  SLUICE_FUNCTION void add_energy(const ByInvariant& x, ByInvariant& sum) const {
    const Jet first = x.first - Jet{3}, second = x.second - Jet{3}, swelling = x.volume - Jet{1},
              isochoric_first = x.isochoric_first - Jet{3}, isochoric_second = x.isochoric_second - Jet{3};
    const auto add = [](Jet& target, double factor, const Jet& term) { target = target + Jet{factor} * term; };
    const Elasticity hooke{a, b};
    switch (kind) {
      case Kind::NeoHooke:
        add(sum.first, hooke.shear() / 2, first);
        return add(sum.volume, hooke.shear(), falling_power(x.volume, 2 * b / (1 - 2 * b)));
      case Kind::StVenantKirchhoff:
        add(sum.first, hooke.lame() / 8 + hooke.shear() / 4, first * first);
        add(sum.first, hooke.shear(), first);
        return add(sum.second, -hooke.shear() / 2, second);
      case Kind::LogarithmicNeoHooke:
        add(sum.first, a / 2, first);
        return add(sum.volume, 1, (Jet{b / 2} * logarithm(x.volume) - Jet{a}) * logarithm(x.volume));
      case Kind::MooneyRivlin:
        add(sum.first, a, first);
        add(sum.second, b, second);
        add(sum.volume, -2 * a - 4 * b, logarithm(x.volume));
        return add(sum.volume, c, swelling * swelling);
      case Kind::PowerOfFirst: return add(sum.first, a, whole_power(first, b));
      case Kind::PowerOfSecond: return add(sum.second, a, whole_power(second, b));
      case Kind::IsochoricNeoHooke: return add(sum.isochoric_first, a / 2, isochoric_first);
      case Kind::IsochoricMooneyRivlin:
        add(sum.isochoric_first, a, isochoric_first);
        return add(sum.isochoric_second, b, isochoric_second);
      case Kind::Yeoh:
        return add(sum.isochoric_first, 1,
                   (Jet{a} + (Jet{b} + Jet{c} * isochoric_first) * isochoric_first) * isochoric_first);
      case Kind::IsochoricPowerOfFirst: return add(sum.isochoric_first, a, whole_power(isochoric_first, b));
      case Kind::IsochoricPowerOfSecond: return add(sum.isochoric_second, a, whole_power(isochoric_second, b));
      case Kind::Exponential: return add(sum.isochoric_first, a / 2, growth(whole_power(isochoric_first, c), b));
      case Kind::Ogden: return;
      case Kind::SussmanBathe: return add(sum.volume, a / 2, swelling * swelling);
      case Kind::VolumetricOgden:
        if (b == 0) return add(sum.volume, a / 2, logarithm(x.volume) * logarithm(x.volume));
        return add(sum.volume, a / b, logarithm(x.volume) + falling_power(x.volume, b));
      case Kind::Penalty: return add(sum.volume, a * b, falling_power(x.volume, b) - falling_power(x.volume, -b));
    }
  }

 private:
  /// (x^−n − 1) / n
  static SLUICE_INLINE Jet falling_power(const Jet& x, double n) { return growth(-logarithm(x), n); }

  /// The base may be negative.
  static SLUICE_INLINE Jet whole_power(const Jet& x, double n) {
    Jet product = x;
    for (int k = 1; k < n; ++k) product = product * x;
    return product;
  }
};

/// What all summands need of a deformation.
struct Strained {
  Sym metric, back;       ///< C and its inverse
  double volume, shrink;  ///< J, and the factor that takes it out of C

  SLUICE_INLINE explicit Strained(const Deformation& deformation)
      : metric(deformation.metric()),
        back(inverse(metric)),
        volume(std::sqrt(determinant(metric.full()))),
        shrink(1 / std::cbrt(volume * volume)) {}

  /// An invariant y of C, times the `scale` that is a power of det C.
  struct Invariant {
    double y;
    Sym slope;         ///< of y by C
    double of_second;  ///< its curvature is so many times that of the second invariant
    double power, scale;
  };

  /// Adds an energy that depends on one invariant.
  SLUICE_FUNCTION void add_term(const Jet& term, const Invariant& x, Response& response, Tangent* tangent) const {
    response.energy += term.value;
    if (term.is_constant()) return;
    const Sym whole_slope = x.scale * (x.slope + x.power * x.y * back), unit = Sym::identity();
    response.stress = response.stress + 2 * term.first * whole_slope;
    if (tangent == nullptr) return;
    const double factor = 4 * term.first * x.scale;
    tangent->add_outer(4 * term.second, whole_slope, whole_slope);
    tangent->add_outer(factor * x.of_second, unit, unit);
    tangent->add_sandwich(-factor * x.of_second, unit);
    if (x.power == 0) return;
    tangent->add_outer(factor * x.power, x.slope + x.power * x.y * back, back);
    tangent->add_outer(factor * x.power, back, x.slope);
    tangent->add_sandwich(-factor * x.power * x.y, back);
  }
};

SLUICE_FUNCTION void add_ogden(const Summand& ogden, const Sym& metric, double volume, Response& response,
                               Tangent* tangent) {
  const double shear = ogden.a, exponent = ogden.b;
  const Spectrum squares = spectrum_of(metric);
  const Mat3 deviatoric = Mat3::identity() - 1.0 / 3 * outer({1, 1, 1}, {1, 1, 1});
  Mat3 axes, diagonal;
  Vec3d stresses;
  for (int i = 0; i < 3; ++i) {
    const double stretch = std::sqrt(squares.values[i]), power = std::pow(stretch / std::cbrt(volume), exponent);
    response.energy += 2 * shear / (exponent * exponent) * (power - 1);
    stresses[i] = diagonal.m[i][i] = 2 * shear / exponent * power;
    for (int j = 0; j < 3; ++j) axes.m[i][j] = squares.vectors.m[i][j] / stretch;
  }
  const Vec3d kirchhoff = deviatoric * stresses;
  for (int i = 0; i < 3; ++i)
    response.stress = response.stress + kirchhoff[i] * symmetric(outer(axes.row(i), axes.row(i)));
  if (tangent != nullptr)
    HenckyPlasticity::add_spectral_tangent(squares, axes, kirchhoff, exponent * (deviatoric * diagonal * deviatoric),
                                           *tangent);
}

SLUICE_FUNCTION Response respond_to(const Summand* summands, int count, const Strained& state, Tangent* tangent) {
  const Sym unit = Sym::identity();
  const double first = state.metric.trace(), second = (first * first - contract(state.metric, state.metric)) / 2,
               shrink = state.shrink;
  const ByInvariant x{{first, 1}, {second, 1}, {state.volume, 1}, {shrink * first, 1}, {shrink * shrink * second, 1}};
  ByInvariant energy;
  Response response;
  for (int k = 0; k < count; ++k) {
    summands[k].add_energy(x, energy);
    if (summands[k].kind == Summand::Kind::Ogden) add_ogden(summands[k], state.metric, state.volume, response, tangent);
  }
  const Sym by_second = first * unit - state.metric;
  state.add_term(energy.first, {first, unit, 0, 0, 1}, response, tangent);
  state.add_term(energy.second, {second, by_second, 1, 0, 1}, response, tangent);
  state.add_term(energy.volume, {1, {}, 0, 0.5, state.volume}, response, tangent);
  state.add_term(energy.isochoric_first, {first, unit, 0, -1.0 / 3, shrink}, response, tangent);
  state.add_term(energy.isochoric_second, {second, by_second, 1, -2.0 / 3, shrink * shrink}, response, tangent);
  return response;
}

inline StVenantKirchhoff isotropic_law_of(const Tangent& tangent) {
  StVenantKirchhoff hooke;
  hooke.lame = tangent.rows[0].v[1];
  hooke.shear = (tangent.rows[0].v[0] - hooke.lame) / 2;
  return hooke;
}

struct Hyperelastic {
  using History = NoHistory;
  static constexpr int most_summands = 8;

  Summand summands[most_summands];
  int count = 0;

  StVenantKirchhoff at_rest() const {
    Tangent tangent;
    History none;
    respond({Mat3::identity(), {}}, none, &tangent);
    return isotropic_law_of(tangent);
  }
  Elasticity stiffness() const { return at_rest().stiffness(); }

  SLUICE_FUNCTION Response respond(const Deformation& deformation, History& /*none*/, Tangent* tangent) const {
    return respond_to(summands, count, Strained(deformation), tangent);
  }
};

}  // namespace sluice::solid
