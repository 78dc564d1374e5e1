#include "particle/models/fluid/flip/layout.hpp"

#include "core/memory/array_operations.hpp"

namespace sluice::flip {
namespace {

constexpr MemorySpace device = MemorySpace::Device;

grid::Shape shape_of(const Frame& frame) {
  return {frame.cells, frame.is_periodic, frame.origin + frame.size * convert<double>(frame.first), frame.size};
}

}  // namespace

Vec3<const double*> FaceArrays::read() const {
  return {across[0].read(device), across[1].read(device), across[2].read(device)};
}

Vec3<double*> FaceArrays::write() {
  return {across[0].write(device), across[1].write(device), across[2].write(device)};
}

void FaceArrays::clear() {
  for (DualArray<double>& values : across) clear_on_device(values);
}

Layout::Layout(const Frame& place, grid::Grid divided) : frame(place), grid(std::move(divided)), halo(grid) {
  frame.index = grid.indexing();
}

Layout::Layout(const Frame& place) : Layout(place, grid::Grid(shape_of(place), 2)) {}

Layout Layout::refined(int halo_layers) const {
  Frame fine = frame;
  fine.size /= spacings_per_cell;
  std::vector<Block> shares = grid.shares();
  for (int axis = 0; axis < 3; ++axis) {
    if (frame.is_flat[axis]) continue;
    fine.first[axis] *= spacings_per_cell;
    fine.cells[axis] *= spacings_per_cell;
    for (Block& share : shares) {
      share.lower[axis] *= spacings_per_cell;
      share.upper[axis] *= spacings_per_cell;
    }
  }
  return {fine, grid::Grid(shape_of(fine), shares, halo_layers)};
}

FaceArrays Layout::make_faces(const std::string& name) const {
  return {{make_array(name + "_x"), make_array(name + "_y"), make_array(name + "_z")}};
}

void Layout::fill(FaceArrays& values) {
  for (DualArray<double>& array : values.across) halo.fill(array);
}

void Layout::collect(FaceArrays& values) {
  for (DualArray<double>& array : values.across) halo.collect(array);
}

}  // namespace sluice::flip
