#include "core/input/keys.hpp"
#include "core/text.hpp"

namespace sluice::input {
namespace {

std::string shown_name(const Key& key) {
  return key.name.ends_with('*') ? key.name.substr(0, key.name.size() - 1) + "n" : key.name;
}

/// Nested keys that a section has already explained, as those common to all shapes, are only named.
std::string rows(const Keys& keys, const std::string& parent, std::set<std::string>& explained) {
  std::string table;
  std::vector<std::string> repeated;
  for (const Key& key : keys.all()) {
    if (key.help.empty()) continue;
    const std::string range = key.range().empty() ? "" : " " + key.range();
    const std::string value = key.default_value.empty() ? "" : "`" + key.default_value + "`";
    const std::string cells =
        text("` | ", key.type, range, " | ", key.is_required ? "required" : value, " | ", key.help);
    if (!explained.insert(key.name + cells).second) {
      repeated.push_back(key.name);
      continue;
    }
    const std::string name = parent + shown_name(key);
    table += text("| `", name, cells, " |\n");
    if (key.visit_inner) key.visit_inner([&](const Keys& inner) { table += rows(inner, name + ":", explained); });
  }
  if (!repeated.empty()) table += text("| `", parent, "…` | | | `", joined(repeated, "`, `"), "` as above. |\n");
  return table;
}

}  // namespace

std::string reference(const Keys& sections) {
  std::string page =
      "# Input reference\n\n"
      "Every section and key that sluice acts on. `sluice --input-reference` prints this page from the declarations in "
      "the\n"
      "source. [Input files](input.md) explains the format.\n";
  for (const Key& section : sections.all()) {
    if (section.help.empty()) continue;
    page += text("\n## `", shown_name(section), "`\n\n", section.help, section.is_required ? " Required." : "", '\n');
    if (!section.visit_inner) continue;
    page += text("\n| ", section.type == "list" ? "Key of an entry" : "Key",
                 " | Type | Default | Meaning |\n|---|---|---|---|\n");
    std::set<std::string> explained;
    section.visit_inner([&](const Keys& keys) { page += rows(keys, "", explained); });
  }
  return page;
}

}  // namespace sluice::input
