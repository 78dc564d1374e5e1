#include "core/output/series_settings.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/text_file.hpp"

namespace sluice {

void declare_series(input::Keys& keys, SeriesSettings& series, int usual_every, const std::string& usual_times) {
  keys.remember(series.origin);
  const auto read_name = [&series](const input::Value& value) {
    constexpr std::size_t longest = 100;
    const std::string& name = series.name = value.string();
    const auto is_unfit = [](unsigned char letter) { return letter < ' ' || letter == '/' || letter == '\\'; };
    if (name.empty() || name.size() > longest || std::ranges::any_of(name, is_unfit) || !is_intact_text(name))
      value.fail_expecting(
          text("a name for a file: up to ", longest, " bytes of UTF-8, on one line and without a slash"));
  };
  keys.custom("NAME", "string", "A part of the file's name.", read_name).required();
  keys.add("EVERY", series.cadence.every,
           "Writes at multiples of this step." + (usual_every > 0 ? "" : " Default: " + usual_times + '.'))
      .at_least(0)
      .default_value = usual_every > 0 ? text(usual_every) : "";
  keys.add("INTERVAL", series.cadence.interval, "Writes in the first step that reaches each multiple of this time.")
      .above(0);
  keys.then([&series, usual_every] {
    if (!series.has_cadence()) series.cadence.every = usual_every;
  });
}

void claim_name(const SeriesSettings& series, std::set<std::string>& names, Mistakes& mistakes) {
  constexpr std::size_t most = 500;  // each keeps a file open
  if (!names.insert(lower_case(series.name)).second)
    mistakes.add({series.origin.of("NAME"), quote(series.name) + " is used twice"});
  if (names.size() == most + 1) mistakes.add({series.origin.section, text("the list has at most ", most, " entries")});
}

}  // namespace sluice
