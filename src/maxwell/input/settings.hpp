#pragma once

#include <array>
#include <deque>
#include <optional>

#include "core/input/materials.hpp"
#include "core/output/series_settings.hpp"
#include "core/shapes/form.hpp"
#include "maxwell/input/medium.hpp"

namespace sluice::maxwell {

enum class Side : std::uint8_t { Absorbing, Metal, Periodic };

/// The section MAXWELL DYNAMIC.
struct Settings {
  Box box{{}, {}};
  std::optional<double> spacing, courant;
  std::array<Side, 6> sides{};  ///< in the order of `face_names`
  std::optional<int> absorbing_cells;
  bool is_double = false;

  std::optional<double> frequency;
  std::vector<double> band;
  std::optional<int> function;

  std::optional<double> end_time, tolerance;
  std::optional<int> last_step, results_every;
  int restart_every = 0;
  input::Origin origin;

  bool is_flat(int axis) const { return box.lower[axis] == box.upper[axis]; }
  double lowest_frequency() const { return frequency ? *frequency : band.front(); }
  double highest_frequency() const { return frequency ? *frequency : band.back(); }
  double middle_frequency() const { return (lowest_frequency() + highest_frequency()) / 2; }
  bool has_limit() const { return end_time || last_step; }
  bool stops_by_itself() const { return !function && (tolerance || !has_limit()); }
};

void declare(input::Keys& keys, Settings& settings);

struct Cutter : Form {
  FormKind kind = FormKind::Box;
};

void declare(input::Keys& keys, Cutter& cutter);

/// An entry of MAXWELL GEOMETRY.
struct ShapeSettings : Cutter {
  std::optional<int> material;
  std::vector<Cutter> cut, within;
};

void declare(input::Keys& keys, ShapeSettings& shape);

enum class SourceKind : std::uint8_t { Point, PlaneWave, Te10 };

/// An entry of MAXWELL SOURCES.
struct SourceSettings {
  SourceKind kind = SourceKind::Point;
  Vec3d position;
  int face = 0;
  Box port = Box::everything();
  std::optional<Vec3d> polarisation;
  double amplitude = 1, power = 1, lag_degrees = 0;
  input::Origin origin;
};

void declare(input::Keys& keys, SourceSettings& source);

enum class ProbeKind : std::uint8_t { Field, Spectrum, Flux, Power, Resonances };

struct ProbeSettings : SeriesSettings {
  ProbeKind kind = ProbeKind::Field;
  Box region{{}, {}};  ///< a point, if it has AT
  std::vector<double> frequencies;
  std::optional<int> frequency_count;

  bool is_point() const { return origin.has("AT"); }
};

void declare_probes(input::Keys& kinds, std::deque<ProbeSettings>& probes);

/// All that an input file says about the electromagnetic field.
struct Input {
  Settings settings;
  std::vector<ShapeSettings> shapes;
  std::vector<SourceSettings> sources;
  std::deque<ProbeSettings> probes;
  const std::vector<MaterialEntry>* materials = nullptr;

  /// Those that particles bring. If there are any, an exchange solves the field, and the clock is not its own.
  std::vector<const Medium*> loads;
  double detail_of_loads = HUGE_VAL;  ///< the spacing of their particles

  /// The only one of the file if no number is given. Otherwise an InputError at the place.
  const Medium& medium(std::optional<int> number, const Place& place) const;
  const Medium& medium(const ShapeSettings& shape) const { return medium(shape.material, shape.origin.of("MAT")); }
};

}  // namespace sluice::maxwell
