#include "maxwell/monitors/flux.hpp"

#include "grid/list_sum.hpp"
#include "maxwell/input/vacuum.hpp"

namespace sluice::maxwell {
namespace {

/// Calls `visit(cell, along, weight)` for each edge of the rectangle that this rank has.
template <class Visit>
void visit_edges(const Rectangle& rectangle, const Layout& layout, const Block& own, const Visit& visit) {
  const int axis = rectangle.face / 2;
  for (const int turn : {1, 2}) {
    const int along = (axis + turn) % 3, across = 3 - axis - along;
    Block edges = rectangle.block;
    edges.lower[axis] = Layout::plane_of(rectangle.block, rectangle.face);
    edges.upper[axis] = edges.lower[axis] + 1;
    edges.upper[across] += layout.is_flat(across) ? 0 : 1;
    grid::visit_cells(edges, [&](const Cell& cell) {
      const bool is_on_rim =
          !layout.is_flat(across) && (cell[across] == edges.lower[across] || cell[across] + 1 == edges.upper[across]);
      const double sign = (turn == 1) == (rectangle.face % 2 == 1) ? 1 : -1;
      if (own.contains(layout.wrapped(cell))) visit(layout.wrapped(cell), along, is_on_rim ? sign / 2 : sign);
    });
  }
}

/// The line without its absorbing end: first E and then H.
int used_length(const Drive& drive) { return drive.wave != nullptr ? drive.length - Drive::absorbing_cells : 1; }

void read_line(const Source& source, const Accumulator& sums) {
  const double* line = source.line().read(MemorySpace::Device);
  const int used = sums.electric_count, length = source.drive().length;
  for_each(
      "maxwell::transform::read_line", {0, 2 * used},
      KOKKOS_LAMBDA(int k) { sums.add(k, line[k < used ? k : k - used + length]); });
}

}  // namespace

Flux::Flux(Recorder& recorder, const std::string& name, const std::vector<double>& frequencies,
           const std::vector<Rectangle>& rectangles) {
  const grid::Grid& grid = recorder.solver().grid();
  const Layout& layout = recorder.solver().plan().layout;
  Taps taps;
  std::vector<double> weights;
  for (const Rectangle& rectangle : rectangles) {
    visit_edges(rectangle, layout, grid.own(), [&](const Cell& cell, int along, double weight) {
      taps.add(grid, cell, along);
      weights.push_back(weight * layout.face_area() / (2 * vacuum_impedance));
    });
  }
  for (const Rectangle& rectangle : rectangles) {
    const int axis = rectangle.face / 2;
    visit_edges(rectangle, layout, grid.own(), [&](const Cell& cell, int along, double /*weight*/) {
      taps.add(grid, cell - unit(axis), 6 - axis - along, 0.5F * convert<float>(unit(axis)));
    });
  }
  upload(weights_, weights);
  transform_ = &recorder.add(name, frequencies, std::move(taps));
}

double Flux::power(int frequency) const {
  const PhasorView phasors = transform_->phasors(frequency);
  const double* weights = weights_.read(MemorySpace::Device);
  const int count = weights_.indices().end;
  return std::norm(transform_->scale(frequency)) * grid::add_up_list(
                                                       "maxwell::flux::sum", count, KOKKOS_LAMBDA(int k) {
                                                         return weights[k] * in_phase(phasors[k], phasors[count + k]);
                                                       });
}

SourcePower::SourcePower(Recorder& recorder, const std::string& name, const std::vector<double>& frequencies,
                         const Source& source)
    : source_(source), face_area_(recorder.solver().plan().layout.face_area()), of_line_(recorder.add(frequencies)) {
  Taps taps;
  for (const Injection& injection : source.drive().injections)
    taps.add(recorder.solver().grid(), injection.cell, injection.component);
  of_field_ = &recorder.add(name + "/field", frequencies, std::move(taps));
  const int used = used_length(source.drive());
  of_line_.set_items(
      {.name = name + "/line", .count = 2 * used, .electric_count = used, .gather = [&source](const Accumulator& sums) {
         read_line(source, sums);
       }});
}

double SourcePower::power(int frequency) const {
  const PhasorView field = of_field_->phasors(frequency), line = of_line_.phasors(frequency);
  const Injection* injections = source_.injections().read(MemorySpace::Device);
  const int length = source_.drive().length, unused = length - used_length(source_.drive());
  return std::norm(of_field_->scale(frequency)) * face_area_ / (2 * vacuum_impedance) *
         grid::add_up_list(
             "maxwell::source_power::sum", of_field_->count(), KOKKOS_LAMBDA(int k) {
               const int place = injections[k].place;
               return (injections[k].weight - injections[k].spread) *
                      in_phase(field[k], line[place < length ? place : place - unused]);
             });
}

double SourcePower::intensity(int frequency) const {
  const PhasorView line = of_line_.phasors(frequency);
  const int used = used_length(source_.drive());
  return std::norm(of_line_.scale(frequency)) / (2 * vacuum_impedance) *
         grid::add_up_list(
             "maxwell::source_power::intensity", 1, KOKKOS_LAMBDA(int) { return in_phase(line[1], line[used]); },
             false);
}

}  // namespace sluice::maxwell
