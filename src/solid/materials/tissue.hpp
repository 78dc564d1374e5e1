// Soft tissue: an isotropic matrix with fibres (Holzapfel, Gasser & Ogden 2000), active stress and viscosity.
#pragma once

#include "solid/materials/hyperelastic.hpp"

namespace sluice::solid {

/// The tensor A of one or two of a point's directions, whose invariant is A : C.
struct StructuralTensor {
  int first = 0, second = 0;
  double dispersion = 0;

  SLUICE_INLINE Sym at(const Vec3d* directions) const {
    return dispersion * Sym::identity() +
           (1 - 3 * dispersion) * symmetric(outer(directions[first], directions[second]));
  }
};

/// The energy k₁/(2 k₂) (exp(k₂ x²) − 1) of the rise x of an invariant, with other constants where that is negative.
struct FibreEnergy {
  StructuralTensor tensor{};
  double modulus = 0, stiffening = 0, compressed_modulus = 0, compressed_stiffening = 0;
  bool is_isochoric = false;
  bool is_compressed_below_one = false;  ///< as in 4C, even if the invariant is not 1 at rest

  SLUICE_FUNCTION void add(const Strained& state, const Vec3d* directions, Response& response, Tangent* tangent) const {
    constexpr double rounding = 1e-14;
    const Sym slope = tensor.at(directions);
    const double invariant = contract(slope, state.metric), scale = is_isochoric ? state.shrink : 1;
    const double value = scale * invariant, at_rest = slope.trace();
    const bool is_compressed = value < (is_compressed_below_one ? 1 : at_rest) - rounding;
    const Jet rise{value - at_rest, 1};
    const Jet energy = Jet{(is_compressed ? compressed_modulus : modulus) / 2} *
                       growth(rise * rise, is_compressed ? compressed_stiffening : stiffening);
    state.add_term(energy, {invariant, slope, 0, is_isochoric ? -1.0 / 3 : 0, scale}, response, tangent);
  }
};

/// A tension along fibres that rises and decays with an activation (Bestel, Clément & Sorine 2001).
struct ActiveStress {
  StructuralTensor tensor{};
  double strength = 0, first_tension = 0, least_rate = 0, most_rate = 0;
  bool depends_on_stretch = false;
  double shortest = 1, longest = 1;

  /// Returns the new tension.
  SLUICE_FUNCTION double add(const Deformation& deformation, const Vec3d* directions, double activation, double tension,
                             Response& response, Tangent* tangent) const {
    const Sym along = tensor.at(directions);
    const double rate = deformation.time_step * (least_rate + (most_rate - least_rate) * activation);
    double overlap = 1, by_invariant = 0;
    if (depends_on_stretch) {
      const double stretch = std::sqrt(contract(along, deformation.metric())), width = longest - shortest;
      overlap = std::fmax(4 * (stretch - shortest) * (longest - stretch) / (width * width), 0.0);
      by_invariant = overlap > 0 ? 2 * (shortest + longest - 2 * stretch) / (width * width * stretch) : 0;
    }
    const double gain = strength * std::fmax(rate, 0.0) / (1 + std::abs(rate));
    tension = tension / (1 + std::abs(rate)) + gain * overlap;
    response.stress = response.stress + tension * along;
    if (tangent != nullptr) tangent->add_outer(2 * gain * by_invariant, along, along);
    return tension;
  }
};

/// A spring and a dashpot in series.
struct MaxwellBranch {
  Summand spring{};
  double relaxation_time = 1;
  double theta = 0;  ///< of the one-step rule, or 0 for the exponential one

  static constexpr int history_size = 12;  ///< the stress of the spring alone, and that of the branch

  SLUICE_FUNCTION void add(const Strained& state, double time_step, const Sym* before, Sym* after, Response& response,
                           Tangent* tangent) const {
    const double steps = time_step / relaxation_time;
    const double gain = theta > 0 ? 1 / (1 + theta * steps) : std::exp(-steps / 2);
    const double kept = theta > 0 ? (1 - (1 - theta) * steps) * gain : gain * gain;
    Tangent own;
    const Sym elastic = respond_to(&spring, 1, state, tangent != nullptr ? &own : nullptr).stress;
    const Sym stress = kept * before[1] + gain * (elastic - before[0]);
    response.stress = response.stress + stress;
    for (int k = 0; k < 6 && tangent != nullptr; ++k) tangent->rows[k] = tangent->rows[k] + gain * own.rows[k];
    if (after == nullptr) return;
    after[0] = elastic;
    after[1] = stress;
  }
};

/// What a Tissue has at a point in place of a history of fixed size.
struct TissuePoint {
  const Vec3d* directions;
  const double* activations;
  const double* before;
  double* after;  ///< null if the history is not to advance
};

struct Tissue {
  using History = NoHistory;
  static constexpr int most_fibres = 6, most_active = 3, most_branches = 12;

  Hyperelastic matrix{};
  FibreEnergy fibres[most_fibres]{};
  ActiveStress active[most_active]{};
  MaxwellBranch branches[most_branches]{};
  int fibre_count = 0, active_count = 0, branch_count = 0, direction_count = 0;
  double viscosity = 0;  ///< of a dashpot in parallel

  SLUICE_INLINE int history_size() const {
    return active_count + MaxwellBranch::history_size * branch_count + (viscosity > 0 ? 6 : 0);
  }
  /// Under a sudden load, without the fibres.
  Elasticity stiffness() const {
    Tangent tangent;
    Tissue isotropic = *this;
    isotropic.fibre_count = 0;
    isotropic.respond_suddenly({Mat3::identity(), {}}, nullptr, &tangent);
    return isotropic_law_of(tangent).stiffness();
  }
  /// The most that fibres add to a modulus at rest, and their tension to it at any time.
  SLUICE_INLINE double modulus_of_fibres() const {
    double sum = 0;
    for (int k = 0; k < fibre_count; ++k) sum += 4 * std::fmax(fibres[k].modulus, fibres[k].compressed_modulus);
    for (int k = 0; k < active_count; ++k) sum += std::fmax(std::abs(active[k].strength), active[k].first_tension);
    return sum;
  }

  /// The elastic part, with dashpots that have no time to move.
  SLUICE_FUNCTION Response respond_suddenly(const Deformation& deformation, const Vec3d* directions,
                                            Tangent* tangent) const {
    const Strained state(deformation);
    Response response = respond_elastically(state, directions, tangent);
    for (int k = 0; k < branch_count; ++k)
      response.stress = response.stress + respond_to(&branches[k].spring, 1, state, tangent).stress;
    return response;
  }

  SLUICE_FUNCTION Response respond(const Deformation& deformation, const TissuePoint& point, Tangent* tangent) const {
    const Strained state(deformation);
    Response response = respond_elastically(state, point.directions, tangent);
    for (int k = 0; k < active_count; ++k) {
      const double tension = active[k].add(deformation, point.directions, point.activations[k],
                                           active[k].first_tension + point.before[k], response, tangent);
      if (point.after != nullptr) point.after[k] = tension - active[k].first_tension;
    }
    const Sym* before = reinterpret_cast<const Sym*>(point.before + active_count);
    Sym* after = point.after != nullptr ? reinterpret_cast<Sym*>(point.after + active_count) : nullptr;
    for (int k = 0; k < branch_count; ++k, before += 2) {
      branches[k].add(state, deformation.time_step, before, after, response, tangent);
      if (after != nullptr) after += 2;
    }
    if (viscosity > 0) {
      response.stress = response.stress + viscosity / deformation.time_step * (deformation.strain - *before);
      if (tangent != nullptr) tangent->add_sandwich(viscosity / deformation.time_step, Sym::identity());
      if (after != nullptr) *after = deformation.strain;
    }
    return response;
  }

 private:
  SLUICE_FUNCTION Response respond_elastically(const Strained& state, const Vec3d* directions, Tangent* tangent) const {
    Response response = respond_to(matrix.summands, matrix.count, state, tangent);
    for (int k = 0; k < fibre_count; ++k) fibres[k].add(state, directions, response, tangent);
    return response;
  }
};

}  // namespace sluice::solid
