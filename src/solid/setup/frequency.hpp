#pragma once

// A bound on the highest frequency of an element with a lumped mass, after Flanagan & Belytschko (1984).

#include "solid/materials/material.hpp"
#include "solid/math/shapes.hpp"
#include "solid/setup/formulation.hpp"

namespace sluice::solid {

/// The frequency without damping that needs the same step of CentrDiff as one with this rate of damping.
SLUICE_INLINE double equivalent_frequency(double squared, double damping) {
  return std::sqrt(squared + damping * damping / 4) + damping / 2;
}

struct FrequencyBound {
  Formulation formulation;
  double lame = 0, shear = 0, density = 0;

  /// Most laws keep their moduli in the deformed state, up to a power of the volume. That of St Venant and Kirchhoff
  /// keeps them in the reference state, and so grows stiff as it is stretched.
  bool stiffens_with_stretch = false;
  double volume_exponent = 0;

  /// If it has summands, they may stiffen in any way, so that its tangent is looked at.
  Tissue tissue{};

  /// `moved` holds the positions of the deformed element, or is null for one at rest. Only the former needs the
  /// `directions` of its fibres.
  SLUICE_FUNCTION double squared(const Shapes& shapes, const Vec3d* positions, const Vec3d* moved,
                                 const Vec3d* directions = nullptr) const {
    double volumes[27]{};
    for (int point = 0; point < shapes.point_count; ++point) {
      const double weight =
          shapes.weight(point) * determinant(shapes.jacobian(point, positions, formulation.thickness));
      for (int a = 0; a < shapes.node_count; ++a)
        volumes[a] += weight * shapes.share(point, a, formulation.scales_diagonal);
    }
    Sym sum;
    double added_modulus = 0;
    for (int point = 0; point < shapes.point_count; ++point) {
      const Mat3 jacobian = shapes.jacobian(point, positions, formulation.thickness);
      Mat3 to_cell = inverse(jacobian);
      double weight = shapes.weight(point) * determinant(jacobian);
      if (moved != nullptr && stiffens_with_stretch) {
        weight *= stiffening_by_stretch(shapes.jacobian(point, moved, formulation.thickness) * to_cell);
      } else if (moved != nullptr && tissue.matrix.count > 0) {
        added_modulus = std::fmax(added_modulus, stiffening_by_tangent(shapes, point, positions, moved,
                                                                       directions + point * tissue.direction_count));
        to_cell = inverse(shapes.jacobian(point, moved, 0));
      } else if (moved != nullptr) {
        weight *= stiffening_by_volume(shapes, formulation.is_f_bar ? shapes.centre() : point, positions, moved);
        to_cell = inverse(shapes.jacobian(point, moved, formulation.thickness));
      }
      for (int a = 0; a < shapes.node_count; ++a) {
        const Vec3d gradient = shapes.slope(point, a) * to_cell;
        sum = sum + weight / std::abs(volumes[a]) * symmetric(outer(gradient, gradient));
      }
    }
    const Spectrum spectrum = spectrum_of(sum);
    const double largest = std::fmax(spectrum.values[0], std::fmax(spectrum.values[1], spectrum.values[2]));
    const double undamped =
        (std::fmax(lame, 0.0) * sum.trace() + (2 * shear + added_modulus + tissue.modulus_of_fibres()) * largest) /
        density;
    if (tissue.viscosity == 0) return undamped;
    const double equivalent = equivalent_frequency(undamped, tissue.viscosity * largest / density);
    return equivalent * equivalent;
  }

 private:
  /// With the largest stretch s, the material's part of the stiffness grows by s², and the stress adds 3/2 (s² − 1).
  static SLUICE_INLINE double stiffening_by_stretch(const Mat3& gradient) {
    const Mat3 metric = transposed(gradient) * gradient;
    double squared_stretch = 1;  // by Gershgorin's circles
    for (const auto& row : metric.m)
      squared_stretch = std::fmax(squared_stretch, std::abs(row[0]) + std::abs(row[1]) + std::abs(row[2]));
    return squared_stretch + 1.5 * (squared_stretch - 1);
  }

  /// How far the tangent in the deformed state is from that at rest, with the stress, which stiffens as in a string.
  SLUICE_FUNCTION double stiffening_by_tangent(const Shapes& shapes, int point, const Vec3d* positions,
                                               const Vec3d* moved, const Vec3d* directions) const {
    const auto gradient_at = [&](int own) {
      return shapes.jacobian(own, moved, 0) * inverse(shapes.jacobian(own, positions, 0));
    };
    Mat3 gradient = gradient_at(point);
    if (formulation.is_f_bar)
      gradient = std::cbrt(determinant(gradient_at(shapes.centre())) / determinant(gradient)) * gradient;
    Tangent tangent;
    const Sym strain = 0.5 * (symmetric(transposed(gradient) * gradient) - Sym::identity());
    const Sym stress = transformed(gradient, tissue.respond_suddenly({gradient, strain}, directions, &tangent).stress);
    double squares = 0;
    for (int k = 0; k < 6; ++k) {
      Sym rate;
      rate.v[k] = k < 3 ? 1 : std::sqrt(0.5);
      const Sym change = transformed(gradient, tangent * transformed(transposed(gradient), rate)) -
                         (lame * rate.trace() * Sym::identity() + 2 * shear * rate);
      squares += contract(change, change);
    }
    return std::sqrt(squares) + std::sqrt(contract(stress, stress));
  }

  SLUICE_INLINE double stiffening_by_volume(const Shapes& shapes, int point, const Vec3d* positions,
                                            const Vec3d* moved) const {
    const double volume = determinant(shapes.jacobian(point, moved, formulation.thickness)) /
                          determinant(shapes.jacobian(point, positions, formulation.thickness));
    return std::fmax(1.0, std::pow(volume, volume_exponent));
  }
};

FrequencyBound frequency_bound_of(const Material& material, const Formulation& formulation);

/// The largest of the bounds of those elements that have deformed enough to matter beside the mesh's frequency at rest,
/// or zero. All pointers are to the device.
double find_highest_frequency(const FrequencyBound& bound, const Shapes& shapes, int element_count, const int* nodes,
                              const Vec3d* positions, const Vec3d* displacements, const Vec3d* directions,
                              double at_rest);

}  // namespace sluice::solid
