#include "core/input/keys.hpp"
#include "core/text.hpp"

namespace sluice::input {
namespace {

std::string shown_name(const Key& key) {
  return key.name.ends_with('*') ? key.name.substr(0, key.name.size() - 1) + "n" : key.name;
}

std::string rows(const Keys& keys, const std::string& parent) {
  std::string table;
  for (const Key& key : keys.all()) {
    if (key.help.empty()) continue;
    const std::string name = parent + shown_name(key);
    const std::string range = key.range().empty() ? "" : " " + key.range();
    const std::string value = key.default_value.empty() ? "" : "`" + key.default_value + "`";
    table += text("| `", name, "` | ", key.type, range, " | ", key.is_required ? "required" : value, " | ", key.help,
                  " |\n");
    if (key.visit_inner) key.visit_inner([&](const Keys& inner) { table += rows(inner, name + ":"); });
  }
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
    section.visit_inner([&](const Keys& keys) { page += rows(keys, ""); });
  }
  return page;
}

}  // namespace sluice::input
