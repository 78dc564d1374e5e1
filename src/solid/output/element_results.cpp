#include "solid/output/element_results.hpp"

namespace sluice::solid {

ElementResults::ElementResults(Structure& structure)
    : at_nodes("solid::results", structure.partition.count(), result_count) {
  double* sums = at_nodes.write();
  std::vector<int> counts(structure.partition.count());
  for (LocalBlock& own : structure.elements.blocks()) {
    const std::vector<double> values = structure.elements.find_results(
        own, structure.now.displacement, structure.step_size, structure.model.input.measures);
    const std::vector<std::vector<double>> factors = extrapolation_to_nodes(
        own.block.reference(), structure.model.input.numerics.follows_4c(Switch::pyramid_stress));
    const long points = std::ssize(factors.front()), width = own.block.width();
    std::vector<double>& means = of_elements.emplace_back(static_cast<long>(own.size()) * result_count);
    for (int element = 0; element < own.size(); ++element) {
      const int* nodes = &own.host_nodes[element * width];
      for (long a = 0; a < width; ++a) ++counts[nodes[a]];
      for (long point = 0; point < points; ++point) {
        const double* at_point = &values[(element * points + point) * result_count];
        for (long k = 0; k < result_count; ++k) {
          means[element * long{result_count} + k] += at_point[k] / static_cast<double>(points);
          for (long a = 0; a < width; ++a) sums[nodes[a] * long{result_count} + k] += factors[a][point] * at_point[k];
        }
      }
    }
  }
  for (long node = 0; node < std::ssize(counts); ++node) {
    double* own = sums + node * result_count;
    for (int k = 0; k < result_count; ++k) own[k] /= counts[node];
    for (const Result result : {mises_result, plastic_result}) own[result] = std::max(own[result], 0.0);
  }
  structure.partition.share(at_nodes);
}

}  // namespace sluice::solid
