#include "maxwell/stepping/coefficients.hpp"

#include <cstring>

#include "core/loops.hpp"
#include "maxwell/stepping/archive.hpp"

namespace sluice::maxwell {

Coefficients::Coefficients(const Plan& plan, const Block& own, const Edges& edges)
    : plan_(plan),
      own_(own),
      rows_("maxwell::coefficients", plan.real_bytes()),
      fixed_size_(edges.rows.size() / plan.real_bytes()) {
  rows_.resize_for_overwrite(fixed_size_);
  std::copy(edges.rows.begin(), edges.rows.end(), static_cast<char*>(rows_.overwrite_bytes(MemorySpace::Host)));
  rows_.write_bytes(MemorySpace::Device);
  upload(row_numbers_, edges.row_numbers);
  if (plan.has_loads()) upload(fixed_row_numbers_, edges.row_numbers);
}

void Coefficients::set_load(const Load& load) {
  if (own_.empty()) return;
  Block crossed = overlap(load.edges.cells, own_);
  if (crossed.empty()) crossed = {};
  crossed.lower.x = own_.lower.x;
  crossed.upper.x = own_.upper.x;
  const Block own = own_;
  const int length = own.size().x;
  const auto first_row = static_cast<int>(fixed_size_ / 6 / length);
  rows_.resize(fixed_size_ + 6 * crossed.count());

  const grid::Reals rows(rows_, MemorySpace::Device);
  const CoefficientView fixed = view_by(fixed_row_numbers_);
  int* numbers = row_numbers_.overwrite(MemorySpace::Device);
  for_each(
      "maxwell::load::number_rows", row_numbers_.indices(), KOKKOS_LAMBDA(int row) {
        const Cell cell = own.cell_at(row * length);
        numbers[row] = crossed.contains(cell) ? first_row + crossed.position_of(cell) / length : fixed.row_numbers[row];
      });

  const CoefficientView loaded = view();
  const EdgeBlock edges{crossed}, of_load = load.edges;
  const double *fill = load.fill.read(MemorySpace::Device), *real = load.permittivity.read(MemorySpace::Device),
               *imaginary = load.loss_factor.read(MemorySpace::Device);
  const double courant = plan_.layout.courant, step_angle = plan_.step_angle();
  for_each(
      "maxwell::load::mix", {0, edges.count()}, KOKKOS_LAMBDA(int edge) {
        const Cell cell = edges.cell_of(edge);
        const int axis = edges.axis_of(edge), k = of_load.cells.contains(cell) ? of_load(cell, axis) : -1;
        double gain = fixed.gain(cell, axis), loss = fixed.loss(cell, axis);
        if (k >= 0 && fill[k] > 0 && gain > 0) {
          const Permittivity rest(gain, loss, courant, step_angle);
          const double conductance = step_angle * (fill[k] * imaginary[k] + (1 - fill[k]) * rest.imaginary);
          const double inverse = 1 / (fill[k] * real[k] + (1 - fill[k]) * rest.real + conductance / 2);
          gain = courant * inverse;
          loss = conductance * inverse;
        }
        rows.set(loaded.place_of(cell) + long{axis} * length, gain);
        rows.set(loaded.place_of(cell) + long{axis + 3} * length, loss);
      });
}

}  // namespace sluice::maxwell
