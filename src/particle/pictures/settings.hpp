#pragma once

#include "core/geometry/box.hpp"
#include "core/output/series_settings.hpp"
#include "particle/field.hpp"

namespace sluice {

enum class WallStyle : std::uint8_t { Automatic, Solid, Behind, Hidden };

/// An entry of PICTURES.
struct PictureSettings : SeriesSettings {
  std::optional<Field> field;  ///< without one, particles are coloured by phase
  std::vector<double> range;
  Box region = Box::everything();
  std::optional<Vec3d> view, up;
  int size = 1200;
  WallStyle walls = WallStyle::Automatic;
  PerPhase<bool> hidden_phases;
};

void declare(input::Keys& keys, PictureSettings& picture);

/// `states` are those of the run.
void check_pictures(const std::vector<PictureSettings>& pictures, const ParticleContainer& states,
                    const std::vector<Phase>& phases, Mistakes& mistakes);

}  // namespace sluice
