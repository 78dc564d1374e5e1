#include "core/output/run_list.hpp"

#include <algorithm>
#include <fstream>
#include <regex>

#include "core/output/file.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

namespace fs = std::filesystem;

std::string first_line(const fs::path& prefix, bool is_continuation) {
  std::string name = prefix.filename();
  std::ranges::replace(name, '\n', ' ');
  return is_continuation ? "continues " + name.substr(0, name.rfind('-')) : "a run of sluice";
}

bool matches(std::string_view entry, std::string_view name) {
  const std::size_t number = name.find(any_number);
  if (number == std::string_view::npos) return entry == name;
  if (!entry.starts_with(name.substr(0, number))) return false;
  const std::size_t end = std::min(entry.find_first_not_of("0123456789", number), entry.size());
  return end > number && matches(entry.substr(end), name.substr(number + any_number.size()));
}

/// The entries of the folder whose names are `start` and then `name`, and what lies further down in them.
void collect(const fs::path& folder, const std::string& start, std::string_view name, std::vector<fs::path>& files) {
  const std::size_t slash = name.find('/');
  const std::string_view level = name.substr(0, slash);
  if (start.empty() && level == "..") return;
  const bool is_numbered = level.find(any_number) != std::string_view::npos;
  for (const std::string& entry : is_numbered ? names_in(folder) : std::vector{text(start, level)}) {
    if (!entry.starts_with(start) || !matches(std::string_view(entry).substr(start.size()), level)) continue;
    if (slash != std::string_view::npos) {
      collect(folder / entry, "", name.substr(slash + 1), files);
    } else if (is_numbered || is_there(folder / entry)) {
      files.push_back(folder / entry);
    }
  }
}

}  // namespace

std::vector<fs::path> files_named(const fs::path& prefix, const std::string& name) {
  std::vector<fs::path> files;
  collect(prefix.parent_path(), prefix.filename(), name, files);
  return files;
}

std::optional<RunList> RunList::read(const fs::path& prefix) {
  std::error_code ignored;
  if (!fs::is_regular_file(path_of(prefix), ignored)) return std::nullopt;
  std::ifstream file(path_of(prefix));
  std::string line;
  std::getline(file, line);
  RunList list;
  list.is_continuation = line == first_line(prefix, true);
  if (!list.is_continuation && line != first_line(prefix, false)) return std::nullopt;
  const std::regex beginning(R"(from step (\d{1,9}) of (run (\d{1,9})|another prefix))");
  for (std::smatch parts; std::getline(file, line);) {
    if (line.starts_with('-')) {
      const std::size_t tab = line.find('\t');
      list.names[line.substr(0, tab)] = tab == std::string::npos ? "" : line.substr(tab + 1);
    } else if (std::regex_match(line, parts, beginning)) {
      list.first_step = std::stoi(parts[1]);
      if (parts[3].matched) list.parent = std::stoi(parts[3]);
    }
  }
  return list;
}

std::string RunList::contents(const fs::path& prefix) const {
  std::string lines = first_line(prefix, is_continuation) + '\n';
  if (first_step)
    lines += text("from step ", *first_step, " of ", parent ? text("run ", *parent) : "another prefix", '\n');
  for (const auto& [name, note] : names) lines += text(name, note.empty() ? "" : "\t", note, '\n');
  return lines;
}

std::map<int, fs::path> runs_under(const fs::path& prefix) {
  constexpr std::size_t most_digits = 9;
  std::map<int, fs::path> runs{{0, prefix}};
  for (fs::path run : files_named(prefix, '-' + any_number + ".run")) {
    const std::string number =
        run.replace_extension().filename().string().substr(prefix.filename().string().size() + 1);
    const std::optional<RunList> list = RunList::read(run);
    if (list && list->is_continuation && number.size() <= most_digits) runs.emplace(std::stoi(number), run);
  }
  return runs;
}

void add_vtk_series(OutputNames& names, const std::string& series, const std::string& ending) {
  const std::string frame = text("-vtk-files/", series, '-', any_number);
  names.insert({{text('-', series, ".pvd"), ""},
                {text(frame, ".p", ending), ""},
                {text(frame, '-', any_number, '.', ending), ""}});
}

}  // namespace sluice
