#pragma once

#include "core/input/keys.hpp"
#include "core/output/cadence.hpp"

namespace sluice {

/// What a probe and a series of pictures have in common.
struct SeriesSettings {
  std::string name;
  Cadence cadence;
  input::Origin origin;

  bool has_cadence() const { return origin.has("EVERY") || origin.has("INTERVAL"); }
};

/// Without EVERY and INTERVAL it is written every `usual_every` steps; if that is 0, Problem::choose_frames decides,
/// or else its field does as `usual_times` says.
void declare_series(input::Keys& keys, SeriesSettings& series, int usual_every,
                    const std::string& usual_times = "50 times in the run");

/// Adds a mistake if `names` has the name already, since some file systems ignore letter case.
void claim_name(const SeriesSettings& series, std::set<std::string>& names, Mistakes& mistakes);

}  // namespace sluice
