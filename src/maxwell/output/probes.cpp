#include "maxwell/output/probes.hpp"

#include "core/parallel/mpi.hpp"
#include "core/text.hpp"
#include "maxwell/input/vacuum.hpp"
#include "maxwell/output/derived.hpp"

namespace sluice::maxwell {
namespace {

using Table = std::vector<CsvRow>;

/// Before a steady wave's first window is over, there is nothing to say.
CsvRow row_of(const std::vector<double>& values) {
  CsvRow row;
  for (const double value : values) row.push_back(std::isfinite(value) ? std::optional(value) : std::nullopt);
  return row;
}

double in_si_units(double value, int component) { return component < 3 ? value : value / vacuum_impedance; }

std::string name_of(int component) { return text(component < 3 ? "electric_" : "magnetic_", "xyz"[component % 3]); }

/// Writes the points of a region as the centres of cells.
class RegionFiles {
 public:
  RegionFiles(const Gauge& gauge, double spacing, const OutputPlace& place)
      : points_(gauge.points.value()), spacing_(spacing), place_(place), name_(series_of(*gauge.settings)) {
    start_anew();
    if (series_ && place.earlier && gauge.frequencies.size() == 1)
      series_->inherit(place.earlier->prefix, place.earlier->step);
  }

  void start_anew() {
    if (name_) series_.emplace(place_.prefix, *name_, place_.vtk);
  }

  struct Array {
    std::string name;
    std::vector<int> columns;
  };

  void write(int number, double time, std::span<const CsvRow> rows, const std::vector<Array>& arrays) {
    if (!series_) return;
    const Cell size = points_.lattice().size();
    const VtkImage::Extent whole{0, size.x, 0, size.y, 0, size.z};
    VtkImage image{.origin = points_.position_of(0) - spacing_ / 2 * Vec3d{1, 1, 1},
                   .spacing = spacing_,
                   .whole = whole,
                   .pieces = std::vector<VtkImage::Extent>(mpi::size()),
                   .arrays = {}};
    image.pieces.front() = whole;
    std::deque<std::vector<double>> kept;
    for (const Array& array : arrays) {
      std::vector<double>& values = kept.emplace_back();
      for (const CsvRow& row : rows) {
        for (const int column : array.columns) values.push_back(row[column].value_or(0));
      }
      image.arrays.push_back({array.name, static_cast<int>(array.columns.size()), values});
    }
    mpi::on_root([&] { series_->write(number, time, image); });
  }

 private:
  const Points& points_;
  double spacing_;
  const OutputPlace& place_;
  std::optional<std::string> name_;
  std::optional<VtkSeries> series_;
};

void measure_field(Probe& probe, const Gauge& gauge, const Solver& solver, const Moment& now,
                   const OutputPlace& place) {
  probe.columns = {"x", "y", "z"};
  for (int component = 0; component < 6; ++component) probe.columns.push_back(name_of(component));
  probe.measure = [&gauge, &solver, &now,
                   files = std::make_shared<RegionFiles>(gauge, solver.plan().layout.spacing(), place)] {
    const Points& points = gauge.points.value();
    const std::vector<double> values = points.read(solver.fields());
    Table rows;
    for (int point = 0; point < points.count(); ++point) {
      const Vec3d position = points.position_of(point);
      CsvRow& row = rows.emplace_back(row_of({position.x, position.y, position.z}));
      for (int component = 0; component < 6; ++component)
        row.emplace_back(in_si_units(values[6 * point + component], component));
    }
    files->write(now.step, now.time, rows, {{"electric", {3, 4, 5}}, {"magnetic", {6, 7, 8}}});
    return rows;
  };
}

Table rows_of_spectrum(const Gauge& gauge, int frequency, const std::vector<double>& heat) {
  const Points& points = gauge.points.value();
  const std::vector<std::complex<double>> phasors = points.read(*gauge.spectrum, frequency);
  Table rows;
  for (int point = 0; point < points.count(); ++point) {
    const Vec3d position = points.position_of(point);
    const std::complex<double>* own = &phasors[6L * point];
    std::vector<double> row{gauge.frequencies[frequency], position.x, position.y, position.z,
                            std::sqrt(std::norm(own[0]) + std::norm(own[1]) + std::norm(own[2]))};
    for (int component = 0; component < 6; ++component)
      row.insert(row.end(),
                 {in_si_units(own[component].real(), component), in_si_units(own[component].imag(), component)});
    if (!heat.empty()) row.push_back(heat[6L * point] + heat[6L * point + 1] + heat[6L * point + 2]);
    rows.push_back(row_of(row));
  }
  return rows;
}

void measure_spectrum(Probe& probe, const Gauge& gauge, Solver& solver, const Monitors& monitors, const Moment& now,
                      const OutputPlace& place) {
  probe.columns = {"frequency", "x", "y", "z", "amplitude"};
  for (int component = 0; component < 6; ++component)
    probe.columns.insert(probe.columns.end(), {name_of(component) + "_real", name_of(component) + "_imaginary"});
  std::vector<RegionFiles::Array> arrays{{"amplitude", {4}},
                                         {"electric real", {5, 7, 9}},
                                         {"electric imaginary", {6, 8, 10}},
                                         {"magnetic real", {11, 13, 15}},
                                         {"magnetic imaginary", {12, 14, 16}}};
  const bool has_heat = solver.plan().signal.is_steady();
  if (has_heat) {
    arrays.push_back({"heat", {static_cast<int>(probe.columns.size())}});
    probe.columns.emplace_back("heat");
  }
  probe.measure = [&, has_heat, arrays,
                   files = std::make_shared<RegionFiles>(gauge, solver.plan().layout.spacing(), place)] {
    const std::vector<double> heat =
        has_heat ? gauge.points.value().read(heat_on_edges(solver, monitors)) : std::vector<double>();
    if (gauge.frequencies.size() > 1) files->start_anew();
    Table all;
    for (int k = 0; k < std::ssize(gauge.frequencies); ++k) {
      const Table rows = rows_of_spectrum(gauge, k, heat);
      all.insert(all.end(), rows.begin(), rows.end());
      // A series can go by the time or by the frequency, and not by both.
      if (gauge.frequencies.size() == 1) files->write(now.step, now.time, rows, arrays);
      if (gauge.frequencies.size() > 1) files->write(k, gauge.frequencies[k], rows, arrays);
    }
    return all;
  };
}

void measure_power(Probe& probe, const Gauge& gauge, const Plan& plan, const Monitors& monitors) {
  probe.columns = {"frequency"};
  for (const auto& [name, value] : name_powers({}, plan, true)) probe.columns.push_back(name);
  probe.measure = [&] {
    Table rows;
    for (int k = 0; k < std::ssize(gauge.frequencies); ++k) {
      std::vector<double> row{gauge.frequencies[k]};
      for (const auto& [name, value] : name_powers(monitors.powers_of(gauge, k), plan, true)) row.push_back(value);
      rows.push_back(row_of(row));
    }
    return rows;
  };
}

void measure_flux(Probe& probe, const Gauge& gauge) {
  probe.columns = {"frequency", "power"};
  probe.measure = [&gauge] {
    Table rows;
    for (int k = 0; k < std::ssize(gauge.frequencies); ++k)
      rows.push_back(row_of({gauge.frequencies[k], gauge.flux.value().power(k)}));
    return rows;
  };
}

void measure_resonances(Probe& probe, const Gauge& gauge) {
  probe.columns = {"frequency", "quality", "decay_rate", "amplitude", "error"};
  probe.measure = [&gauge] {
    Table rows;
    for (const Mode& mode : gauge.resonances.value().modes()) {
      const bool has_decay = mode.decay_rate > 3 * two_pi * std::max(mode.error, 1e-10 * mode.frequency);
      rows.push_back(row_of({mode.frequency, has_decay ? std::numbers::pi * mode.frequency / mode.decay_rate : HUGE_VAL,
                             mode.decay_rate, mode.amplitude, mode.error}));
    }
    return rows;
  };
}

}  // namespace

std::optional<std::string> series_of(const ProbeSettings& probe) {
  const bool has_points = probe.kind == ProbeKind::Field || probe.kind == ProbeKind::Spectrum;
  return has_points && !probe.is_point() ? std::optional("maxwell-" + probe.name) : std::nullopt;
}

Probe make_probe(const Gauge& gauge, Solver& solver, const Monitors& monitors, const Moment& now,
                 const OutputPlace& place) {
  Probe probe{.settings = gauge.settings, .columns = {}, .measure = {}, .includes_last_step = true};
  switch (gauge.settings->kind) {
    case ProbeKind::Field: measure_field(probe, gauge, solver, now, place); break;
    case ProbeKind::Spectrum: measure_spectrum(probe, gauge, solver, monitors, now, place); break;
    case ProbeKind::Flux: measure_flux(probe, gauge); break;
    case ProbeKind::Power: measure_power(probe, gauge, solver.plan(), monitors); break;
    case ProbeKind::Resonances: measure_resonances(probe, gauge); break;
  }
  return probe;
}

}  // namespace sluice::maxwell
