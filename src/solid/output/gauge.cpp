#include "solid/output/gauge.hpp"

namespace sluice::solid {
namespace {

using Kind = Quantity::Kind;

const Vectors& reactions_of(Readings& readings) {
  if (readings.reactions) return *readings.reactions;
  const Structure& structure = readings.solver.structure();
  Vectors &reactions = readings.reactions.emplace(structure.new_vectors("solid::reactions")),
          free = structure.new_vectors("solid::reactions");
  readings.solver.scheme().find_residual(reactions);
  set_sum(free, {{1, reactions}});
  structure.supports.project(free);
  set_sum(reactions, {{1, free}, {-1, reactions}});
  return reactions;
}

double measure_whole(Readings& readings, const Quantity& quantity) {
  const Structure& structure = readings.solver.structure();
  const bool has_internal = quantity.kind == Kind::Energy && (quantity.component & 1) != 0;
  const double internal = has_internal ? strain_energy(readings.solver.structure()) : 0;
  if (!structure.mass || (has_internal && quantity.component == 1)) return internal;
  Vectors momenta = structure.new_vectors("solid::momenta");
  structure.mass->add_product(1, structure.now.velocity, momenta);
  if (quantity.kind == Kind::Energy)
    return internal + inner_product(momenta, structure.now.velocity, structure.partition.own_count()) / 2;
  if (quantity.kind == Kind::AngularMomentum) {
    Vectors positions = structure.new_vectors("solid::moved_positions");
    set_sum(positions, {{1, structure.elements.positions()}, {1, structure.now.displacement}});
    return moment_of(momenta, positions, structure.partition.own_count())[quantity.component];
  }
  return total_of(momenta, structure.partition.own_count())[quantity.component];
}

}  // namespace

const DualBuffer& values_of(Readings& readings, const Quantity& quantity) {
  const Structure& structure = readings.solver.structure();
  switch (quantity.kind) {
    case Kind::Reaction: return reactions_of(readings);
    case Kind::ContactForce: return structure.contact.value().forces;
    case Kind::ContactPressure: return structure.contact.value().pressures;
    case Kind::Temperature: return *structure.elements.temperatures();
    case Kind::OfElements: return readings.element_results().at_nodes;
    default: return structure.now.*Motion::members()[static_cast<int>(quantity.kind)];
  }
}

double measure(Readings& readings, const Selection& selection, const Quantity& quantity) {
  return quantity.is_of_whole() ? measure_whole(readings, quantity)
                                : selection.reduce(values_of(readings, quantity), quantity.component);
}

}  // namespace sluice::solid
