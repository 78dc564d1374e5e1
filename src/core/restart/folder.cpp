#include "core/restart/folder.hpp"

#include <algorithm>
#include <climits>
#include <random>
#include <regex>

#include "core/error.hpp"
#include "core/output/file.hpp"
#include "core/output/run_list.hpp"
#include "core/parallel/mpi.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

namespace fs = std::filesystem;
using Number = std::int64_t;

constexpr Number format_version = 5, oldest_format = 4;
const std::string ending_of_folder = "-restart";

fs::path part_in(const fs::path& folder, int number) { return folder / text("part-", number, ".h5"); }

std::vector<int> steps_under(const fs::path& prefix) {
  const std::regex complete(R"(step-(\d{1,9}))");
  std::vector<int> steps;
  std::smatch parts;
  for (const std::string& name : names_in(RestartPlace{prefix}.folder().parent_path())) {
    if (std::regex_match(name, parts, complete)) steps.push_back(std::stoi(parts[1]));
  }
  return steps;
}

std::string describe_choice(const std::vector<int>& steps) {
  constexpr std::size_t most = 12;
  if (steps.empty()) return "it has none";
  std::vector<std::string> last;
  for (std::size_t k = steps.size() - std::min(most, steps.size()); k < steps.size(); ++k)
    last.push_back(text(steps[k]));
  return text("it has restarts of the steps ", steps.size() > most ? "..., " : "", joined(last));
}

/// The restarts that lead up to the newest run: its own, those of the run that it continues up to the step at which it
/// did, and so on. What a run wrote after that step was abandoned.
struct History {
  std::map<int, fs::path> prefixes;  ///< by step
  bool began_elsewhere = false;      ///< from the restart of a run that is not among these
};

History trace_history(const std::map<int, fs::path>& runs) {
  History history;
  int last_step = INT_MAX;
  for (auto run = runs.rbegin(); run != runs.rend();) {
    for (const int step : steps_under(run->second)) {
      if (step <= last_step) history.prefixes.emplace(step, run->second);
    }
    const RunList list = RunList::read(run->second).value_or(RunList{});
    ++run;
    if (!list.first_step) continue;
    last_step = std::min(last_step, *list.first_step);
    run = std::find_if(run, runs.rend(), [&](const auto& earlier) { return earlier.first == list.parent; });
    history.began_elsewhere = run == runs.rend();
  }
  return history;
}

/// The folder PREFIX-restart stands for that one run.
std::map<int, fs::path> runs_named(const fs::path& source) {
  std::map<int, fs::path> runs = runs_under(source);
  if (runs.size() > 1 || RunList::read(source) || is_there(source.string() + ending_of_folder)) return runs;
  const std::string folder = source.has_filename() ? source : source.parent_path();
  if (folder.ends_with(ending_of_folder) && is_there(folder))
    return {{0, folder.substr(0, folder.size() - ending_of_folder.size())}};
  throw InputError(text("nothing to restart: no run has written under '", source.string(), "'"));
}

std::optional<RestartPlace> search(const fs::path& source, std::optional<int> step) {
  const std::map<int, fs::path> runs = runs_named(source);
  const History history = trace_history(runs);
  const std::map<int, fs::path>& prefixes = history.prefixes;
  if (!step && !prefixes.empty()) return RestartPlace{prefixes.rbegin()->second, prefixes.rbegin()->first};
  if (!step && !history.began_elsewhere) return std::nullopt;
  if (!step) {
    throw InputError(text("the run '", source.string(),
                          "' began from the restart of another run and wrote none of its own; name that one again with "
                          "--restartfrom"));
  }
  if (prefixes.contains(*step)) return RestartPlace{prefixes.at(*step), *step};
  std::vector<int> steps;
  for (const auto& entry : prefixes) steps.push_back(entry.first);
  std::string abandoned;
  for (const auto& [number, run] : runs) {
    if (is_there(RestartPlace{run, *step}.folder()))
      abandoned = text(". An abandoned run has one, which --restartfrom=", run.string(), ending_of_folder, " takes");
  }
  throw InputError(text("the run '", runs.rbegin()->second.string(), "' has no restart of step ", *step, "; ",
                        describe_choice(steps), abandoned));
}

}  // namespace

fs::path RestartPlace::folder() const {
  return text(prefix.string(), ending_of_folder, "/step-", std::setfill('0'), std::setw(5), step);
}

fs::path write_restart(const fs::path& prefix, int step, const std::function<void(Hdf5File&)>& fill_part) {
  fs::path folder = RestartPlace{prefix, step}.folder();
  const fs::path draft = folder.string() + ".incomplete";
  const Number stamp = mpi::combined(Number{std::random_device()()}, mpi::Combine::Sum);
  try {
    mpi::together([&] {
      make_parent_folder(draft / "");
      Hdf5File part(part_in(draft, mpi::rank()), Hdf5File::Mode::Create);
      part.write("format version", std::vector{format_version});
      part.write("step", std::vector<Number>{step});
      part.write("part", std::vector<Number>{mpi::rank(), mpi::size(), stamp});
      fill_part(part);
      part.commit();
    });
  } catch (const RunError&) {
    std::error_code ignored;
    if (mpi::is_root()) fs::remove_all(draft, ignored);
    throw;
  }
  mpi::on_root([&] {
    sync_to_disk(draft);
    move_path(draft, folder);
    sync_to_disk(folder.parent_path());
  });
  return folder;
}

std::optional<RestartPlace> find_restart(const fs::path& prefix, std::optional<int> step) {
  std::optional<RestartPlace> found;
  mpi::on_root([&] { found = search(prefix, step); });
  const RestartPlace place{mpi::first_text(found ? found->prefix : ""),
                           mpi::combined(found ? found->step : -1, mpi::Combine::Max)};
  return place.step >= 0 ? std::optional(place) : std::nullopt;
}

Restart::Restart(const RestartPlace& place)
    : place_(place), first_part_(part_in(place.folder(), 0), Hdf5File::Mode::Read) {
  const auto version = first_part_.read_one<Number>("format version");
  if (version > format_version || version < oldest_format) {
    throw InputError(text("the restart '", place.folder().string(), "' has format version ", version,
                          ", and this sluice reads the versions ", oldest_format, " to ", format_version));
  }
  format_ = static_cast<int>(version);
  const auto step = first_part_.read_one<Number>("step");
  if (step != place.step) first_part_.fail(text("it holds step ", step));
  part_count_ = static_cast<int>(first_part_.read<Number>("part", 3)[1]);
}

std::unique_ptr<Hdf5File> Restart::open_part(int number) const {
  auto part = std::make_unique<Hdf5File>(part_in(place_.folder(), number), Hdf5File::Mode::Read);
  const std::vector<Number> expected{number, part_count_, first_part_.read<Number>("part", 3)[2]};
  if (part->read<Number>("part", 3) != expected) part->fail("it is a part of another restart");
  return part;
}

void Restart::refuse_as_unfit(const std::string& reason) const {
  throw InputError(text("the restart '", place_.folder().string(), "' does not fit the input: ", reason));
}

}  // namespace sluice
