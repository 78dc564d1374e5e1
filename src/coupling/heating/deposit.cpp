#include "coupling/heating/deposit.hpp"

#include "core/memory/array_operations.hpp"
#include "core/parallel/combined_arrays.hpp"
#include "core/simd/pack.hpp"
#include "coupling/heating/footprint.hpp"
#include "grid/list_sum.hpp"
#include "grid/scatter.hpp"
#include "maxwell/stepping/archive.hpp"

namespace sluice::heating {
namespace detail {

using grid::Cell;
using maxwell::EdgeBlock;

/// The permittivity and the loss factor of a particle, linear between the rows of its table.
struct MediumReader {
  const double* rows;
  int count;
  QuantityReader temperature;

  MediumReader(const DualArray<double>& table, const LoadPoints& points)
      : rows(table.read(MemorySpace::Device)), count(table.indices().end), temperature(points.temperature) {}

  /// Column 1 or 2.
  SLUICE_INLINE double operator()(int i, int column) const {
    if (count == 1) return rows[column];
    const double own = temperature(i);
    const double* row = rows;
    while (row + 6 < rows + 3L * count && row[3] < own) row += 3;
    const double share = (own - row[0]) / (row[3] - row[0]);
    return row[column] + at_most(at_least(share, 0.0), 1.0) * (row[3 + column] - row[column]);
  }
};

/// The sums of one phase on the edges: of the weights, and of those times the permittivity and the loss factor.
std::array<DualArray<double>, 3> sum_phase(const LoadPoints& own, const MediumReader& medium,
                                           const Footprint& footprint, const EdgeBlock& edges, double largest) {
  const auto zeros = [&] { return DualArray<double>("heating::sums", edges.count()); };
  std::array sums{zeros(), zeros(), zeros()};
  const Vec3<grid::Scatter> scatter{{sums[0], 1}, {sums[1], largest}, {sums[2], largest}};
  for_each(
      "heating::deposit::sum", own.range, KOKKOS_LAMBDA(int i) {
        if (!footprint.feels(own.position(i))) return;
        const Vec3d values = own.volume(i) * Vec3d{1, medium(i, 1), medium(i, 2)};
        footprint.for_each_edge(own.position(i), [&](const Cell& cell, int axis, double weight) {
          if (!edges.cells.contains(cell)) return;
          for (int k = 0; k < 3; ++k) scatter[k].add(edges(cell, axis), weight * values[k]);
        });
      });
  for (DualArray<double>& sum : sums) {
    mpi::combine(sum, mpi::Combine::Sum);
  }
  return sums;
}

/// An edge takes the medium of the phase that has most of it. A mean would overheat water beside glass, ice or air.
void add_phase(Phase phase, const std::array<DualArray<double>, 3>& sums, DualArray<double>& all_weights,
               DualArray<double>& top_weights, Deposit& deposit) {
  const Vec3<const double*> sum{sums[0].read(MemorySpace::Device), sums[1].read(MemorySpace::Device),
                                sums[2].read(MemorySpace::Device)};
  double *all = all_weights.write(MemorySpace::Device), *top = top_weights.write(MemorySpace::Device);
  double *real = deposit.load.permittivity.write(MemorySpace::Device),
         *imaginary = deposit.load.loss_factor.write(MemorySpace::Device);
  double* losses = deposit.losses.write(MemorySpace::Device);
  Phase* owners = deposit.owners.write(MemorySpace::Device);
  for_each(
      "heating::deposit::add_phase", all_weights.indices(), KOKKOS_LAMBDA(int k) {
        all[k] += sum.x[k];
        constexpr double trace = 1e-6;  // with less, the rounding of the sums would show in their ratio
        if (sum.x[k] <= top[k] || sum.x[k] < trace) return;
        top[k] = sum.x[k];
        owners[k] = phase;
        losses[k] = sum.z[k];
        real[k] = sum.y[k] / sum.x[k];
        imaginary[k] = sum.z[k] / sum.x[k];
      });
}

/// An edge belongs to the load if its midpoint does. Only one that lies along the surface is shared, as in a shape.
void find_fill(const DualArray<double>& all_weights, const Footprint& footprint, maxwell::Load& load) {
  const double *weights = all_weights.read(MemorySpace::Device), *real = load.permittivity.read(MemorySpace::Device);
  double* fill = load.fill.overwrite(MemorySpace::Device);
  const EdgeBlock edges = load.edges;
  for_each(
      "heating::deposit::find_fill", all_weights.indices(), KOKKOS_LAMBDA(int k) {
        fill[k] = 0;
        if (real[k] == 0) return;
        const int along = edges.axis_of(k);
        Vec3d slope;
        for (int axis = 0; axis < 3; ++axis) {
          for (int side = -1; side <= 1; side += 2) {
            Cell cell = edges.cell_of(k);
            cell[axis] += side;
            cell = footprint.folded(cell, along);
            slope[axis] += side * (edges.cells.contains(cell) ? weights[edges(cell, along)] : weights[k]) / 2;
          }
        }
        constexpr double steeper_than_noise = 0.3;
        const bool is_shared = norm(slope) * footprint.radius() > steeper_than_noise &&
                               slope[along] * slope[along] < maxwell::nearly_along_surface * dot(slope, slope);
        // A lattice may put whole faces right on the midpoints, so the choice by the midpoint is steep and not sudden.
        constexpr double steepness = 10;
        const double share = 0.5 + (weights[k] - 0.5) * footprint.radius() * (is_shared ? 1 : steepness);
        fill[k] = share < 1e-6 ? 0 : at_most(share, 1.0);
      });
}

/// By how much the values of one load exceed or fall short of those of another, on the edges of the first.
double sum_differences(const maxwell::Load& own, const maxwell::Load& other, bool of_loss, bool only_alone) {
  const auto values_of = [of_loss](const maxwell::Load& load) {
    return (of_loss ? load.loss_factor : load.permittivity).read(MemorySpace::Device);
  };
  const double *fill = own.fill.read(MemorySpace::Device), *other_fill = other.fill.read(MemorySpace::Device);
  const double *values = values_of(own), *other_values = values_of(other), vacuum = of_loss ? 0 : 1;
  const EdgeBlock edges = own.edges, other_edges = other.edges;
  return grid::add_up_list(
      "heating::change", edges.count(),
      KOKKOS_LAMBDA(int k) {
        const double value = fill[k] * (values[k] - vacuum);
        if (!other_edges.cells.contains(edges.cell_of(k))) return std::abs(value);
        const int there = other_edges(edges.cell_of(k), edges.axis_of(k));
        return only_alone ? 0.0 : std::abs(value - other_fill[there] * (other_values[there] - vacuum));
      },
      false);
}

}  // namespace detail

Depositor::Depositor(const maxwell::Plan& plan, std::vector<LoadPhase> phases, double spacing)
    : plan_(plan), phases_(std::move(phases)), spacing_(spacing), reach_(std::max(spacing, plan.layout.spacing())) {
  for (const auto& [phase, medium, name] : phases_) {
    std::vector<double> rows;
    for (int row = 0; row < medium->row_count(); ++row) {
      const std::complex<double> value = medium->at(plan.signal.frequency(), row);
      rows.insert(rows.end(),
                  {medium->temperatures.empty() ? 0 : medium->temperatures[row], value.real(), value.imag()});
      largest_permittivity_ = std::max(largest_permittivity_, std::abs(value));
    }
    upload(tables_.emplace_back("heating::table", 0, 3), rows);
  }
}

Survey Depositor::survey(const std::vector<LoadPoints>& points) const {
  const Footprint footprint(plan_.layout, spacing_, reach_);
  Survey survey;
  for (std::size_t number = 0; number < phases_.size(); ++number) {
    const std::vector<double>& table = phases_[number].medium->temperatures;
    const LoadPoints own = points[number];
    // The upper corner and the highest temperature, the negatives of the lower and the lowest, and the speed.
    std::array<double, 9> most = find_largest<9, double>(
        "heating::survey", own.range, KOKKOS_LAMBDA(int i, double* largest) {
          const Vec3d x = own.position(i);
          const double values[9]{x.x,         x.y, x.z, own.temperature(i), -x.x, -x.y, -x.z, -own.temperature(i),
                                 own.speed(i)};
          for (int k = footprint.feels(x) ? 0 : 8; k < 9; ++k) largest[k] = at_least(largest[k], values[k]);
        });
    mpi::combine(std::span<double>(most), mpi::Combine::Max);
    survey.speed = std::max(survey.speed, most[8]);
    const Box bounds{-1 * load(&most[4], 0), load(most.data(), 0)};
    if (bounds.is_empty()) continue;
    survey.bounds.include(bounds);
    if (table.empty()) continue;
    const double slack = 0.01 * (table.back() - table.front());
    if (most[3] > table.back() + slack) survey.outlier = {phases_[number], most[3]};
    if (-most[7] < table.front() - slack) survey.outlier = {phases_[number], -most[7]};
  }
  return survey;
}

Deposit Depositor::deposit(const std::vector<LoadPoints>& points, const Survey& survey) const {
  const maxwell::Layout& layout = plan_.layout;
  Deposit deposit;
  if (survey.bounds.is_empty()) return deposit;
  const Box near = survey.bounds.widened(reach_ + 2 * layout.spacing());
  const Vec3d lower = layout.in_cells(near.lower), upper = layout.in_cells(near.upper);
  grid::Block& cells = deposit.load.edges.cells = {{}, layout.shape.cells};
  for (int axis = 0; axis < 3; ++axis) {
    const double count = layout.shape.cells[axis];
    if (layout.shape.is_periodic[axis] && (lower[axis] < 0 || upper[axis] > count)) continue;
    cells.lower[axis] = static_cast<int>(std::clamp(std::floor(lower[axis]), 0.0, count));
    cells.upper[axis] = static_cast<int>(std::clamp(std::ceil(upper[axis]), 0.0, count));
  }
  const maxwell::EdgeBlock edges = deposit.load.edges;
  DualArray<double> all_weights("heating::weights", edges.count()), top_weights("heating::weights", edges.count());
  for (DualArray<double>* values :
       {&deposit.load.fill, &deposit.load.permittivity, &deposit.load.loss_factor, &deposit.losses})
    values->resize(edges.count());
  deposit.owners.resize(edges.count());

  const Footprint footprint(layout, spacing_, reach_);
  for (std::size_t k = 0; k < phases_.size(); ++k) {
    const Phase phase = phases_[k].phase;
    std::array sums = detail::sum_phase(points[k], {tables_[k], points[k]}, footprint, edges, largest_permittivity_);
    detail::add_phase(phase, sums, all_weights, top_weights, deposit);
    deposit.weights.push_back(std::move(sums[0]));
  }
  detail::find_fill(all_weights, footprint, deposit.load);
  return deposit;
}

std::vector<std::pair<std::string, double>> Depositor::volumes_on_grid(const Deposit& deposit) const {
  const double* fill = deposit.load.fill.read(MemorySpace::Device);
  const Phase* owners = deposit.owners.read(MemorySpace::Device);
  const maxwell::EdgeBlock edges = deposit.load.edges;
  std::vector<std::pair<std::string, double>> shares;
  for (std::size_t k = 0; k < deposit.weights.size(); ++k) {
    const Phase phase = phases_[k].phase;
    const double* weights = deposit.weights[k].read(MemorySpace::Device);
    const double whole =
        grid::add_up_list("heating::volume", edges.count(), KOKKOS_LAMBDA(int e) { return weights[e]; }, false);
    const double on_grid = grid::add_up_list(
        "heating::volume", edges.count(), KOKKOS_LAMBDA(int e) { return owners[e] == phase ? fill[e] : 0.0; }, false);
    if (whole > 0) shares.emplace_back(phases_[k].name, on_grid / whole);
  }
  return shares;
}

double Depositor::hand_out(const DualArray<double>& powers, const maxwell::EdgeBlock& of_powers, const Deposit& present,
                           const std::vector<LoadPoints>& points, std::span<double> of_points) const {
  const Footprint footprint(plan_.layout, spacing_, reach_);
  const maxwell::EdgeBlock edges = present.load.edges, earlier = of_powers;
  const double *on_edges = powers.read(MemorySpace::Device), *losses = present.losses.read(MemorySpace::Device);
  const Phase* owners = present.owners.read(MemorySpace::Device);
  double *taken = of_points.data(), given = 0;
  const IndexRange all{0, static_cast<int>(of_points.size())};
  for_each("heating::hand_out::clear", all, KOKKOS_LAMBDA(int i) { taken[i] = 0; });
  for (std::size_t k = 0; k < phases_.size(); ++k) {
    const Phase phase = phases_[k].phase;
    const LoadPoints own = points[k];
    const detail::MediumReader medium(tables_[k], own);
    for_each(
        "heating::hand_out::gather", {own.range.begin, own.end_of_copies}, KOKKOS_LAMBDA(int i) {
          if (!footprint.feels(own.position(i))) return;
          double sum = 0;
          footprint.for_each_edge(own.position(i), [&](const grid::Cell& cell, int axis, double weight) {
            if (!edges.cells.contains(cell) || !earlier.cells.contains(cell)) return;
            const int edge = edges(cell, axis);
            if (owners[edge] == phase && losses[edge] > 0) sum += weight * on_edges[earlier(cell, axis)] / losses[edge];
          });
          taken[i] = own.volume(i) * medium(i, 2) * sum;
        });
    given += grid::add_up_list(
        "heating::hand_out::given", own.range.end - own.range.begin,
        KOKKOS_LAMBDA(int i) { return taken[own.range.begin + i]; });
  }
  // An edge that the particles have left has nobody to give its power to, so all share that.
  const double whole = grid::add_up_list(
      "heating::hand_out::whole", earlier.count(), KOKKOS_LAMBDA(int k) { return on_edges[k]; }, false);
  if (given == 0) return 0;
  for_each("heating::hand_out::scale", all, KOKKOS_LAMBDA(int i) { taken[i] *= whole / given; });
  return whole;
}

double change_between(const maxwell::Load& before, const maxwell::Load& after) {
  double change = 0;
  for (const bool of_loss : {false, true}) {
    const double difference =
        detail::sum_differences(after, before, of_loss, false) + detail::sum_differences(before, after, of_loss, true);
    if (difference > 0) change = std::max(change, difference / detail::sum_differences(before, {}, of_loss, true));
  }
  return change;
}

}  // namespace sluice::heating
