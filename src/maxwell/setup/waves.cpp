#include "maxwell/setup/waves.hpp"

#include <algorithm>

#include "core/shapes/placement_keys.hpp"
#include "core/text.hpp"
#include "maxwell/input/vacuum.hpp"

namespace sluice::maxwell {
namespace {

constexpr int far = 1 << 29;

std::array<int, 2> axes_across(int axis) { return {(axis + 1) % 3, (axis + 2) % 3}; }

void end_at(Wave& wave, const Layout& layout, int face) {
  (face % 2 == 0 ? wave.total.lower : wave.total.upper)[face / 2] =
      Layout::plane_of(layout.domain, face) + (face % 2 == 0 ? -1 : 1);
}

void place_plane_wave(Wave& wave, const Layout& layout) {
  const input::Origin& origin = wave.settings->origin;
  wave.polarisation = wave.settings->polarisation.value();
  if (!layout.absorbs(wave.face())) origin.fail("SIDE", "a plane wave can come in only through an absorbing side");
  if (std::abs(wave.polarisation[wave.axis()]) > 1e-9) origin.fail("POLARIZATION", "must lie across the wave");
  for (const int axis : axes_across(wave.axis())) {
    for (const int face : {2 * axis, 2 * axis + 1}) {
      if (layout.sides[face] == Side::Metal && std::abs(wave.polarisation[axis]) < 1 - 1e-9) {
        origin.fail("POLARIZATION", text("the metal side ", face_names()[face],
                                         " would short a field that is not normal to it; a guide needs a TE10"));
      }
      if (layout.absorbs(face)) end_at(wave, layout, face);
      wave.is_boxed |= layout.absorbs(face);
    }
  }
  if (!wave.is_boxed) return;
  const int exit = wave.face() ^ 1;
  if (!layout.absorbs(exit)) {
    origin.fail(
        "SIDE",
        text("the metal side ", face_names()[exit],
             " has no end, so the sides along the wave must be PERIODIC; or make it a plate in MAXWELL GEOMETRY"));
  }
  end_at(wave, layout, exit);
}

int axis_of_field(const Wave& wave, const Layout& layout) {
  const SourceSettings& source = *wave.settings;
  const auto [first, second] = axes_across(wave.axis());
  if (source.polarisation) {
    for (const int axis : {first, second}) {
      if (std::abs((*source.polarisation)[axis]) == 1) return axis;
    }
    source.origin.fail("POLARIZATION", "must be one of the two axes across the guide");
  }
  const Cell size = wave.port.size();
  if (layout.is_flat(first) || layout.is_flat(second)) return layout.is_flat(first) ? first : second;
  if (size[first] == size[second]) source.origin.fail("POLARIZATION", "is needed, since the port is square");
  return size[first] < size[second] ? first : second;
}

void place_port(Wave& wave, const Layout& layout) {
  constexpr int fewest_cells_across = 4;
  const SourceSettings& source = *wave.settings;
  if (layout.sides[wave.face()] == Side::Periodic) source.origin.fail("SIDE", "is periodic, so no guide can end on it");
  const Box box = source.port.within(layout.given.widened(layout.spacing()));
  for (const auto& [key, corner] : {std::pair("LOWER", source.port.lower), {"UPPER", source.port.upper}}) {
    const double off_side = layout.in_cells(corner)[wave.axis()] - Layout::plane_of(layout.domain, wave.face());
    if (source.origin.has(key) && (!layout.holds(corner) || std::abs(off_side) > 1))
      source.origin.fail(key, text("does not lie on the side ", face_names()[wave.face()], " of the domain"));
  }
  wave.port = layout.nearest_block(box);
  const int narrow = axis_of_field(wave, layout), broad = 3 - narrow - wave.axis();
  wave.polarisation = source.polarisation.value_or(convert<double>(unit(narrow)));
  wave.broad_axis = broad;
  if (layout.is_flat(broad))
    source.origin.fail("SIDE", "the domain is flat across the field, so the guide has no width; take a PLANE_WAVE");
  if (wave.port.size()[broad] < fewest_cells_across || wave.port.size()[narrow] < 1)
    source.origin.fail("UPPER", text("the port must be at least ", fewest_cells_across, " cells wide and one high"));
  for (const int face : {2 * broad, 2 * broad + 1, 2 * narrow, 2 * narrow + 1}) {
    if (layout.absorbs(face) && Layout::plane_of(wave.port, face) == Layout::plane_of(layout.domain, face)) {
      source.origin.fail("SIDE", text("the port reaches the absorbing side ", face_names()[face],
                                      "; make that METAL, or give the port a LOWER and an UPPER"));
    }
  }
}

void find_medium(Wave& wave, const Layout& layout, const Scene& scene, const Settings& settings) {
  const input::Origin& origin = wave.settings->origin;
  Vec3d middle = layout.box_of(wave.port).centre();
  middle[wave.axis()] = (wave.sense() > 0 ? layout.given.lower : layout.given.upper)[wave.axis()];
  if (const Body* body = scene.body_at(middle)) {
    const Medium& medium = body->medium();
    const std::string shape = text("the shape of line ", body->shape().origin.section.line);
    if (medium.is_metal) origin.fail("SIDE", "the source lies inside metal, in " + shape);
    if (medium.has_loss() || !medium.poles.empty())
      origin.fail("SIDE",
                  "the wave must start in a medium without loss and poles, but " + shape + " reaches that side");
    wave.permittivity = medium.permittivity.front();
  }
  constexpr double least_ratio = 1.03;
  if (settings.lowest_frequency() < least_ratio * wave.cutoff_frequency(layout)) {
    origin.fail("SIDE",
                text(std::setprecision(4), "the guide carries no wave below ", wave.cutoff_frequency(layout),
                     " Hz, and the run needs frequencies 3 % above that; it has ", settings.lowest_frequency()));
  }
}

void check_neighbours(const Wave& wave, const Wave& other) {
  Block shared = overlap(wave.port, other.port);
  shared.lower[wave.axis()] = 0;
  shared.upper[wave.axis()] = 1;
  if (wave.face() == other.face() && !shared.empty() &&
      (wave.port != other.port || wave.settings->kind != other.settings->kind))
    wave.settings->origin.fail("SIDE", text("it overlaps the source of line ", other.settings->origin.section.line));
  if (wave.is_boxed != other.is_boxed || (wave.is_boxed && wave.total != other.total))
    wave.settings->origin.fail("SIDE", "a plane wave in open space combines only with others of its kind");
}

}  // namespace

double Wave::cutoff() const { return broad_axis ? 2 * std::sin(std::numbers::pi / 2 / port.size()[*broad_axis]) : 0; }

double Wave::cutoff_frequency(const Layout& layout) const {
  return light_speed * cutoff() / (two_pi * layout.spacing() * std::sqrt(permittivity));
}

std::vector<Wave> place_waves(const Input& input, const Layout& layout, const Scene& scene) {
  std::vector<Wave> waves;
  for (const SourceSettings& source : input.sources) {
    if (source.kind == SourceKind::Point) continue;
    Wave wave{.settings = &source, .total = {{-far, -far, -far}, {far, far, far}}, .port = layout.domain};
    if (layout.is_flat(wave.axis()))
      source.origin.fail("SIDE", text("the domain is flat in ", "xyz"[wave.axis()], ", so it has no side there"));
    end_at(wave, layout, wave.face());
    source.kind == SourceKind::Te10 ? place_port(wave, layout) : place_plane_wave(wave, layout);
    find_medium(wave, layout, scene, input.settings);
    for (const Wave& other : waves) check_neighbours(wave, other);
    waves.push_back(wave);
  }
  return waves;
}

bool is_wall(const Layout& layout, const std::vector<Wave>& waves, const Cell& cell, int axis) {
  const Cell place = 2 * cell + unit(axis);  // in half cells
  for (int face = 0; face < 6; ++face) {
    const int depth = (face % 2 == 0 ? -1 : 1) * (place[face / 2] - 2 * Layout::plane_of(layout.domain, face));
    if (depth < 0 || layout.is_flat(face / 2)) continue;
    bool is_metal = layout.sides[face] == Side::Metal;
    for (const Wave& wave : waves) {
      if (!wave.broad_axis || wave.face() != face) continue;
      int within = far;
      for (const int across : axes_across(face / 2)) {
        if (layout.is_flat(across)) continue;
        within = std::min(
            {within, place[across] - 2 * wave.port.lower[across], 2 * wave.port.upper[across] - place[across]});
      }
      if (within == 0) return true;
      is_metal &= within < 0;
    }
    if (is_metal) return true;
  }
  return false;
}

}  // namespace sluice::maxwell
