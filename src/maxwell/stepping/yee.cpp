#include "maxwell/stepping/yee.hpp"

#include "core/simd/denormals.hpp"
#include "grid/loops.hpp"

namespace sluice::maxwell {
namespace detail {

/// The cells of a thread. With one, a GPU has too few loads under way, and three or four are no quicker than two.
constexpr int batch = on_gpu ? 2 : 1;

template <class Real>
struct AbsorberView {
  int lower_end, upper_start;
  grid::Indexing indexing;
  Real *first, *second;
  const Real *kept, *weight;
};

/// Advances E by the curl of H, or H by that of E.
template <class Real, Half half>
struct Curl {
  static constexpr bool is_electric = half == Half::Electric;

  Vec3<Real*> target;
  Vec3<const Real*> source;
  Cell stride;
  CoefficientView coefficients;
  Real courant;
  Vec3<AbsorberView<Real>> absorbers;

  SLUICE_INLINE void operator()(const grid::Run& run) const {
    const FlushingDenormals flushing;
    advance(run);
    if constexpr (!on_gpu) return absorb(run.first, run.start, run.length, gains_at(run.start));
    SLUICE_ROLLED
    for (int k = 0; k < run.length * run.spacing; k += run.spacing) {
      const Cell cell = run.start + Cell{k, 0, 0};
      absorb(run.first + k, cell, 1, gains_at(cell));
    }
  }

  SLUICE_INLINE const Real* gains_at(const Cell& cell) const {
    return is_electric ? static_cast<const Real*>(coefficients.rows.data) + coefficients.place_of(cell) : nullptr;
  }

  SLUICE_INLINE void absorb(int first, const Cell& start, int length, const Real* gains) const {
    const AbsorberView<Real>& ends = absorbers.x;
    const int below = ends.lower_end - start.x, above = ends.upper_start - start.x;
    if (below > 0) absorb<0>(first, start, 0, below < length ? below : length, gains);
    if (above < length) absorb<0>(first, start, above > 0 ? above : 0, length, gains);
    if (start.y < absorbers.y.lower_end || start.y >= absorbers.y.upper_start)
      absorb<1>(first, start, 0, length, gains);
    if (start.z < absorbers.z.lower_end || start.z >= absorbers.z.upper_start)
      absorb<2>(first, start, 0, length, gains);
  }

  static SLUICE_INLINE Real difference(const Real* values, long k, long step) {
    return is_electric ? values[k] - values[k - step] : values[k + step] - values[k];
  }

  /// All loads stand before the stores, so that a GPU waits for them together.
  SLUICE_INLINE void advance(const grid::Run& run) const {
    Real *x = target.x + run.first, *y = target.y + run.first, *z = target.z + run.first;
    const Real *of_x = source.x + run.first, *of_y = source.y + run.first, *of_z = source.z + run.first;
    const Vec3<long> step = convert<long>(stride);
    const long row = coefficients.own.size().x, rounds = on_gpu ? 1 : run.length;
    const Real factor = courant;
    int offsets[batch];
    const Real* all_gains[batch];
    SLUICE_UNROLL
    for (int j = 0; j < batch; ++j) {
      offsets[j] = j < run.length ? j * run.spacing : 0;
      all_gains[j] = gains_at(run.start + Cell{offsets[j], 0, 0});
    }
    SLUICE_INDEPENDENT
    for (long round = 0; round < rounds; ++round) {
      Vec3<Real> fields[batch];
      SLUICE_UNROLL
      for (int j = 0; j < batch; ++j) {
        const long k = round + offsets[j];
        const Vec3<Real> curl{difference(of_z, k, step.y) - difference(of_y, k, step.z),
                              difference(of_x, k, step.z) - difference(of_z, k, step.x),
                              difference(of_y, k, step.x) - difference(of_x, k, step.y)};
        const Vec3<Real> field{x[k], y[k], z[k]};
        if constexpr (is_electric) {
          const Real* gains = all_gains[j] + round;
          fields[j] = field + Vec3<Real>{gains[0] * curl.x - gains[3 * row] * field.x,
                                         gains[row] * curl.y - gains[4 * row] * field.y,
                                         gains[2 * row] * curl.z - gains[5 * row] * field.z};
        } else {
          fields[j] = field - factor * curl;
        }
      }
      SLUICE_UNROLL
      for (int j = 0; j < batch; ++j) {
        if (j > 0 && j >= run.length) break;
        const long k = round + offsets[j];
        x[k] = fields[j].x;
        y[k] = fields[j].y;
        z[k] = fields[j].z;
      }
    }
  }

  /// Adds what stretching the axis adds to the curl, for the cells from `begin` to `end` of the run.
  template <int axis>
  SLUICE_INLINE void absorb(int first, Cell cell, int begin, int end, const Real* gains) const {
    constexpr int a = (axis + 1) % 3, b = (axis + 2) % 3;
    const AbsorberView<Real>& layer = absorbers[axis];
    cell.x += begin;
    if (cell[axis] >= layer.upper_start) cell[axis] -= layer.upper_start - layer.lower_end;
    Real *memory_a = layer.first + layer.indexing(cell), *memory_b = layer.second + layer.indexing(cell);
    Real *field_a = target[a] + first + begin, *field_b = target[b] + first + begin;
    const Real *of_a = source[a] + first + begin, *of_b = source[b] + first + begin;
    const Real *kept = layer.kept + cell[axis], *weight = layer.weight + cell[axis];
    const Real row_kept = *kept, row_weight = *weight, factor = -courant;
    const long step = stride[axis], row = coefficients.own.size().x;
    SLUICE_INDEPENDENT
    for (long k = 0; k < end - begin; ++k) {
      const Real keep = axis == 0 ? kept[k] : row_kept, take = axis == 0 ? weight[k] : row_weight;
      const Real for_a = keep * memory_a[k] + take * difference(of_b, k, step);
      const Real for_b = keep * memory_b[k] + take * difference(of_a, k, step);
      const Real new_a = field_a[k] - (is_electric ? gains[a * row + begin + k] : factor) * for_a;
      const Real new_b = field_b[k] + (is_electric ? gains[b * row + begin + k] : factor) * for_b;
      memory_a[k] = for_a;
      memory_b[k] = for_b;
      field_a[k] = new_a;
      field_b[k] = new_b;
    }
  }
};

template <class Real, Half half>
void sweep(const Plan& plan, const grid::Grid& grid, const Coefficients& coefficients, std::vector<Absorber>& absorbers,
           Fields& fields) {
  constexpr int own = half == Half::Electric ? 0 : 1;
  const auto writable = [](DualBuffer& array) { return static_cast<Real*>(array.write_bytes(MemorySpace::Device)); };
  const auto readable = [](const DualBuffer& array) {
    return static_cast<const Real*>(array.read_bytes(MemorySpace::Device));
  };
  Curl<Real, half> curl{};
  curl.stride = grid.indexing().stride;
  curl.coefficients = coefficients.view();
  curl.courant = static_cast<Real>(plan.layout.courant);
  for (int axis = 0; axis < 3; ++axis) {
    curl.target[axis] = writable(fields.arrays[3 * own + axis]);
    curl.source[axis] = readable(fields.arrays[3 * (1 - own) + axis]);
    Absorber& absorber = absorbers[axis];
    AbsorberView<Real>& view = curl.absorbers[axis];
    view.lower_end = absorber.lower_end;
    view.upper_start = absorber.upper_start;
    if (!absorber.layers) continue;
    view.indexing = absorber.layers->indexing();
    view.first = writable(absorber.memory[2 * own]);
    view.second = writable(absorber.memory[2 * own + 1]);
    view.kept = readable(absorber.profiles[own]);
    view.weight = view.kept + absorber.profiles[own].size() / 2;
  }
  grid::for_each_run<batch>(half == Half::Electric ? "maxwell::sweep::electric" : "maxwell::sweep::magnetic", grid,
                            curl);
}

}  // namespace detail

void sweep(Half half, const Plan& plan, const grid::Grid& grid, const Coefficients& coefficients,
           std::vector<Absorber>& absorbers, Fields& fields) {
  const auto chosen = half == Half::Electric ? plan.is_double ? detail::sweep<double, Half::Electric>
                                                              : detail::sweep<float, Half::Electric>
                      : plan.is_double ? detail::sweep<double, Half::Magnetic>
                                             : detail::sweep<float, Half::Magnetic>;
  chosen(plan, grid, coefficients, absorbers, fields);
}

}  // namespace sluice::maxwell
