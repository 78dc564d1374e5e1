#include "maxwell/monitors/monitors.hpp"

#include "core/text.hpp"
#include "core/timers.hpp"
#include "maxwell/input/vacuum.hpp"

namespace sluice::maxwell {
namespace {

/// A plane counts along its axis, and a box outwards.
std::vector<Rectangle> rectangles_of(const ProbeSettings& probe, const Layout& layout) {
  const Block block = layout.nearest_block(probe.region);
  std::vector<Rectangle> sides;
  for (int face = 0; face < 6; ++face) {
    if (block.size()[face / 2] == 0) return {{block, face + 1}};
    if (!layout.is_flat(face / 2)) sides.push_back({block, face});
  }
  return sides;
}

/// Each counts against the largest of them, unless all are negligible.
void add_group(std::vector<Result>& results, const std::vector<double>& values, double negligible) {
  double size = negligible;
  for (const double value : values) size = std::max(size, std::abs(value));
  for (const double value : values) results.push_back({value, size});
}

}  // namespace

Monitors::Monitors(const Solver& solver)
    : solver_(solver),
      plan_(solver.plan()),
      recorder_(solver),
      balance_(recorder_, "balance", {plan_.signal.frequency()}),
      absorption_(recorder_) {
  for (const ProbeSettings& probe : plan_.input.probes) add_gauge(probe);
}

void Monitors::add_gauge(const ProbeSettings& probe) {
  const std::string name = text("probe ", gauges_.size());
  Gauge& gauge = gauges_.emplace_back(Gauge{&probe, plan_.frequencies_of(probe)});
  switch (probe.kind) {
    case ProbeKind::Field: gauge.points.emplace(solver_, probe.region); break;
    case ProbeKind::Spectrum:
      gauge.spectrum = &gauge.points.emplace(solver_, probe.region).add_transform(recorder_, name, gauge.frequencies);
      break;
    case ProbeKind::Flux:
      gauge.flux.emplace(recorder_, name, gauge.frequencies, rectangles_of(probe, plan_.layout));
      break;
    case ProbeKind::Power:
      if (!plan_.signal.is_steady()) gauge.balance.emplace(recorder_, name, gauge.frequencies);
      break;
    case ProbeKind::Resonances: gauge.resonances.emplace(recorder_, probe); break;
  }
}

void Monitors::record() {
  const TimedRegion timer("maxwell::monitors");
  const bool has_closed_window = recorder_.record();
  for (Gauge& gauge : gauges_) {
    if (gauge.resonances) gauge.resonances->record();
  }
  if (plan_.signal.is_steady() ? has_closed_window : solver_.time() >= next_look_) look();
}

void Monitors::start_anew() {
  absorption_.follow_media();
  settling_.forget();
  recorder_.start_anew();
  has_settled_ = false;
}

bool Monitors::is_hopeless() const {
  const double most_periods = plan_.has_loads() ? 5e3 : 1e5;
  const bool can_learn_more = !plan_.seeks_only_resonances() || std::ranges::any_of(gauges_, [](const Gauge& gauge) {
    return gauge.resonances && !gauge.resonances->is_full();
  });
  return !has_settled_ && (!can_learn_more || solver_.time() - recorder_.start() >
                                                  plan_.signal.duration() + most_periods / plan_.signal.frequency());
}

Powers Monitors::powers() const {
  Powers powers = balance_.at(0);
  powers.absorbed = absorption_.power();
  return powers;
}

/// Bodies may take next to nothing out of a plane wave, and a current may be unable to radiate. The input is then lost
/// in the rounding of what the source would give elsewhere.
double Monitors::size_of(const Powers& powers) const {
  const Layout& layout = plan_.layout;
  double usual = 0;
  if (powers.intensity > 0) {
    const Wave& wave = plan_.waves.front();
    const Block entrance = overlap(wave.total, solver_.grid().whole());
    usual =
        powers.intensity * layout.face_area() * static_cast<double>(entrance.count()) / entrance.size()[wave.axis()];
  }
  const double k = two_pi * plan_.signal.frequency() / light_speed;
  const double in_free_space = vacuum_impedance * std::array{0.25, k / 8, k * k / (6 * two_pi)}[layout.dimension - 1];
  for (const SourceSettings& source : plan_.input.sources)
    usual += source.kind == SourceKind::Point ? in_free_space * source.amplitude * source.amplitude : 0;
  // In double precision, what leaks through the windows takes the place of rounding.
  const double rounding = plan_.is_double && plan_.has_source(SourceKind::Point) ? 1e-9 : 1e-7;
  return std::max(std::abs(powers.input), usual * rounding * plan_.amplification_of_rounding() / plan_.tolerance);
}

std::vector<Result> Monitors::results(const Powers& powers) const {
  constexpr double negligible_share = 1e-3;
  const double negligible = negligible_share * size_of(powers);
  const double faint_field =
      negligible * vacuum_impedance / std::pow(norm(plan_.layout.given.size()), plan_.layout.dimension - 1);
  std::vector<Result> all;
  add_group(all, {powers.input, powers.reflected}, size_of(powers));
  add_group(all, {powers.escaped}, powers.intensity > 0 ? negligible : size_of(powers));
  add_group(all, {powers.absorbed}, negligible);
  for (const Gauge& gauge : gauges_) {
    std::vector<double> values;
    for (int k = 0; k < std::ssize(gauge.frequencies); ++k) {
      if (gauge.spectrum != nullptr)
        values.push_back(squared_amplitude(*gauge.spectrum, k) / gauge.points.value().count());
      if (gauge.flux) values.push_back(gauge.flux->power(k));
      if (!gauge.balance) continue;
      const Powers own = gauge.balance->at(k);
      values.insert(values.end(), {own.input, own.reflected, own.escaped});
    }
    add_group(all, values, gauge.spectrum != nullptr ? faint_field : gauge.balance ? size_of(powers) : negligible);
  }
  return all;
}

void Monitors::look() {
  const Signal& signal = plan_.signal;
  const double time = solver_.time(), largest = solver_.largest_value();
  // After a pulse nothing can grow, though a wave may still come to a focus.
  constexpr double sharpest_focus = 100;
  const bool is_driven = signal.is_steady() || signal.is_given() || time < signal.duration();
  if (!std::isfinite(largest) || (!is_driven && largest > sharpest_focus * peak_)) {
    throw Breakdown(
        text("the electromagnetic field blew up by its step ", solver_.steps(),
             "\nlikely cause: an absorbing side feeds a mode whose near field reaches it, or a medium with a "
             "negative permittivity; move that side farther out"));
  }
  if (is_driven) peak_ = std::max(peak_, largest);
  next_look_ = time + (time < signal.duration() ? signal.width() : time / 8);
  if (time < signal.duration()) return;

  const bool has_arrived = time >= std::max(recorder_.start(), signal.duration()) + plan_.transit_time();
  const auto have_resonances = [this] {
    return std::ranges::all_of(gauges_,
                               [](const Gauge& gauge) { return !gauge.resonances || gauge.resonances->are_settled(); });
  };
  if (plan_.seeks_only_resonances()) {
    has_settled_ = has_arrived && have_resonances();
    return;
  }
  const Powers now = powers();
  last_change_ = settling_.look(time - recorder_.start(), results(now));
  // While energy is still being stored or given back, the powers do not add up.
  const bool adds_up = std::abs(now.imbalance()) <= std::max(2 * plan_.tolerance, 1e-3) * size_of(now);
  const bool has_decayed = signal.is_steady() || largest <= std::sqrt(plan_.tolerance) * peak_;
  has_settled_ = has_arrived && last_change_ <= plan_.tolerance && adds_up && has_decayed && have_resonances();
}

void Monitors::archive(Archive& archive) {
  if (archive.restores()) absorption_.follow_media();
  recorder_.archive(archive);
  for (std::size_t k = 0; k < gauges_.size(); ++k) {
    if (gauges_[k].resonances) gauges_[k].resonances->archive(archive, text("probe ", k));
  }
  settling_.archive(archive);
  archive.number("next look", next_look_);
  archive.number("peak", peak_);
  archive.number("last change", last_change_);
  archive.number("has settled", has_settled_);
  double tolerance = plan_.tolerance;
  archive.number("tolerance", tolerance);
  has_settled_ &= tolerance <= plan_.tolerance;
}

}  // namespace sluice::maxwell
