#include "maxwell/stepping/absorber.hpp"

#include "core/text.hpp"
#include "grid/reals.hpp"
#include "maxwell/input/vacuum.hpp"

namespace sluice::maxwell {

Absorber::Absorber(const Plan& plan, const grid::Grid& grid, int axis)
    : lower_end(plan.layout.open.lower[axis]), upper_start(plan.layout.open.upper[axis]) {
  const Layout& layout = plan.layout;
  const auto without_interior = [this](int cell) {
    return cell - std::clamp(cell, lower_end, upper_start) + lower_end;
  };
  grid::Shape shape = layout.shape;
  const int count = shape.cells[axis] = without_interior(shape.cells[axis]);
  if (count == 0) return;
  std::vector<Block> shares = grid.shares();
  for (Block& share : shares) {
    share.lower[axis] = without_interior(share.lower[axis]);
    share.upper[axis] = without_interior(share.upper[axis]);
  }
  layers.emplace(shape, std::move(shares), 0);
  for (int k = 0; k < 4; ++k) memory.push_back(layers->make_array("maxwell::absorber::memory", plan.real_bytes()));

  // In units of 1 / (impedance * spacing). The shift damps near fields, which the layer would otherwise send back with
  // any phase, and so feed a resonator. But it traps waves far below its own frequency, so for a signal that has those
  // it fades with the depth.
  constexpr double deepest_conductivity = 3.2;
  const double lowest = plan.input.settings.lowest_frequency(), to_grid = two_pi * layout.spacing() / light_speed;
  const bool fades = layout.dimension == 1 || plan.signal.bottom_frequency() < lowest / 6;
  for (const double stagger : {0.0, 0.5}) {
    DualBuffer& profile = profiles.emplace_back("maxwell::absorber::profile", plan.real_bytes());
    profile.resize(2UL * count);
    const grid::Reals values(profile, MemorySpace::Host);
    for (int k = 0; k < count; ++k) {
      const double beyond = k + stagger - lower_end;
      const double depth = k < lower_end ? -beyond / lower_end : beyond / (count - lower_end);
      const double conductivity = deepest_conductivity * depth * depth * depth;
      const double shift = to_grid * lowest * (fades ? 0.3 * (1 - depth) : 0.5);
      const double kept = std::exp(-(conductivity + shift) * layout.courant);
      values.set(k, kept);
      values.set(count + k, conductivity / (conductivity + shift) * (kept - 1));
    }
    profile.read_bytes(MemorySpace::Device);
  }
}

void Absorber::archive(Archive& archive, const std::string& name) {
  for (std::size_t k = 0; k < memory.size(); ++k) archive.on_grid(text(name, ' ', k), layers.value(), memory[k]);
}

}  // namespace sluice::maxwell
