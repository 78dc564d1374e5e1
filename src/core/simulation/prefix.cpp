#include "core/simulation/prefix.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <set>

#include "core/error.hpp"
#include "core/log.hpp"
#include "core/parallel/mpi.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"

namespace sluice {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_as_busy(const fs::path& prefix) {
  throw InputError(text("another run is writing under the prefix '", prefix.string(),
                        "'; wait for its end, or choose another prefix"));
}

[[noreturn]] void refuse_as_foreign(const fs::path& file) {
  throw InputError(text("this run would write over '", file.string(),
                        "', which is not listed as the result of an earlier run under this prefix; move it away, or "
                        "choose another prefix"));
}

/// Where the file system has no locks, the run goes on without.
void lock(const Descriptor& list_file, const fs::path& prefix) {
  if (flock(list_file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) refuse_as_busy(prefix);
}

/// Those of the runs that there are under the prefix, by their prefixes.
std::map<fs::path, Descriptor> lock_lists(const fs::path& prefix) {
  std::map<fs::path, Descriptor> files;
  for (const auto& [number, run] : runs_under(prefix)) {
    if (RunList::read(run)) lock(files.try_emplace(run, RunList::path_of(run), O_RDWR).first->second, run);
  }
  return files;
}

std::set<fs::path> files_of(const fs::path& prefix, const OutputNames& names) {
  std::set<fs::path> files;
  for (const auto& [name, note] : names)
    std::ranges::copy(files_named(prefix, name), std::inserter(files, files.end()));
  return files;
}

bool is_taken(const fs::path& prefix, const OutputNames& names) {
  return is_there(RunList::path_of(prefix)) || !files_of(prefix, names).empty();
}

/// Folders go too, unless they hold a file of somebody else's.
void move_to_shelf(const fs::path& file, const fs::path& home, const fs::path& shelf) {
  const fs::path way = home.empty() ? file : file.lexically_relative(home);
  make_parent_folder(shelf / way);
  move_path(file, shelf / way);
  for (fs::path folder = way.parent_path(); !folder.empty(); folder = folder.parent_path())
    rmdir((home / folder).c_str());
}

void move_earlier_results_aside(const fs::path& prefix, const std::map<fs::path, Descriptor>& locked,
                                const OutputNames& names) {
  std::map<fs::path, RunList> lists;
  std::set<fs::path> earlier;
  for (const auto& [run, file] : locked) {
    lists[run] = RunList::read(run).value_or(RunList{});
    earlier.merge(files_of(run, lists[run].names));
  }
  if (!lists.contains(prefix) && is_there(RunList::path_of(prefix))) refuse_as_foreign(RunList::path_of(prefix));
  for (const fs::path& file : files_of(prefix, names)) {
    if (!earlier.contains(file)) refuse_as_foreign(file);
  }
  if (earlier.empty() && lists.size() == lists.count(prefix)) return;

  fs::path shelf;
  for (int number = 1; shelf.empty() || is_there(shelf); ++number) shelf = text(prefix.string(), "-earlier-", number);
  for (const fs::path& file : earlier) move_to_shelf(file, prefix.parent_path(), shelf);
  for (const auto& [run, list] : lists) {
    write_file(shelf / RunList::path_of(run).filename(), list.contents(run));
    if (run != prefix) fs::remove(RunList::path_of(run));
  }
  log::warning(
      text("the results of an earlier run under '", prefix.string(), "' were moved to '", shelf.string(), "'"));
}

void replace_contents(const Descriptor& file, const std::string& contents) {
  file.write_at(0, contents);
  file.truncate(contents.size());
}

}  // namespace

void check_no_run_goes_on(const fs::path& prefix) { lock_lists(prefix); }

OutputPrefix::OutputPrefix(const fs::path& wanted, Use use, OutputNames names,
                           const std::optional<RestartPlace>& restart) {
  list_.names = std::move(names);
  mpi::on_root([&] { claim(wanted, use, restart); });
  path_ = mpi::first_text(path_);
}

void OutputPrefix::claim(const fs::path& wanted, Use use, const std::optional<RestartPlace>& restart) {
  const std::string name = wanted.filename();
  const auto is_control = [](unsigned char code) { return code < ' ' && code != '\t' && code != '\n' && code != '\r'; };
  if (!is_intact_text(name) || std::ranges::any_of(name, is_control))
    throw InputError(text("the prefix ", quote(name), " is not plain UTF-8, so the XML files could not name it"));
  make_parent_folder(wanted);
  std::map<fs::path, Descriptor> locked = lock_lists(wanted);
  const std::map<int, fs::path> runs = runs_under(wanted);
  path_ = wanted;
  if (use == Use::Fresh) {
    move_earlier_results_aside(wanted, locked, list_.names);
  } else {
    // Above all earlier numbers, so that the highest is the newest.
    for (int number = runs.rbegin()->first; (path_ == wanted && number > 0) || is_taken(path_, list_.names);)
      path_ = text(wanted.string(), '-', ++number);
  }
  list_.is_continuation = path_ != wanted;
  if (restart) {
    list_.first_step = restart->step;
    std::error_code is_missing;
    for (const auto& [number, run] : runs) {
      if (fs::equivalent(RestartPlace{run, restart->step}.folder(), restart->folder(), is_missing))
        list_.parent = number;
    }
  }
  const std::string contents = list_.contents(path_);
  if (locked.contains(path_)) {
    list_file_.emplace(std::move(locked.at(path_)));
  } else {
    lock(list_file_.emplace(RunList::path_of(path_), O_RDWR | O_CREAT), path_);
  }
  replace_contents(*list_file_, contents);
}

void OutputPrefix::release_unused_names() {
  mpi::on_root([&] {
    std::erase_if(list_.names, [&](const auto& entry) { return files_named(path_, entry.first).empty(); });
    replace_contents(*list_file_, list_.contents(path_));
  });
}

}  // namespace sluice
