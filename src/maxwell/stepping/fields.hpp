#pragma once

#include "grid/reals.hpp"
#include "maxwell/setup/interpolation.hpp"

namespace sluice::maxwell {

/// Where a monitor reads a component.
struct Tap {
  int index, component;
  Vec3<float> upper_share{};  ///< of the neighbours above that index
};

template <class Values>
struct FieldsOf {
  Values of[6];
  Cell stride;

  SLUICE_INLINE double operator()(const Tap& tap) const {
    const Stencil stencil{{}, tap.upper_share};
    const Cell last{tap.upper_share.x > 0 ? 1 : 0, tap.upper_share.y > 0 ? 1 : 0, tap.upper_share.z > 0 ? 1 : 0};
    const Values values = of[tap.component];
    if (last.x + last.y + last.z == 0) return values[tap.index];
    double sum = 0;
    for (int z = 0; z <= last.z; ++z) {
      for (int y = 0; y <= last.y; ++y) {
        for (int x = 0; x <= last.x; ++x)
          sum += stencil.share_of({x, y, z}) * values[tap.index + dot(Cell{x, y, z}, stride)];
      }
    }
    return sum;
  }
};

using FieldView = FieldsOf<grid::ConstReals>;

/// The three components of E and then those of H, or any three values on the edges.
struct Fields {
  Fields(const grid::Grid& grid, const std::vector<std::string>& names, std::size_t real_bytes)
      : stride(grid.indexing().stride) {
    for (const std::string& name : names) arrays.push_back(grid.make_array("maxwell::" + name, real_bytes));
  }

  std::vector<DualBuffer> arrays;
  Cell stride;

  /// The three from this one on.
  std::vector<DualBuffer*> vector(int first) { return {&arrays[first], &arrays[first + 1], &arrays[first + 2]}; }

  FieldView read(MemorySpace space = MemorySpace::Device) const {
    FieldView view{{}, stride};
    for (std::size_t k = 0; k < arrays.size(); ++k) view.of[k] = {arrays[k], space};
    return view;
  }

  FieldsOf<grid::Reals> write() {
    FieldsOf<grid::Reals> view{{}, stride};
    for (std::size_t k = 0; k < arrays.size(); ++k) view.of[k] = {arrays[k], MemorySpace::Device};
    return view;
  }
};

}  // namespace sluice::maxwell
