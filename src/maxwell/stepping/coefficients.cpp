#include "maxwell/stepping/coefficients.hpp"

#include <string_view>
#include <unordered_map>

#include "core/loops.hpp"
#include "maxwell/stepping/archive.hpp"

namespace sluice::maxwell {
namespace {

/// A row that crosses a body differs from all others, but only in the pieces at its surface. The others can read an
/// earlier row, which is likely to be in the cache.
std::vector<int> share_pieces(const Edges& edges, const CoefficientView& view, std::size_t real_bytes) {
  const std::size_t pieces = view.pieces_in_row(), line = view.own.size().x * real_bytes,
                    piece_bytes = real_bytes << view.piece_bits;
  if (view.own.empty() || pieces == 1) return edges.row_numbers;
  const std::string_view all(edges.rows.data(), edges.rows.size());
  std::vector<std::unordered_map<std::string, int>> first_rows(pieces);
  std::vector<int> shared, numbers;
  std::string key;
  for (std::size_t row = 0; row < all.size() / (6 * line); ++row) {
    for (std::size_t piece = 0; piece < pieces; ++piece) {
      key.clear();
      for (std::size_t k = 0; k < 6; ++k)
        key += all.substr((6 * row + k) * line, line).substr(piece * piece_bytes, piece_bytes);
      shared.push_back(first_rows[piece].try_emplace(key, row).first->second);
    }
  }
  for (const int row : edges.row_numbers) std::copy_n(&shared[row * pieces], pieces, std::back_inserter(numbers));
  return numbers;
}

}  // namespace

Coefficients::Coefficients(const Plan& plan, const Block& own, const Edges& edges)
    : plan_(plan),
      own_(own),
      piece_bits_(on_gpu ? 5 : 30),  // a CPU's loop needs whole rows
      rows_("maxwell::coefficients", plan.real_bytes()),
      fixed_size_(edges.rows.size() / plan.real_bytes()) {
  rows_.resize_for_overwrite(fixed_size_);
  std::copy(edges.rows.begin(), edges.rows.end(), static_cast<char*>(rows_.overwrite_bytes(MemorySpace::Host)));
  rows_.write_bytes(MemorySpace::Device);
  const std::vector<int> numbers = share_pieces(edges, view(), plan.real_bytes());
  upload(row_numbers_, numbers);
  if (plan.has_loads()) upload(fixed_row_numbers_, numbers);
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
      "maxwell::load::number_rows", row_numbers_.indices(), KOKKOS_LAMBDA(int piece) {
        const Cell cell = own.cell_at(piece / fixed.pieces_in_row() * length);
        numbers[piece] =
            crossed.contains(cell) ? first_row + crossed.position_of(cell) / length : fixed.row_numbers[piece];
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
