#include "maxwell/stepping/poles.hpp"

#include "core/loops.hpp"

namespace sluice::maxwell {

Poles::Poles(const Plan& plan, const grid::Grid& grid, const Edges& edges)
    : courant_(plan.layout.courant), indexing_(grid.indexing()), states_("maxwell::poles::states", plan.real_bytes()) {
  std::size_t most = 0;
  for (const ShapeSettings& shape : plan.input.shapes) most = std::max(most, plan.input.medium(shape).poles.size());
  upload(edges_, edges.dispersive);
  upload(media_, edges.pole_steps);
  states_.resize((1 + 2 * most) * edges_.size());
}

void Poles::advance(const CoefficientView& coefficients, Fields& fields) {
  if (edges_.size() == 0) return;
  const DispersiveEdge* edges = edges_.read(MemorySpace::Device);
  const PoleSteps* media = media_.read(MemorySpace::Device);
  const grid::Reals states(states_, MemorySpace::Device);
  const auto field = fields.write();
  const grid::Indexing indexing = indexing_;
  const auto count = static_cast<long>(edges_.size());
  const double inverse_courant = 1 / courant_;
  for_each(
      "maxwell::poles::advance", edges_.indices(), KOKKOS_LAMBDA(int k) {
        const DispersiveEdge edge = edges[k];
        const PoleSteps& medium = media[edge.medium];
        const auto change_at_rest = [&](int pole) {
          return medium.poles[pole].coasting * states[(2 * pole + 2) * count + k] -
                 medium.poles[pole].restoring * states[(2 * pole + 1) * count + k];
        };
        double known = 0;
        for (int pole = 0; pole < medium.count; ++pole) known += change_at_rest(pole);
        const int index = indexing(edge.cell);
        const grid::Reals electric = field.of[edge.axis];
        electric.add(index, -coefficients.gain(edge.cell, edge.axis) * inverse_courant * edge.share * known);
        const double mean = (electric[index] + states[k]) / 2;
        states.set(k, electric[index]);
        for (int pole = 0; pole < medium.count; ++pole) {
          const double change = change_at_rest(pole) + medium.poles[pole].conductance * mean;
          const long rate = (2 * pole + 2) * count + k;
          states.add(rate - count, change);
          if (medium.poles[pole].coasting > 0) states.set(rate, 2 * change - states[rate]);
        }
      });
}

void Poles::add_to(DualArray<Permittivity>& permittivities, const EdgeBlock& block) const {
  const DispersiveEdge* edges = edges_.read(MemorySpace::Device);
  const PoleSteps* media = media_.read(MemorySpace::Device);
  Permittivity* sums = permittivities.write(MemorySpace::Device);
  for_each(
      "maxwell::poles::add_permittivity", edges_.indices(), KOKKOS_LAMBDA(int k) {
        const DispersiveEdge edge = edges[k];
        if (!block.cells.contains(edge.cell)) return;
        Permittivity& sum = sums[block(edge.cell, edge.axis)];
        sum.real += edge.share * media[edge.medium].real;
        sum.imaginary += edge.share * media[edge.medium].imaginary;
      });
}

void Poles::archive(Archive& archive) {
  const DispersiveEdge* edges = edges_.read();
  archive.listed(
      "polarisation", edges_.indices().end, [edges](int k) { return key_of(edges[k].cell, edges[k].axis); }, states_);
}

}  // namespace sluice::maxwell
