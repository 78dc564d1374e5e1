#include "maxwell/setup/plan.hpp"

#include "core/text.hpp"
#include "maxwell/input/vacuum.hpp"
#include "maxwell/setup/spacing.hpp"

namespace sluice::maxwell {
namespace {

double highest_cutoff(const std::vector<Wave>& waves, const Layout& layout) {
  double cutoff = 0;
  for (const Wave& wave : waves) cutoff = std::max(cutoff, wave.cutoff_frequency(layout));
  return cutoff;
}

Layout lay_out(const Input& input, input::Choices& choices) {
  constexpr int usual_layers = 10, margin_for_waves = 2;
  constexpr double most_cells_in_wave = 1e5;
  const Settings& settings = input.settings;
  const double spacing = find_spacing(input);
  if (!settings.spacing) choices.note(settings.origin.section.key, "SPACING", text(std::setprecision(9), spacing));
  if (const double wavelength = light_speed / settings.lowest_frequency(); wavelength > most_cells_in_wave * spacing) {
    settings.origin.fail(settings.frequency ? "FREQUENCY" : "BAND",
                         text("the wavelength of ", wavelength, " m is more than ", most_cells_in_wave, " cells of ",
                              spacing, " m, so a period would take too many steps. Frequencies are in Hz"));
  }
  const Layout bare(settings, spacing, {}, 0);
  const std::vector<Wave> waves = place_waves(input, bare, Scene(input, bare));

  // Near its cut-off a guided wave meets the layer at a slant, and is damped by the cosine of that.
  const double sine = highest_cutoff(waves, bare) / settings.lowest_frequency();
  const int thickness =
      settings.absorbing_cells.value_or(static_cast<int>(std::ceil(usual_layers / std::sqrt(1 - sine * sine))));
  std::array<int, 6> layers{};
  for (int face = 0; face < 6; ++face) {
    if (bare.absorbs(face) || std::ranges::count(waves, face, &Wave::face) > 0) layers[face] = thickness;
  }
  if (std::ranges::max(layers) == 0 && settings.absorbing_cells)
    settings.origin.fail("ABSORBING_CELLS", "has no effect, since no side absorbs");
  if (!settings.absorbing_cells && thickness != usual_layers)
    choices.note(settings.origin.section.key, "ABSORBING_CELLS", text(thickness));
  return {settings, spacing, layers, waves.empty() ? 0 : margin_for_waves};
}

}  // namespace

Plan::Plan(const Input& given, const Functions& functions, input::Choices& choices)
    : input(given),
      layout(lay_out(given, choices)),
      scene(given, layout),
      waves(place_waves(given, layout, scene)),
      signal(given.settings, functions, highest_cutoff(waves, layout)),
      is_double(given.settings.is_double),
      tolerance(given.settings.tolerance.value_or(has_loads()                               ? 5e-3
                                                  : signal.is_steady() || signal.is_given() ? 1e-3
                                                                                            : 1e-4)) {
  const double resolution = 1e-7 * amplification_of_rounding();
  const input::Origin& origin = input.settings.origin;
  choices.choose(origin, "PRECISION", is_double, resolution > tolerance / 10, "Double");
  if (!is_double && resolution > tolerance && input.settings.stops_by_itself())
    origin.fail("PRECISION", "Float is too coarse for the results to settle within the TOLERANCE; leave it out");
}

/// A small source radiates only a small share of the power that swings to and fro at it.
double Plan::amplification_of_rounding() const {
  constexpr double usual = 30;
  if (!has_source(SourceKind::Point) || layout.dimension == 1) return usual;
  const double phase = two_pi * input.settings.lowest_frequency() * layout.spacing() / light_speed;
  return std::max(usual, std::pow(phase, -layout.dimension));
}

double Plan::step_angle() const { return 2 * std::tan(two_pi * signal.frequency() * layout.time_step / 2); }

bool Plan::seeks_only_resonances() const {
  const auto count = [this](ProbeKind kind) { return std::ranges::count(input.probes, kind, &ProbeSettings::kind); };
  return count(ProbeKind::Resonances) > 0 &&
         count(ProbeKind::Resonances) + count(ProbeKind::Field) == std::ssize(input.probes);
}

std::vector<double> Plan::frequencies_of(const ProbeSettings& probe) const {
  constexpr int usual_count = 101;
  if (!probe.frequencies.empty()) return probe.frequencies;
  const bool is_region = probe.kind == ProbeKind::Spectrum && !probe.is_point();
  if (signal.is_steady() || (is_region && !probe.frequency_count)) return {signal.frequency()};
  const int count = probe.frequency_count.value_or(usual_count);
  std::vector<double> all(count);
  for (int k = 0; k < count; ++k) all[k] = std::lerp(input.settings.band[0], input.settings.band[1], k / (count - 1.0));
  return all;
}

double Plan::transit_time() const { return 2 * norm(layout.box_of({{}, layout.shape.cells}).size()) / light_speed; }

}  // namespace sluice::maxwell
