#include "solid/structure/energy_watch.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice::solid {
namespace {

/// The part of the energy that a stable scheme keeps within what was supplied, even in modes that its step cannot
/// resolve.
double bounded_energy(const Energies& energies, const EnergyScales& scales, const DynamicSettings& dynamic) {
  // Central differences conserve the energy less a term in the accelerations, which is nearly all the strain energy of
  // a mode at the limit of stability. Beyond the limit, the kinetic energy grows too.
  if (dynamic.is_explicit()) return energies.kinetic + std::max(energies.strain - scales.of_accelerations, 0.0);
  // A scheme that damps such modes first overshoots in their velocity, but not in their displacement.
  return std::min(energies.kinetic, scales.of_last_move) + energies.strain;
}

}  // namespace

EnergyWatch::EnergyWatch(Structure& structure) : structure_(structure) {
  if (structure.dynamic.is_static()) return;
  // A continuation goes on from the surplus of its restart, since it may have other materials.
  const Energies energies = measure_energies(structure).first;
  initial_energy_ =
      energies.kinetic + energies.strain - energies.own_work - energies.coupled_work - structure.energy_surplus;
  for (const Block& block : structure.model.mesh.blocks) {
    const Elasticity elasticity = stiffness_of(*block.material.law);
    squared_wave_speed_ =
        std::max(squared_wave_speed_, (elasticity.bulk() + 4 * elasticity.shear() / 3) / block.material.density);
  }
}

std::optional<std::string> EnergyWatch::look() {
  // The allowed surplus, as a share of all the energy that was ever supplied. It covers the error of a coarse step, and
  // an instability soon outgrows any share.
  constexpr double tolerated_share = 0.5;
  // Some laws find their energy as a difference of terms of the size of their moduli.
  constexpr double rounding = 1e-13;
  // A load that sets in moves its node before it has done work. A consistent mass has modes of 1/8 of its diagonal.
  constexpr double lightest_mode = 8;

  if (structure_.dynamic.is_static() || structure_.model.has_inner_sources()) return std::nullopt;
  const auto [energies, scales] = measure_energies(structure_);
  const double energy = energies.kinetic + energies.strain;
  const double supplied = initial_energy_ + energies.own_work + energies.coupled_work;
  structure_.energy_surplus = energy - supplied;
  const double margin = tolerated_share * (std::max(initial_energy_, 0.0) + scales.peak_work) +
                        lightest_mode * scales.of_loads + rounding * scales.mass * squared_wave_speed_;
  if (std::isfinite(energy) && bounded_energy(energies, scales, structure_.dynamic) <= supplied + margin)
    return std::nullopt;
  if (!std::isfinite(energy + supplied))
    return "its energy has grown beyond the work done on it, and is no longer finite";
  return text(std::setprecision(3), "its energy has grown beyond the work done on it: it has ", energy,
              ", but began with ", initial_energy_, " and was given ", energies.own_work + energies.coupled_work);
}

}  // namespace sluice::solid
