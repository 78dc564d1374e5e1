#include "maxwell/maxwell_field.hpp"

#include <climits>

#include "core/log.hpp"
#include "core/parallel/mpi.hpp"
#include "core/system/signals.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "maxwell/output/probes.hpp"
#include "maxwell/output/volume.hpp"
#include "maxwell/setup/fingerprint.hpp"

namespace sluice::maxwell {
namespace {

const char* const series_name = "maxwell";

}  // namespace

MaxwellField::MaxwellField(const Plan& plan, const std::deque<PictureSettings>& pictures, const Restart* restart)
    : plan_(plan), solver_(plan), monitors_(solver_) {
  for (const PictureSettings& picture : pictures)
    slices_.try_emplace(&picture, picture, solver_, monitors_, "picture " + picture.name);
  if (restart == nullptr) return;
  check_fingerprint(plan, *restart);
  read_state([this](Archive& state) { archive(state); }, *restart);
  solver_.fill_halos();
}

void MaxwellField::archive(Archive& archive) {
  solver_.archive(archive);
  monitors_.archive(archive);
  archive.number("solves", solves_);
  archive.number("clock time", now_.time);
}

void MaxwellField::write_restart(Hdf5File& part) {
  write_fingerprint(plan_, solver_.time(), part);
  write_state([this](Archive& state) { archive(state); }, part);
}

void MaxwellField::introduce(const Clock& clock) {
  const Layout& layout = plan_.layout;
  const Cell cells = layout.shape.cells;
  log::info(text("maxwell:   ", cells.x, " x ", cells.y, " x ", cells.z, " cells of ", layout.spacing(), " m, in ",
                 plan_.is_double ? "double" : "float", "; ",
                 std::lround(1 / (plan_.signal.frequency() * layout.time_step)), " steps in a period"));
  if (plan_.has_loads()) return;
  const std::string until = plan_.signal.is_steady() ? "until the field has settled" : "until the field has decayed";
  log::info(clock.final_step() == INT_MAX
                ? text("steps:     of ", layout.time_step, ", ", until)
                : text("steps:     ", clock.final_step() - clock.now().step, " of ", layout.time_step,
                       plan_.input.settings.stops_by_itself() ? ", or " + until : ""));
}

void MaxwellField::advance(const Step& /*step*/) {
  if (plan_.has_loads()) return;
  solver_.advance();
  monitors_.record();
}

bool MaxwellField::is_done() const {
  const Settings& settings = plan_.input.settings;
  return !plan_.has_loads() && settings.stops_by_itself() &&
         (monitors_.has_settled() || (!settings.has_limit() && monitors_.is_hopeless()));
}

std::string MaxwellField::why_unsettled() const {
  if (plan_.seeks_only_resonances())
    return "the resonances are not known to the TOLERANCE; see their column 'error', or narrow the BAND";
  const double change = monitors_.last_change();
  return text(
      "the electromagnetic field has not ", plan_.signal.is_steady() ? "settled" : "decayed",
      std::isfinite(change) ? text(std::setprecision(3), ": its results still change by ", 100 * change, " %") : "");
}

void MaxwellField::set_load(Load load) {
  for (const Source& source : solver_.sources()) {
    if (source.is_disturbed_by(load))
      throw Breakdown(source.drive().settings->origin.of("SIDE").describe(
          "the load has reached the side of the domain, where this wave is launched; enlarge the domain"));
  }
  solver_.set_load(std::move(load));
  monitors_.start_anew();
  ++solves_;
}

void MaxwellField::solve() {
  constexpr int steps_between_signals = 100;
  constexpr double seconds_between_lines = 10;
  Stopwatch since_line;
  while (!is_solved()) {
    if (solver_.steps() % steps_between_signals == 0) {
      signal_ = mpi::combined(sluice::stop_signal(), mpi::Combine::Max);
      if (signal_ != 0) return;
      if (since_line.seconds() > seconds_between_lines) {
        log::info(text("solve ", solves_, ", step ", solver_.steps(), ": ", why_unsettled()));
        since_line = {};
      }
    }
    solver_.advance();
    monitors_.record();
    if (monitors_.is_hopeless())
      throw Breakdown(why_unsettled() + "\nlikely cause: the load damps a resonance too little; raise the TOLERANCE");
  }
}

void MaxwellField::name_outputs(OutputNames& names) const {
  add_vtk_series(names, series_name, "vti");
  add_vtk_series(names, text("failure-", series_name), "vti");
  for (const ProbeSettings& probe : plan_.input.probes) {
    if (const std::optional<std::string> name = series_of(probe)) add_vtk_series(names, *name, "vti");
  }
}

void MaxwellField::open_output(const OutputPlace& place) {
  place_ = place;
  if (plan_.input.settings.results_every.value_or(plan_.signal.is_steady() ? 1 : 0) == 0) return;
  volume_.emplace(place.prefix, series_name, place.vtk);
  if (place.earlier) volume_->inherit(place.earlier->prefix, place.earlier->step);
  log::info(text("output:    ", place.prefix.string(), '-', series_name, ".pvd"));
}

void MaxwellField::write_output(const Clock& clock, OutputStage stage) {
  now_ = clock.now();
  if (!volume_ || stage != OutputStage::States) return;
  const std::optional<int> every = plan_.input.settings.results_every;
  if (!(every ? now_.step % *every == 0 : clock.is_finished())) return;
  const TimedRegion timer("output::maxwell");
  write_volume(*volume_, now_, solver_, monitors_);
}

void MaxwellField::write_failed_state(const OutputPlace& place) {
  VtkSeries series(place.prefix, text("failure-", series_name), place.vtk);
  write_volume(series, now_, solver_, monitors_);
}

std::vector<Probe> MaxwellField::probes() {
  std::vector<Probe> all;
  for (const Gauge& gauge : monitors_.gauges()) all.push_back(make_probe(gauge, solver_, monitors_, now_, place_));
  return all;
}

void MaxwellField::add_to(Scenery& scenery) {
  const Box box = drawn_box(plan_.layout);
  scenery.frame.include(box);
  scenery.with_walls.include(box);
  if (scenery.occupied.is_empty()) scenery.occupied = box;
  scenery.detail = std::max(scenery.detail, plan_.layout.spacing());
}

void MaxwellField::draw(Canvas& canvas) {
  if (canvas.picture.is_overview) return Slice(canvas.picture, solver_, monitors_, "").draw(canvas);
  slices_.at(&canvas.picture).draw(canvas);
}

void MaxwellField::count(Report& report) const {
  report.cells = solver_.grid().whole().count();
  if (!plan_.has_loads()) report.precision = plan_.is_double ? "Double" : "Float";
}

void MaxwellField::conclude(Report& report) {
  report.state_hash += hash_state([this](Archive& state) { archive(state); });
  if (plan_.has_loads()) {
    report.iterations.insert(report.iterations.end(),
                             {{"maxwell_solves", solves_}, {"maxwell_steps", solver_.steps()}});
    log::info(text("maxwell:   ", solves_, " solves, with ", solver_.steps(), " steps"));
  }
  if (!report.stopped_by.empty()) return;
  if (!monitors_.has_settled()) {
    if (!plan_.input.settings.has_limit())
      throw RunError(why_unsettled() + ". The probes hold what it has come to; give a larger TOLERANCE to accept that");
    const auto is_spectral = [](const ProbeSettings& probe) { return probe.kind != ProbeKind::Field; };
    if (std::ranges::none_of(plan_.input.probes, is_spectral)) return;
    throw RunError(text(why_unsettled(),
                        ". The probes by frequency hold what it has come to, which is not the result; ",
                        plan_.signal.is_given() ? "let the FUNCT end, and give a longer MAXTIME or a larger TOLERANCE"
                                                : "without MAXTIME and NUMSTEP the run goes on as long as it needs"));
  }
  if (plan_.seeks_only_resonances()) return;
  const Powers powers = monitors_.powers();
  report.power = name_powers(powers, plan_, false);
  report.power.emplace_back("imbalance", powers.imbalance());
  std::vector<std::string> parts;
  for (const auto& [name, value] : report.power) parts.push_back(text(name, ' ', std::setprecision(5), value));
  const int dimension = plan_.layout.dimension;
  log::info(text("power:     ", joined(parts), "; in ",
                 dimension == 3   ? "W"
                 : dimension == 2 ? "W/m"
                                  : "W/m^2",
                 " at ", plan_.signal.frequency(), " Hz"));
}

}  // namespace sluice::maxwell
