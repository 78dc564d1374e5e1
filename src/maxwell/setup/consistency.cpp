#include "maxwell/setup/consistency.hpp"

#include <climits>

#include "core/ledger.hpp"
#include "core/parallel/mpi.hpp"
#include "core/shapes/placement_keys.hpp"
#include "core/text.hpp"

namespace sluice::maxwell {
namespace {

void check_medium_of(const ShapeSettings& shape, const Input& input) {
  const Medium& medium = input.medium(shape);
  if (!medium.temperatures.empty())
    shape.origin.fail("MAT", "a fixed shape has no temperature, so its medium cannot have TEMPERATURES");
  if (!input.settings.frequency && medium.loss_factor.front() > 0)
    medium.origin.fail("LOSS_FACTOR", "holds at one frequency only; for a BAND, give a CONDUCTIVITY or a DEBYE pole");
}

void check_frequencies(const ProbeSettings& probe, const Settings& settings) {
  for (const char* key : {"FREQUENCIES", "COUNT"}) {
    if (settings.frequency && probe.origin.has(key))
      probe.origin.fail(key, "a steady wave has only its FREQUENCY; give MAXWELL DYNAMIC a BAND in its place");
  }
  for (const double frequency : probe.frequencies) {
    if (frequency < settings.band[0] * (1 - 1e-9) || frequency > settings.band[1] * (1 + 1e-9))
      probe.origin.fail("FREQUENCIES", text(frequency, " Hz lies outside the BAND"));
  }
  if (probe.kind == ProbeKind::Resonances && (settings.frequency || settings.function))
    throw InputError(probe.origin.section, "resonances are found after the usual pulse; give a BAND, and no FUNCT");
}

void check_point_source(const SourceSettings& source, const Plan& plan) {
  const Layout& layout = plan.layout;
  const Vec3d place = layout.in_cells(source.position);
  for (int face = 0; face < 6; ++face) {
    if (layout.is_flat(face / 2)) continue;
    const double inside = (face % 2 == 0 ? 1 : -1) * (place[face / 2] - Layout::plane_of(layout.domain, face));
    const std::string side = face_names()[face];
    if (layout.absorbs(face) && inside < 1)
      source.origin.fail(
          "AT", "lies in the absorbing layer of the side " + side + ", or within a cell of it; enlarge the domain");
    if (inside < 0)
      source.origin.fail("AT", layout.sides[face] == Side::Metal ? "lies inside metal, beyond the side " + side
                                                                 : "lies outside the domain, beyond the side " + side);
  }
}

/// The grid would turn a wire that passes between its edges into loose pieces.
void check_wire(const ShapeSettings& shape, const Plan& plan) {
  const Layout& layout = plan.layout;
  if (shape.kind != FormKind::Cylinder || shape.radius >= 0.75 * layout.spacing() || !plan.input.medium(shape).is_metal)
    return;
  const Vec3d from = layout.in_cells(shape.placement.to_world(shape.from));
  const Vec3d to = layout.in_cells(shape.placement.to_world(shape.to));
  int on_planes = 0;
  for (int axis = 0; axis < 3; ++axis)
    on_planes += layout.is_flat(axis) || (from[axis] == to[axis] && from[axis] == std::round(from[axis])) ? 1 : 0;
  const bool crosses_domain = from == to;
  if (on_planes < (crosses_domain ? 3 : 2))
    shape.origin.fail("RADIUS", "a wire that is thinner than 1.5 cells must lie on a line of the grid");
}

void check_size(const ShapeSettings& shape, const Plan& plan) {
  constexpr double plainly_too_large = 30;
  const Box& domain = plan.layout.given;
  if (shape.radius > plainly_too_large * norm(domain.size()) && shape.cut.empty() && shape.within.empty() &&
      Body(shape, plan.input.medium(shape), plan.layout).signed_distance(domain.centre(), HUGE_VAL) <
          -norm(domain.size()))
    shape.origin.fail("RADIUS", "the shape swallows the whole domain. Lengths are in m; for a background, take a BOX");
}

void check_place(const ProbeSettings& probe, const Plan& plan) {
  constexpr double most_rows = 2e6;
  const Layout& layout = plan.layout;
  if (probe.kind == ProbeKind::Power) return;
  if (!layout.holds(probe.region.lower))
    probe.origin.fail(probe.is_point() ? "AT" : "LOWER", "lies outside the domain");
  if (!layout.holds(probe.region.upper)) probe.origin.fail("UPPER", "lies outside the domain");
  const Cell size = layout.nearest_block(probe.region).size();
  if (probe.kind == ProbeKind::Flux) {
    int thin = 0, flat = 0;
    for (int axis = 0; axis < 3; ++axis) {
      thin += size[axis] == 0 ? 1 : 0;
      flat += !layout.is_flat(axis) && probe.region.size()[axis] == 0 ? 1 : 0;
    }
    if (thin > 1 || thin != flat)
      probe.origin.fail("UPPER", "expected a plane or a box that is at least a cell in size");
    return;
  }
  double rows = probe.kind == ProbeKind::Spectrum ? static_cast<double>(plan.frequencies_of(probe).size()) : 1;
  for (int axis = 0; axis < 3; ++axis) rows *= layout.is_flat(axis) ? 1 : size[axis] + 1;
  if (rows > most_rows)
    probe.origin.fail("UPPER", text("the probe would write ", rows, " rows at a time, and the limit is ", most_rows));
}

void check_ending(const Plan& plan) {
  const Input& input = plan.input;
  if (const double steps = input.settings.end_time.value_or(0) / plan.layout.time_step; steps >= INT_MAX) {
    input.settings.origin.fail("MAXTIME", text("would take ", steps, " steps, and the limit is ", INT_MAX,
                                               ". Leave it out, and the run ends when its results have settled"));
  }
  const auto loses = [&](const ShapeSettings& shape) { return input.medium(shape).has_loss(); };
  if (input.settings.has_limit() || plan.seeks_only_resonances() ||
      plan.layout.open != Block{{}, plan.layout.shape.cells} || std::ranges::any_of(input.shapes, loses) ||
      std::ranges::any_of(input.loads, &Medium::has_loss))
    return;
  input.settings.origin.fail("MAXTIME", "is needed, since nothing absorbs the waves and they would ring for ever");
}

/// What the transforms keep: for each frequency, two doubles for each value that they watch.
double bytes_of_monitors(const Plan& plan) {
  const Layout& layout = plan.layout;
  const auto cells_of = [](const Block& block) {
    const Vec3d size = convert<double>(block.size());
    return std::max(size.x, 1.0) * std::max(size.y, 1.0) * std::max(size.z, 1.0);
  };
  const auto on_surface = [&](const Block& block) {
    double values = 0;
    for (int axis = 0; axis < 3; ++axis)
      values += layout.is_flat(axis) ? 0 : 8 * cells_of(block) / std::max(block.size()[axis], 1);
    return std::min(values, 8 * cells_of(block));
  };
  const Box lossy = plan.scene.bounds_of_lossy_bodies(0);
  // The heat keeps a permittivity too.
  double values = on_surface(layout.open) + (lossy.is_empty() ? 0 : 1.5 * 3 * cells_of(layout.nearest_block(lossy)));
  for (const ProbeSettings& probe : plan.input.probes) {
    const auto frequencies = static_cast<double>(plan.frequencies_of(probe).size());
    if (probe.kind == ProbeKind::Flux) values += frequencies * on_surface(layout.nearest_block(probe.region));
    if (probe.kind == ProbeKind::Power && !plan.signal.is_steady()) values += frequencies * on_surface(layout.open);
  }
  return values * 2 * sizeof(double) * (plan.signal.is_steady() ? 2 : 1);
}

void check_memory(const Plan& plan) {
  const Vec3d cells = convert<double>(plan.layout.shape.cells);
  constexpr double arrays = 6 + 3;  // an output has one more quantity on the edges
  const double of_fields = cells.x * cells.y * cells.z * arrays * static_cast<double>(plan.real_bytes());
  const double needed = (of_fields + bytes_of_monitors(plan)) / mpi::size();
  if (needed <= room_for_kernels()) return;
  plan.input.settings.origin.fail(
      "SPACING", text("the fields and probes on ", cells.x, " x ", cells.y, " x ", cells.z, " cells of ",
                      plan.layout.spacing(), " m need ", byte_size(needed), " on each rank, and there is room for ",
                      byte_size(room_for_kernels()), ". Lengths are in m and frequencies in Hz"));
}

}  // namespace

void check_input(const Input& input, Mistakes& mistakes) {
  constexpr std::size_t most_sources = 1000;  // each has kernels of its own
  if (input.sources.empty())
    mistakes.add({{input.settings.origin.section.file, 0, "MAXWELL SOURCES"},
                  "is missing or empty, so the field would stay zero"});
  if (input.sources.size() > most_sources)
    mistakes.add({input.sources[most_sources].origin.section, text("a run has at most ", most_sources, " sources")});
  for (const SourceSettings& source : input.sources) {
    if (source.lag_degrees != 0 && !input.settings.frequency)
      mistakes.add({source.origin.of("LAG"), "is for a steady wave, and the run has a pulse"});
  }
  for (const ShapeSettings& shape : input.shapes) mistakes.attempt([&] { check_medium_of(shape, input); });
  for (const ProbeSettings& probe : input.probes) mistakes.attempt([&] { check_frequencies(probe, input.settings); });
}

void check_plan(const Plan& plan, Mistakes& mistakes) {
  mistakes.attempt([&] { check_memory(plan); });
  mistakes.attempt([&] { check_ending(plan); });
  for (const SourceSettings& source : plan.input.sources) {
    if (source.kind == SourceKind::Point) mistakes.attempt([&] { check_point_source(source, plan); });
  }
  for (const ShapeSettings& shape : plan.input.shapes) {
    mistakes.attempt([&] { check_wire(shape, plan); });
    mistakes.attempt([&] { check_size(shape, plan); });
  }
  for (const ProbeSettings& probe : plan.input.probes) mistakes.attempt([&] { check_place(probe, plan); });
}

}  // namespace sluice::maxwell
