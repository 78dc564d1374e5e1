#include "solvers/vectors.hpp"

#include "core/parallel/reproducible_sums.hpp"
#include "core/random.hpp"

namespace sluice::solvers {
namespace {

int width_of(const DualBuffer& vector) { return static_cast<int>(vector.item_bytes() / sizeof(double)); }
const double* reading(const DualBuffer& vector) {
  return static_cast<const double*>(vector.read_bytes(MemorySpace::Device));
}
double* writing(DualBuffer& vector) { return static_cast<double*>(vector.write_bytes(MemorySpace::Device)); }

}  // namespace

void update(const NodeHalo& halo, DualBuffer& target, double kept, double factor, const DualBuffer& source) {
  const double* x = reading(source);
  double* y = writing(target);
  for_each(
      "solvers::vectors::update", {0, halo.own_count() * width_of(target)},
      KOKKOS_LAMBDA(int k) { y[k] = (kept != 0 ? kept * y[k] : 0) + factor * x[k]; });
}

double dot(const NodeHalo& halo, const DualBuffer& a, const DualBuffer& b) {
  constexpr int run = 24;  // a plain sum of so many terms makes the exact one cheap
  const double *x = reading(a), *y = reading(b);
  const int size = halo.counted() * width_of(a), runs = (size + run - 1) / run;
  return reproducible_sums<1>(
      "solvers::vectors::dot", {0, runs}, KOKKOS_LAMBDA(int number, double* term) {
        const int first = on_gpu ? number : number * run, stride = on_gpu ? runs : 1;
        double sum = 0;
        for (int k = 0, i = first; k < run && i < size; ++k, i += stride) sum += x[i] * y[i];
        *term = sum;
      })[0];
}

void fill_with_noise(const NodeHalo& halo, DualBuffer& vector) {
  double* x = writing(vector);
  for_each(
      "solvers::vectors::noise", {0, halo.own_count() * width_of(vector)},
      KOKKOS_LAMBDA(int k) { x[k] = RandomKey(k).uniform() - 0.5; });
}

void pick(DualBuffer& target, const DualBuffer& source, const DualArray<int>& places, int count) {
  const double* from = reading(source);
  double* to = writing(target);
  const int* place = places.read(MemorySpace::Device);
  const long width = width_of(source);
  for_each(
      "solvers::vectors::pick", {0, count}, KOKKOS_LAMBDA(int k) {
        for (int j = 0; j < width; ++j) to[k * width + j] = from[place[k] * width + j];
      });
}

NodeHalo coarsen(const NodeHalo& fine, DualArray<int>& numbers, int own_coarse_count) {
  if (!fine.is_divided()) return NodeHalo(own_coarse_count);
  fine.share(numbers);
  const int first = fine.own_count();
  std::vector<int> of_ghosts(fine.count() - first);
  numbers.copy_to_host({first, fine.count()}, of_ghosts.data());
  std::map<std::pair<int, int>, int> places;  // by the owner and its number
  for (int k = 0; k < std::ssize(of_ghosts); ++k) {
    if (of_ghosts[k] >= 0) places[{fine.owner_of(first + k), of_ghosts[k]}];
  }
  std::map<int, std::vector<int>> wanted;
  int next = own_coarse_count;
  for (auto& [name, place] : places) {
    wanted[name.first].push_back(name.second);
    place = next++;
  }
  for (int k = 0; k < std::ssize(of_ghosts); ++k) {
    if (of_ghosts[k] >= 0) of_ghosts[k] = places[{fine.owner_of(first + k), of_ghosts[k]}];
  }
  DualArray<int> renumbered("solvers::coarse_ghosts");
  renumbered.assign(of_ghosts);
  const int* from = renumbered.read(MemorySpace::Device);
  int* to = numbers.write(MemorySpace::Device) + first;
  for_each("solvers::vectors::renumber", renumbered.indices(), KOKKOS_LAMBDA(int k) { to[k] = from[k]; });
  return {own_coarse_count, wanted};
}

}  // namespace sluice::solvers
