#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/geometry/box.hpp"
#include "core/output/series_settings.hpp"

namespace sluice {

enum class WallStyle : std::uint8_t { Automatic, Solid, Behind, Hidden };

/// An entry of PICTURES. The fields give the words of FIELD and HIDE their meaning.
struct PictureSettings : SeriesSettings {
  std::optional<input::Value> field;
  std::vector<input::Value> hidden;
  bool hides_solid = false, is_smooth = false;
  bool is_overview = false;  ///< that of --check, which shows no values
  std::vector<double> range, stress_range;
  double magnification = 1;
  Box region = Box::everything();
  std::optional<Vec3d> view, up;
  int size = 1200;
  WallStyle walls = WallStyle::Automatic;
};

void declare(input::Keys& keys, PictureSettings& picture);

}  // namespace sluice
