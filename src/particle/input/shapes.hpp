#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/shapes/form.hpp"
#include "core/shapes/motion.hpp"
#include "particle/phase.hpp"

namespace sluice {

enum class ShapeKind : std::uint8_t { Box, Tank, Sphere, Cylinder, Stl, Points, Inlet, Outlet };

/// A form, or a set of points, which has no `solid`.
struct BodySettings : Form {
  ShapeKind kind = ShapeKind::Box;
  std::vector<Vec3d> points;
  std::vector<double> radii;  ///< of the points, if their file has them
  Vec3<bool> lacks_column;    ///< in a table of points

  bool is_opening() const { return kind == ShapeKind::Inlet || kind == ShapeKind::Outlet; }
  bool is_box() const { return kind == ShapeKind::Box || kind == ShapeKind::Tank || is_opening(); }
};

/// An entry of CUT or WITHIN: the name of another shape, or a body.
struct CutterSettings : BodySettings {
  std::string name;
};

void declare(input::Keys& keys, CutterSettings& cutter);

enum class Lining : std::uint8_t { None, Outside, Inside };

/// What a shape inserts during the run.
struct SourceSettings {
  double mass_rate = 0, start = 0;
  std::optional<double> end, mass;
  Vec3d velocity;
  input::Origin origin;
};

void declare(input::Keys& keys, SourceSettings& source);

/// An entry of PARTICLE GEOMETRY.
struct ShapeSettings : BodySettings {
  std::string name;
  int part = 0;  ///< its position in the file's list from 1, which its particles carry as their state 'part'
  Phase phase = Phase::phase1;
  std::optional<int> material;
  std::optional<double> spacing;
  Lining lining = Lining::None;
  std::optional<int> layers;
  std::array<bool, 6> is_open{};
  std::vector<CutterSettings> cut, within;
  std::optional<PartMotion> motion;
  Vec3d velocity;
  bool is_hydrostatic = false, is_skewed = false;
  double surface_pressure = 0;
  std::optional<double> solid_fraction;
  std::optional<int> count, body, pd_body;
  std::string clump;
  std::optional<SourceSettings> source;
  Vec3<int> copies{1, 1, 1};
  Vec3d copy_shift;
  std::optional<Vec3d> outward;  ///< this and the next two are of an opening
  int function = -1;
  double given_value = 0;

  /// Grains at random places, and no lattice.
  bool is_scattered() const { return solid_fraction || count || source; }
  const char* key_of_scattering() const { return count ? "COUNT" : solid_fraction ? "SOLID_FRACTION" : "SOURCE"; }

  /// Otherwise it is cut from a larger one.
  bool has_own_lattice() const { return is_box() && !is_skewed && !is_scattered() && lining == Lining::None; }

  /// A wall that stands in the flow, as opposed to one that holds it.
  bool is_obstacle() const {
    return !is_mobile(phase) && kind != ShapeKind::Tank && kind != ShapeKind::Points && lining != Lining::Outside;
  }

  /// For messages.
  std::string label() const;
};

void declare(input::Keys& keys, ShapeSettings& shape);

/// The value of the state 'dirichlet function' for the particles of a shape with a MOTION.
inline int motion_flag_of(std::size_t shape) { return -1 - static_cast<int>(shape); }

/// The value of the state 'part' for the particles of a shape. Those of PARTICLES have 0.
inline int part_number_of(std::size_t shape) { return 1 + static_cast<int>(shape); }

/// Holds the keys of a shape against its phase, once that is known.
void check_role(const ShapeSettings& shape);

/// The position of the shape with this name. If there is none, that is an InputError at the place.
std::size_t find_shape(const std::vector<ShapeSettings>& shapes, const std::string& name, const Place& place);

}  // namespace sluice
