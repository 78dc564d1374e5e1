#include "core/restart/folder.hpp"

#include <algorithm>
#include <random>
#include <regex>

#include "core/error.hpp"
#include "core/output/file.hpp"
#include "core/output/prefix.hpp"
#include "core/parallel/mpi.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

namespace fs = std::filesystem;
using Number = std::int64_t;

constexpr Number format_version = 4;

fs::path part_in(const fs::path& folder, int number) { return folder / text("part-", number, ".h5"); }

std::vector<int> steps_under(const fs::path& prefix) {
  const std::regex complete(R"(step-(\d{1,9}))");
  std::vector<int> steps;
  std::smatch parts;
  for (const std::string& name : names_in(RestartPlace{prefix}.folder().parent_path())) {
    if (std::regex_match(name, parts, complete)) steps.push_back(std::stoi(parts[1]));
  }
  std::ranges::sort(steps);
  return steps;
}

std::string describe_choice(std::vector<int> steps) {
  constexpr std::size_t most = 12;
  if (steps.empty()) return "it has none";
  std::ranges::sort(steps);
  std::vector<std::string> last;
  for (std::size_t k = steps.size() - std::min(most, steps.size()); k < steps.size(); ++k)
    last.push_back(text(steps[k]));
  return text("it has restarts of the steps ", steps.size() > most ? "..., " : "", joined(last));
}

std::optional<RestartPlace> search(const fs::path& prefix, std::optional<int> step) {
  const std::vector<fs::path> runs = runs_under(prefix);
  if (runs.empty()) throw InputError(text("nothing to restart: no run has written under '", prefix.string(), "'"));
  std::optional<RestartPlace> found;
  std::vector<int> all_steps;
  for (const fs::path& run : runs) {
    const std::vector<int> steps = steps_under(run);
    all_steps.insert(all_steps.end(), steps.begin(), steps.end());
    if (!step && !steps.empty()) found = {run, steps.back()};
    if (step && std::ranges::binary_search(steps, *step)) return RestartPlace{run, *step};
  }
  if (!step) return found;
  throw InputError(
      text("the run '", prefix.string(), "' has no restart of step ", *step, "; ", describe_choice(all_steps)));
}

}  // namespace

fs::path RestartPlace::folder() const {
  return text(prefix.string(), "-restart/step-", std::setfill('0'), std::setw(5), step);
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
  if (version > format_version) {
    throw InputError(text("the restart '", place.folder().string(), "' has format version ", version,
                          ", and this sluice reads up to version ", format_version, "; a newer sluice wrote it"));
  }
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
