#include "maxwell/stepping/source.hpp"

#include "core/loops.hpp"
#include "core/parallel/mpi.hpp"

namespace sluice::maxwell {
namespace detail {

/// Yee's scheme along a guide. Beside E and H across it, it has H along it, and a convolution for each of the first
/// two.
struct Line {
  static constexpr int arrays = 5;

  double* values;
  const double* kept;  ///< of the convolutions in the absorbing end, by half cells
  int length;
  double courant, permittivity, cutoff;

  SLUICE_INLINE void advance(Half half, int k, double signal) const {
    double *electric = values, *across = values + length, *along = across + length, *memory = along + length;
    const auto stretched = [&](double difference, int place) {
      memory[place] = kept[place] * memory[place] + (kept[place] - 1) * difference;
      return difference + memory[place];
    };
    if (length == 1) {
      if (half == Half::Magnetic) across[0] = signal;
    } else if (half == Half::Magnetic) {
      across[k] -= courant * stretched((k + 1 < length ? electric[k + 1] : 0) - electric[k], 2 * k + 1);
      along[k] += courant * cutoff * electric[k];
    } else if (k == 0) {
      electric[0] = signal;
    } else {
      electric[k] -= courant / permittivity * (stretched(across[k] - across[k - 1], 2 * k) + cutoff * along[k]);
    }
  }
};

}  // namespace detail

Source::Source(const Plan& plan, const grid::Grid& grid, Drive drive)
    : plan_(plan), indexing_(grid.indexing()), drive_(std::move(drive)) {
  constexpr double deepest_conductivity = 0.8;
  upload(injections_, drive_.injections);
  line_.resize(static_cast<std::size_t>(detail::Line::arrays) * drive_.length);
  std::vector<double> kept(2UL * drive_.length);
  for (int place = 0; place < std::ssize(kept); ++place) {
    const double depth = std::max(0.0, 1 + (place / 2.0 - drive_.length) / Drive::absorbing_cells);
    kept[place] = std::exp(-deepest_conductivity * depth * depth * depth * plan.layout.courant);
  }
  upload(profile_, kept);
}

bool Source::is_disturbed_by(const Load& load) const {
  if (drive_.wave == nullptr) return false;
  const Injection* injections = injections_.read(MemorySpace::Device);
  const double* fill = load.fill.read(MemorySpace::Device);
  const EdgeBlock edges = load.edges;
  const auto look = KOKKOS_LAMBDA(int k, int* is_filled) {
    const Injection injection = injections[k];
    for (int axis = 0; axis < 3 && edges.cells.contains(injection.cell); ++axis) {
      if ((injection.component == axis || injection.component >= 3) && fill[edges(injection.cell, axis)] > 0)
        *is_filled = 1;
    }
  };
  return mpi::on_any_rank(find_largest<1>("maxwell::source::find_load", injections_.indices(), look)[0] > 0);
}

/// Each half reads of the line only what the other half writes, so one kernel does both.
void Source::apply(Half half, double time, const CoefficientView& coefficients, Fields& fields) {
  const Wave* wave = drive_.wave;
  const detail::Line line{.values = line_.write(MemorySpace::Device),
                          .kept = profile_.read(MemorySpace::Device),
                          .length = drive_.length,
                          .courant = plan_.layout.courant,
                          .permittivity = wave != nullptr ? wave->permittivity : 1,
                          .cutoff = wave != nullptr ? wave->cutoff() : 0};
  const double signal =
      drive_.amplitude * plan_.signal(time + drive_.lead, radians_per_degree * drive_.settings->lag_degrees);
  const IndexRange own = half == Half::Electric ? IndexRange{0, drive_.electric_count}
                                                : IndexRange{drive_.electric_count, injections_.indices().end};
  const Injection* injections = injections_.read(MemorySpace::Device) + own.begin;
  const auto field = fields.write();
  const grid::Indexing indexing = indexing_;
  for_each(
      "maxwell::source::apply", {0, line.length + own.size()}, KOKKOS_LAMBDA(int k) {
        if (k < line.length) return line.advance(half, k, signal);
        const Injection injection = injections[k - line.length];
        const double gain =
            half == Half::Electric ? coefficients.gain(injection.cell, injection.component) : line.courant;
        field.of[injection.component].add(indexing(injection.cell),
                                          gain * injection.weight * line.values[injection.place]);
      });
}

}  // namespace sluice::maxwell
