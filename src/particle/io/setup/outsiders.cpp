#include "particle/io/setup/outsiders.hpp"

#include "core/text.hpp"
#include "particle/geometry/geometry.hpp"

namespace sluice {

Outsiders::Outsiders(const ParticleInput& input, double reach)
    : input_(input), reach_(reach), keeps_some_(part_number_of(input.shapes.size())) {}

void Outsiders::admit(const ParticleSeed& seed) {
  if (seed.phase != Phase::boundary) matter_.include(seed.position);
  keeps_some_[seed.part] = true;
}

void Outsiders::drop(const ParticleSeed& seed) {
  ++dropped_;
  const DomainSettings& domain = input_.domain;
  const ShapeSettings* shape = input_.shape_of(seed);
  // A wall may overhang a periodic side, where it goes on anyway, and the open side of a tank.
  for (int face = 0; face < 6 && seed.phase == Phase::boundary; ++face) {
    const int axis = face / 2;
    const bool is_beyond =
        face % 2 == 0 ? seed.position[axis] < domain.lower[axis] : seed.position[axis] >= domain.upper[axis];
    if (is_beyond && shape != nullptr &&
        (shape->is_open[face] || (domain.periodic[axis] != 0 && shape->kind != ShapeKind::Sphere)))
      return;
  }
  Loss& loss = losses_[{seed.part, seed.phase}];
  ++loss.count;
  loss.bounds.include(seed.position);
}

void Outsiders::judge() const {
  const bool is_strict = reach_ > 0 && !input_.numerics.follows_4c(Switch::particles_outside);
  for (const auto& [owner, loss] : losses_) {
    const auto [part, phase] = owner;
    const ShapeSettings* shape = part > 0 ? &input_.shapes[part - part_number_of(0)] : nullptr;
    const bool matters = phase != Phase::boundary || shape == nullptr || !shape->is_obstacle() || !keeps_some_[part] ||
                         loss.bounds.overlaps(matter_.widened(reach_));
    if (!is_strict || !matters) continue;
    input_.domain.origin.fail(
        "DOMAINBOUNDINGBOX",
        text(loss.count, " particles of ", shape != nullptr ? shape->label() : name_of(phase) + " in PARTICLES",
             " lie outside, between ", loss.bounds.lower, " and ", loss.bounds.upper,
             ", and would be lost; enlarge the box, or cut them off with WITHIN"));
  }
  if (dropped_ > 0)
    input_.domain.origin.warn("DOMAINBOUNDINGBOX", text(dropped_, " particles lie outside and are dropped"));
}

}  // namespace sluice
