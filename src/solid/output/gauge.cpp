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

Summary summarise_results(const ElementResults& results, int component, const DualArray<int>& nodes, double centre) {
  Summary own{0, HUGE_VAL, -HUGE_VAL, 0};
  const double* values = results.at_nodes.read();
  for (const long node : std::span(nodes.read(), nodes.size())) {
    const double value = values[node * result_count + component];
    own = {own.sum + value, std::min(own.least, value), std::max(own.most, value),
           own.squares + (value - centre) * (value - centre)};
  }
  return {mpi::combined(own.sum, mpi::Combine::Sum), mpi::combined(own.least, mpi::Combine::Min),
          mpi::combined(own.most, mpi::Combine::Max), mpi::combined(own.squares, mpi::Combine::Sum)};
}

}  // namespace

Gauge::Gauge(const Structure& structure, const Address& address, const std::vector<Quantity>& quantities,
             const input::Origin& origin)
    : operation_(address.operation), quantities_(quantities) {
  const std::vector<int> nodes = structure.model.nodes_at(address, quantities, origin);
  total_count_ = mpi::combined<std::uint64_t>(nodes.size(), mpi::Combine::Sum);
  own_nodes_.assign(structure.partition.choose(nodes, 1));
}

std::vector<std::optional<double>> Gauge::measure(Readings& readings) const {
  std::vector<std::optional<double>> values;
  for (const Quantity& quantity : quantities_)
    values.emplace_back(quantity.is_of_whole() ? measure_whole(readings, quantity) : measure(readings, quantity));
  return values;
}

double Gauge::measure(Readings& readings, const Quantity& quantity) const {
  const Motion& now = readings.solver.structure().now;
  const auto vectors = [&]() -> const Vectors& {
    return quantity.kind == Kind::Reaction       ? reactions_of(readings)
           : quantity.kind == Kind::Displacement ? now.displacement
           : quantity.kind == Kind::Velocity     ? now.velocity
                                                 : now.acceleration;
  };
  const auto summarise_about = [&](double centre) {
    return quantity.kind == Kind::OfElements
               ? summarise_results(readings.element_results(), quantity.component, own_nodes_, centre)
               : summarise(vectors(), quantity.component, own_nodes_, centre);
  };
  const Summary all = summarise_about(0);
  const auto count = static_cast<double>(total_count_);
  if (operation_ == Address::Operation::Variance) return summarise_about(all.sum / count).squares / count;
  return std::array{all.sum, all.sum / count, all.least, all.most}[static_cast<std::size_t>(operation_)];
}

}  // namespace sluice::solid
