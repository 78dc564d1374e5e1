#include "particle/models/peridynamics/parameters.hpp"

#include <algorithm>
#include <numbers>

namespace sluice::pd {
namespace {

/// Over Young's modulus and the volume of a particle. It is four times the energy density of a unit dilatation.
double moment_of(Dimension dimension) {
  return dimension == Dimension::Solid ? 12 : dimension == Dimension::PlaneStress ? 6 : 6.4;
}

/// The weight that gives a continuum of bonds this moment.
double weight_in_continuum(const Settings& settings) {
  const int d = settings.directions();
  const double lengths = (d == 3 ? 1 : 2.0 / 3) * std::numbers::pi * std::pow(settings.horizon, d + 1);
  return moment_of(settings.dimension) * std::pow(settings.spacing, 2 * d) / lengths;
}

/// Negative in 3D.
int flat_axis_of(const Input& input) {
  const Box& matter = input.particles.domain.matter;
  if (input.settings.directions() == 3) return -1;
  return std::ranges::min({2, 1, 0}, {}, [&](int axis) { return matter.size()[axis]; });
}

std::vector<Vec3d> bonds_of_lattice(double spacing, double longest, int flat_axis) {
  std::vector<Vec3d> bonds;
  const int most = static_cast<int>(longest / spacing), side = 2 * most + 1;
  for (int k = 0; k < side * side * side; ++k) {
    const Vec3d bond =
        spacing * convert<double>(Vec3<int>{k % side - most, k / side % side - most, k / side / side - most});
    if (norm(bond) > 0 && norm(bond) <= longest && (flat_axis < 0 || bond[flat_axis] == 0)) bonds.push_back(bond);
  }
  return bonds;
}

}  // namespace

Parameters::Parameters(const Input& input)
    : is_calibrated(!input.particles.numerics.follows_4c(Switch::bond_stiffness)),
      law{input.settings.horizon, input.settings.spacing, weight_in_continuum(input.settings)},
      longest_bond((is_calibrated ? 1 + 1e-9 : 1) * law.horizon),
      moment(moment_of(input.settings.dimension) * std::pow(law.spacing, input.settings.directions())),
      isotropic(Quartic::of_all_directions(flat_axis_of(input))),
      has_contact(input.settings.contact_stiffness.value_or(1) > 0),
      contact_damping(input.settings.contact_damping) {
  const Settings& settings = input.settings;
  const int flat_axis = flat_axis_of(input);
  const std::vector<Vec3d> bonds = bonds_of_lattice(law.spacing, longest_bond, flat_axis);
  const auto for_each_bond = [&](const auto& visit) {
    for (const Vec3d& bond : bonds) visit(unit_vector(bond), law.weight_at(norm(bond)) * norm(bond) / moment);
  };
  if (is_calibrated) of_lattice = fit_weighting(for_each_bond, isotropic, {});
  bonds_in_lattice = static_cast<int>(bonds.size());

  // The energy of all bonds through a unit of area, over Young's modulus and the square of their stretch.
  double crack_energy = 0;
  const double volume = std::pow(law.spacing, settings.directions());
  for (const Vec3d& bond : bonds) {
    const double weight = law.weight_at(norm(bond)) * of_lattice(Quartic::of_direction(unit_vector(bond)));
    stiffness_in_lattice_ += weight / norm(bond);
    crack_energy += std::max(bond[flat_axis == 0 ? 1 : 0], 0.0) / volume * weight * norm(bond) / 2;
  }

  const auto add = [&](const MaterialEntry& entry) {
    const auto [density, elasticity] = input.material_of(entry);
    const double young = elasticity.young;
    // With a quarter of the stiffness of a cell, contact needs hardly a shorter step than the bonds.
    const double usual_contact = young * volume / (4 * law.spacing * law.spacing);
    substances.push_back({.mass = density * std::pow(law.spacing, input.directions_of_cell),
                          .young = young,
                          .critical_stretch = elasticity.critical_stretch.value_or(
                              std::sqrt(elasticity.fracture_energy.value_or(HUGE_VAL) / (young * crack_energy))),
                          .contact_stiffness = std::max(settings.contact_stiffness.value_or(usual_contact), 0.0)});
    return static_cast<int>(substances.size()) - 1;
  };
  add(input.particles.material(Phase::pd));
  for (const ShapeSettings& shape : input.particles.shapes) {
    const bool has_own = shape.phase == Phase::pd && input.particles.has_own_material(shape);
    substance_of_shape.push_back(has_own ? add(input.particles.material(shape)) : 0);
  }

  constexpr double most_stretch = 0.25;
  const double stretch = std::ranges::max(substances, {}, &Substance::critical_stretch).critical_stretch;
  reach = (1 + 1e-6 + std::min(stretch, most_stretch)) * longest_bond + 2 * norm(input.particles.dynamic.perturbation);
  // A particle overlaps four others by 0.29 spacings in the middle of their square, or two by 0.5 in a row.
  deepest_overlap = input.particles.numerics.follows_4c(Switch::unstable_step) ? HUGE_VAL
                    : flat_axis < 0                                            ? 0.57 * law.spacing
                                                                               : 0.69 * law.spacing;

  const auto scaled = [&](const Vec3d& length) { return 1 / law.spacing * length; };
  for (const CrackLine& line : settings.crack_lines) {
    cracks.push_back({scaled(line.start), scaled(line.end - line.start), {}});
    places_of_cracks.push_back(line.origin.section);
  }
  for (const CrackPlane& plane : settings.crack_planes) {
    cracks.push_back({scaled(plane.corner), scaled(plane.first - plane.corner), scaled(plane.second - plane.corner)});
    places_of_cracks.push_back(plane.origin.section);
  }
}

std::vector<StepLimit> Parameters::step_limits() const {
  double of_bonds = HUGE_VAL, of_contact = HUGE_VAL;
  for (const Substance& own : substances) {
    // After Silling & Askari (2005). The factor leaves room for the stiffer bonds at edges.
    of_bonds = std::min(of_bonds, 0.8 * std::sqrt(2 * own.mass / (own.young * stiffness_in_lattice_)));
    if (!has_contact) continue;
    for (const Substance& other : substances) {
      const double stiffness = in_series(own.contact_stiffness, other.contact_stiffness);
      of_contact = std::min({of_contact, 0.3 * std::sqrt(own.mass / stiffness), 0.1 * own.mass / contact_damping});
    }
  }
  return {{"bonds", of_bonds}, {"contact", of_contact}};
}

}  // namespace sluice::pd
