#include "solid/data/incidence.hpp"

#include "core/loops.hpp"
#include "core/memory/views.hpp"

namespace sluice::solid {

Incidence::Incidence(const std::vector<int>& nodes_of_cells, int own_count) {
  std::vector<int> next(own_count), nodes, starts{0};
  for (const int node : nodes_of_cells) {
    if (node < own_count) ++next[node];
  }
  for (int node = 0; node < own_count; ++node) {
    if (next[node] == 0) continue;
    nodes.push_back(node);
    starts.push_back(starts.back() + std::exchange(next[node], starts.back()));
  }
  std::vector<int> places(starts.back());
  for (int place = 0; place < static_cast<int>(nodes_of_cells.size()); ++place) {
    if (nodes_of_cells[place] < own_count) places[next[nodes_of_cells[place]]++] = place;
  }
  upload(nodes_, nodes);
  upload(starts_, starts);
  upload(places_, places);
}

void Incidence::gather(const Vectors& by_place, const Vec3d& factors, bool adds, Vectors& target) const {
  const Rows own = rows();
  const auto force = read(by_place);
  const auto total = write(target);
  const Vec3d scale = factors;
  for_each(
      "solid::gather", own.rows, KOKKOS_LAMBDA(int row) {
        Vec3d sum;
        for (int k = own.starts[row]; k < own.starts[row + 1]; ++k) sum += force(own.places[k]);
        sum = {scale.x * sum.x, scale.y * sum.y, scale.z * sum.z};
        total(own.nodes[row]) = adds ? total(own.nodes[row]) + sum : sum;
      });
}

void Incidence::add_sums(const DualArray<double>& by_place, double factor, double* target) const {
  const Rows own = rows();
  const auto value = read(by_place);
  for_each(
      "solid::gather", own.rows, KOKKOS_LAMBDA(int row) {
        for (int k = own.starts[row]; k < own.starts[row + 1]; ++k)
          target[own.nodes[row]] += factor * value(own.places[k]);
      });
}

}  // namespace sluice::solid
