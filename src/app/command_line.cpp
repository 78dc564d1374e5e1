#include "app/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>

#include "app/input_file.hpp"
#include "app/version.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

std::filesystem::path default_prefix(const std::filesystem::path& input) {
  std::filesystem::path name = input.stem();
  if (name.extension() == ".4C") name = name.stem();
  return "output" / name;
}

std::map<std::string, double> bytes_in_units() {
  std::map<std::string, double> units{{"b", 1}};
  double bytes = 1;
  for (const char prefix : std::string_view("kmgtpe")) {
    bytes *= 1024;
    for (const char* ending : {"", "b", "i", "ib"}) units[text(prefix, ending)] = bytes;
  }
  return units;
}

int read_step(const std::string& word) {
  int step = -1;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), step);
  if (error != std::errc() || end != word.data() + word.size() || step < 0)
    throw InputError(text("--restart: expected a step or last_possible, found '", word, "'"));
  return step;
}

void check_options_are_known(const CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
  }
  for (const std::string& extra : app.remaining()) {
    if (extra == "--") continue;
    if (!extra.starts_with('-')) throw InputError(text("unexpected argument '", extra, "' after INPUT and PREFIX"));
    const std::string name = extra.substr(0, extra.find('='));
    throw InputError(text("unknown option '", name, '\'', input::suggestion(name, names)));
  }
}

}  // namespace

CommandLine parse_command_line(std::vector<std::string> arguments, const Catalogue& catalogue) {
  CommandLine line;
  std::string input, prefix, restart, restart_from, report;
  double device_memory = 0;
  bool wants_reference = false, wants_schema = false, wants_combinations = false;

  CLI::App app("Simulates particles, solids or both, from an input file.", "sluice");
  app.allow_extras();
  app.set_version_flag("--version", std::string(version_text));
  app.add_option("INPUT", input, "Input file, .4C.yaml or .4C.json");
  app.add_option("PREFIX", prefix, "Start of all output names. Default: output/ and the input's name");
  app.add_option("--restart", restart, "Continue after this step")->type_name("N|last_possible");
  app.add_option("--restartfrom", restart_from, "Take the restart of another run")->type_name("PREFIX");
  app.add_flag("--check", line.check_only, "Check the input, describe and draw the start, and simulate nothing");
  app.add_option("--threads", line.threads, "CPU threads per rank")
      ->check(CLI::Range(1, 4096).description(""))
      ->type_name("N");
  app.add_option("--set", line.assignments, "Override a key of the input")
      ->type_name("'SECTION:KEY=VALUE'")
      ->allow_extra_args(false);
  app.add_option("--report", report, "Write the results and timings as JSON")->type_name("FILE");
  app.add_option("--device-memory", device_memory, "Most memory to allocate on the device, such as 8GB")
      ->transform(CLI::AsNumberWithUnit(bytes_in_units()).description(""))
      ->check(CLI::Range(0.0, 1e19).description(""))
      ->type_name("SIZE");
  app.add_flag("--check-memory", line.check_memory, "Keep two copies of each array and fill the stale one with NaN");
  app.add_flag("--input-reference", wants_reference, "Print every input key as Markdown");
  app.add_flag("--input-schema", wants_schema, "Print the same as a JSON schema, for editors");
  app.add_flag("--combinations", wants_combinations, "Print which features combine, as Markdown");
  app.footer("Exit status: 0 done, 1 a result check failed, 2 bad input or usage, 3 the run failed.");

  for (std::string& argument : arguments) {  // older scripts for 4C leave out the dashes
    if (argument.starts_with("restart=") || argument.starts_with("restartfrom=")) argument.insert(0, "--");
  }
  std::ranges::reverse(arguments);
  try {
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    line.answer = app.help();
  } catch (const CLI::CallForVersion& version) {
    line.answer = text(version.what(), '\n');
  } catch (const CLI::ParseError& error) {
    throw InputError(text(error.what(), "; see sluice --help"));
  }
  if (wants_reference) line.answer = describe_input(input::reference, catalogue);
  if (wants_schema) line.answer = describe_input(input::schema, catalogue);
  if (wants_combinations) line.answer = describe_combinations(catalogue);
  if (line.answer) return line;

  check_options_are_known(app);
  if (input.empty()) throw InputError("no input file; usage: sluice INPUT [PREFIX] [options], or see sluice --help");
  line.input = input;
  line.prefix = prefix.empty() ? default_prefix(input) : std::filesystem::path(prefix);
  if (!line.prefix.has_filename()) line.prefix /= default_prefix(input).filename();
  line.restarts_from_last = restart == "last_possible";
  if (app.count("--restart") > 0 && !line.restarts_from_last) line.restart_step = read_step(restart);
  if (app.count("--restartfrom") > 0) line.restart_from = restart_from;
  if (app.count("--report") > 0) line.report = report;
  if (app.count("--device-memory") > 0) line.device_memory = static_cast<std::size_t>(device_memory);
  return line;
}

}  // namespace sluice
