#include "maxwell/setup/injections.hpp"

#include "core/parallel/mpi.hpp"
#include "core/text.hpp"
#include "maxwell/input/vacuum.hpp"
#include "maxwell/setup/couplings.hpp"
#include "maxwell/setup/interpolation.hpp"

namespace sluice::maxwell {
namespace {

Drive drive_point(const SourceSettings& source, const Plan& plan, const grid::Grid& grid) {
  const Layout& layout = plan.layout;
  Drive drive{.settings = &source,
              .wave = nullptr,
              .length = 1,
              .amplitude = source.amplitude,
              .lead = 0,
              .injections = {},
              .electric_count = 0};
  EdgeFinder finder(plan);
  Couplings couplings(plan, finder);
  std::map<std::array<int, 4>, Injection> by_edge;
  const auto on = [&](const Cell& cell, int axis) -> Injection& {
    return by_edge.try_emplace({axis, cell.z, cell.y, cell.x}, Injection{cell, axis, 1, 0}).first->second;
  };
  for (int axis = 0; axis < 3; ++axis) {
    const Stencil stencil = stencil_at(layout, source.position, axis);
    grid::visit_cells({{}, {2, 2, 2}}, [&](const Cell& corner) {
      const Cell cell = layout.wrapped(stencil.first + corner);
      const double weight =
          -stencil.share_of(corner) * source.polarisation.value()[axis] * vacuum_impedance / layout.face_area();
      if (weight == 0 || finder.at(cell, axis).is_metal) return;
      on(cell, axis).weight += weight;
      for (const Couplings::Spread& spread : couplings.spread_of(cell, axis)) {
        on(spread.cell, spread.axis).weight += spread.share * weight;
        on(spread.cell, spread.axis).spread += spread.share * weight;
      }
    });
  }
  for (const auto& [edge, injection] : by_edge) {
    if (grid.own().contains(injection.cell)) drive.injections.push_back(injection);
  }
  if (const Body* body = plan.scene.body_at(source.position); body != nullptr && body->medium().is_metal)
    source.origin.fail("AT", text("lies inside metal, in the shape of line ", body->shape().origin.section.line));
  if (by_edge.empty()) source.origin.fail("AT", "lies on the surface of metal, with the current along that");
  drive.electric_count = static_cast<int>(drive.injections.size());
  return drive;
}

/// Lists where a difference in the curl reaches across the surface of the total field.
class SurfaceWalk {
 public:
  SurfaceWalk(const Plan& plan, Drive& drive) : plan_(plan), drive_(drive), wave_(*drive.wave), finder_(plan) {}

  void visit(const Cell& cell, int component) {
    const Cell place = 2 * cell + stagger_of(component);
    const int axis = component % 3;
    Injection injection{cell, component, 0, 0};
    for (const int turn : {1, 2}) {
      const int along = (axis + turn) % 3, other = (axis + 3 - turn) % 3 + (component < 3 ? 3 : 0);
      for (const int side : {-1, 1}) {
        const Cell neighbour = place + side * unit(along);
        const int jump = (is_total(place) ? 1 : 0) - (is_total(neighbour) ? 1 : 0);
        const double incident = jump == 0 ? 0 : shape_of_wave(neighbour, other);
        if (incident == 0) continue;
        check_medium(component < 3 ? place : neighbour, component < 3 ? axis : other);
        injection.weight += (component < 3 ? 1 : -1) * (turn == 1 ? 1 : -1) * side * jump * incident;
        const int from_start =
            wave_.sense() * (neighbour[wave_.axis()] - 2 * Layout::plane_of(wave_.total, wave_.face())) + 2;
        injection.place = from_start / 2 + (component < 3 ? drive_.length : 0);
      }
    }
    if (injection.weight != 0) drive_.injections.push_back(injection);
  }

 private:
  /// Places are in half cells.
  bool is_total(const Cell& place) const {
    return Block{2 * wave_.total.lower, 2 * wave_.total.upper + Cell{1, 1, 1}}.contains(place);
  }

  double shape_of_wave(const Cell& place, int component) const {
    const Vec3d magnetic = cross(convert<double>(wave_.sense() * unit(wave_.axis())), wave_.polarisation);
    const double share = component < 3 ? wave_.polarisation[component] : magnetic[component - 3];
    if (!wave_.broad_axis) return share;
    const Cell offset = place - 2 * wave_.port.lower, size = 2 * wave_.port.size();
    const int broad = *wave_.broad_axis, narrow = 3 - broad - wave_.axis();
    if (offset[broad] <= 0 || offset[broad] >= size[broad] || offset[narrow] < 0 || offset[narrow] > size[narrow])
      return 0;
    return share * std::sin(std::numbers::pi * offset[broad] / size[broad]);
  }

  void check_medium(const Cell& place, int axis) {
    const Cell even = place - unit(axis), cell{even.x / 2, even.y / 2, even.z / 2};
    const EdgeMedium medium = finder_.at(cell, axis);
    if (!medium.is_metal && medium.dispersive == nullptr && medium.loss_factor == 0 &&
        std::abs(medium.permittivity / wave_.permittivity - 1) < 1e-6)
      return;
    wave_.settings->origin.fail(
        "SIDE", text(medium.is_metal ? "the source lies inside metal" : "the wave meets another medium", " near ",
                     plan_.layout.position_of(cell, axis),
                     wave_.is_boxed ? ". In open space, all shapes must keep clear of the sides; for a layer without "
                                      "an end, make those PERIODIC"
                                    : ". It must come in through one medium"));
  }

  const Plan& plan_;
  Drive& drive_;
  const Wave& wave_;
  EdgeFinder finder_;
};

Drive drive_wave(const Wave& wave, const Plan& plan, const grid::Grid& grid) {
  const Layout& layout = plan.layout;
  const SourceSettings& source = *wave.settings;
  // The grid's own wavenumber along the wave is 2 asin(k / 2), by the spacing.
  const double angle = 2 * std::sin(two_pi * plan.signal.frequency() * layout.time_step / 2) / layout.courant;
  const double k = std::sqrt(wave.permittivity * angle * angle - wave.cutoff() * wave.cutoff());
  Drive drive{.settings = &source,
              .wave = &wave,
              .length = (wave.is_boxed ? wave.total.size()[wave.axis()] : 0) + 4 + Drive::absorbing_cells,
              .amplitude = source.amplitude,
              .lead = plan.signal.is_given() ? 0 : 4 * std::asin(k / 2) / (two_pi * plan.signal.frequency()),
              .injections = {},
              .electric_count = 0};
  if (wave.broad_axis) {
    const Cell size = wave.port.size();
    const double area = layout.face_area() * size[(wave.axis() + 1) % 3] * size[(wave.axis() + 2) % 3];
    drive.amplitude = std::sqrt(4 * vacuum_impedance * source.power * angle / (area * k * std::sqrt(1 - k * k / 4)));
  }
  SurfaceWalk walk(plan, drive);
  const Block outer = overlap(wave.total.grown({1, 1, 1}), grid.own()), inner = wave.total.grown({-1, -1, -1});
  for (int component = 0; component < 6; ++component) {
    if (component == 3) drive.electric_count = static_cast<int>(drive.injections.size());
    grid::visit_cells({outer.lower, {std::min(outer.lower.x + 1, outer.upper.x), outer.upper.y, outer.upper.z}},
                      [&](Cell cell) {
                        while (cell.x < outer.upper.x) {
                          if (!inner.contains(cell)) walk.visit(cell, component);
                          cell.x = inner.contains(cell) ? inner.upper.x : cell.x + 1;
                        }
                      });
  }
  return drive;
}

}  // namespace

std::vector<Drive> find_drives(const Plan& plan, const grid::Grid& grid) {
  std::vector<Drive> drives;
  mpi::together([&] {
    for (const Wave& wave : plan.waves) drives.push_back(drive_wave(wave, plan, grid));
    for (const SourceSettings& source : plan.input.sources) {
      if (source.kind == SourceKind::Point) drives.push_back(drive_point(source, plan, grid));
    }
  });
  return drives;
}

}  // namespace sluice::maxwell
