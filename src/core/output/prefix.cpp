#include "core/output/prefix.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <map>
#include <regex>

#include "core/error.hpp"
#include "core/formats/text_file.hpp"
#include "core/log.hpp"
#include "core/output/file.hpp"
#include "core/parallel/mpi.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

namespace fs = std::filesystem;

fs::path mark_of(const fs::path& prefix) { return prefix.string() + ".run"; }

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

/// The entries beside the prefix that begin with its name, by what follows that name.
std::map<std::string, fs::path> entries_matching(const fs::path& prefix, const char* ending) {
  const std::string name = prefix.filename();
  const std::regex pattern(ending);
  std::map<std::string, fs::path> entries;
  for (const std::string& entry : names_in(prefix.parent_path())) {
    if (entry.starts_with(name) && std::regex_match(entry.substr(name.size()), pattern))
      entries[entry.substr(name.size())] = prefix.parent_path() / entry;
  }
  return entries;
}

std::map<std::string, fs::path> results_of(const fs::path& prefix) {
  return entries_matching(
      prefix,
      R"(-(vtk-files|restart|pictures|(probe-.+|particle-energy|rigid-bodies)\.csv|)"
      R"((particle-\w+-(owned|ghosted)|failure-\w+|structure|particlewalls|(rigid)?particle-wall-\w+|rigidbody)\.pvd))");
}

bool is_taken(const fs::path& prefix) { return is_there(mark_of(prefix)) || !results_of(prefix).empty(); }

std::string continuation_mark(const fs::path& prefix) { return "continues " + prefix.filename().string(); }

/// Returns the file that holds the lock. Where the file system has no locks, the run goes on without.
int lock(const fs::path& prefix) {
  const int file = open(mark_of(prefix).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0) fail_to_write(mark_of(prefix));
  if (flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return file;
  close(file);
  throw InputError(text("another run is writing under the prefix '", prefix.string(), "'; choose another one"));
}

void move_earlier_results_aside(const fs::path& prefix) {
  std::vector<fs::path> earlier;
  for (const fs::path& run : runs_under(prefix)) {
    for (const auto& result : results_of(run)) earlier.push_back(result.second);
    if (run == prefix) continue;
    close(lock(run));
    earlier.push_back(mark_of(run));
  }
  if (earlier.empty()) return;
  fs::path shelf;
  for (int number = 1; shelf.empty() || is_there(shelf); ++number) shelf = text(prefix.string(), "-earlier-", number);
  make_parent_folder(shelf / "");
  for (const fs::path& entry : earlier) move_path(entry, shelf / entry.filename());
  log::warning(
      text("the results of an earlier run under '", prefix.string(), "' were moved to '", shelf.string(), "'"));
}

}  // namespace

std::vector<fs::path> runs_under(const fs::path& prefix) {
  if (!is_taken(prefix)) return {};
  std::map<int, fs::path> by_number{{0, prefix}};
  for (const auto& [ending, mark] : entries_matching(prefix, R"(-\d{1,9}\.run)")) {
    std::string line;
    std::getline(std::ifstream(mark), line);
    if (line == continuation_mark(prefix)) by_number[std::stoi(ending.substr(1))] = fs::path(mark).replace_extension();
  }
  std::vector<fs::path> runs;
  for (const auto& run : by_number) runs.push_back(run.second);
  return runs;
}

OutputPrefix::OutputPrefix(const fs::path& wanted, Use use) {
  mpi::on_root([&] { claim(wanted, use); });
  path_ = mpi::first_text(path_);
}

OutputPrefix::~OutputPrefix() {
  if (lock_ >= 0) close(lock_);
}

void OutputPrefix::claim(const fs::path& wanted, Use use) {
  const std::string name = wanted.filename();
  const auto is_control = [](unsigned char code) { return code < ' ' && code != '\t' && code != '\n' && code != '\r'; };
  if (without_broken_characters(name) != name || std::ranges::any_of(name, is_control))
    throw InputError(text("the prefix ", quote(name), " is not plain UTF-8, so the XML files could not name it"));
  make_parent_folder(wanted);
  path_ = wanted;
  for (int number = 1; use == Use::Continuation && is_taken(path_); ++number)
    path_ = text(wanted.string(), '-', number);
  lock_ = lock(path_);
  if (use == Use::Fresh) move_earlier_results_aside(wanted);
  write_file(mark_of(path_), (path_ == wanted ? "a run of sluice" : continuation_mark(wanted)) + '\n');
}

}  // namespace sluice
