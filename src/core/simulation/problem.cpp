#include "core/simulation/problem.hpp"

#include <climits>

namespace sluice {

void Problem::choose_frames(SeriesSettings& series) {
  constexpr int frames = 50;
  if (series.has_cadence() || series.cadence.is_ever_due()) return;
  if (schedule.is_adaptive && std::isnormal(schedule.end_time) && schedule.last_step == INT_MAX) {
    series.cadence.interval = schedule.end_time / frames;
    return choices.note(series.origin.section.key, "INTERVAL", text(*series.cadence.interval));
  }
  const int steps = schedule.is_adaptive ? schedule.last_step : schedule.final_step(0, 0, schedule.time_step);
  series.cadence = {std::max(1, (steps - 1) / frames + 1), {}, steps};
  choices.note(series.origin.section.key, "EVERY", text(series.cadence.every));
}

bool Problem::has_section(std::initializer_list<const char*> names) const {
  return std::ranges::any_of(document.root().children, [&](const input::Node& section) {
    return std::ranges::any_of(names, [&](const char* name) { return input::matches(name, section.key); });
  });
}

void Problem::refuse_sections(input::Keys& all, std::initializer_list<const char*> names,
                              const std::string& reason) const {
  for (const char* name : names) {
    all.custom(name, "", "", [this, reason](const input::Value& value) {
      const bool is_empty =
          value.is_null() || (value.is_map() && value.members().empty()) || (value.is_list() && value.items().empty());
      if (!is_empty && !numerics.follows_4c(Switch::solid_defaults)) value.fail(reason);
    });
  }
}

}  // namespace sluice
