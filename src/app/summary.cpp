#include "app/summary.hpp"

#include <algorithm>
#include <iomanip>

#include "core/log.hpp"
#include "core/parallel/mpi.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

Report::Result judge(const CheckedValue& check) {
  const std::optional<double>& value = check.value;
  if (value && std::abs(*value - check.expected) <= check.tolerance) return {check.quantity, value, true};
  const std::string found = value ? text(std::setprecision(17), "is ", *value, ", expected ", check.expected,
                                         std::setprecision(3), " within ", check.tolerance)
                                  : "does not exist";
  if (mpi::is_root())
    log::error(check.place.describe(
        text(check.label.empty() ? "" : check.label + ": ", check.quantity, " of ", check.subject, ' ', found)));
  return {check.quantity, value, false};
}

}  // namespace

std::string list_choices(const input::Choices& choices) {
  std::vector<std::string> sections, lines;
  for (const input::Choices::Choice& choice : choices.all()) {
    if (std::ranges::count(sections, choice.section) == 0) sections.push_back(choice.section);
  }
  for (const std::string& section : sections) {
    const std::string indent = section.empty() ? "" : "  ";
    if (!section.empty()) lines.push_back(section + ':');
    for (const input::Choices::Choice& choice : choices.all()) {
      if (choice.section == section) lines.push_back(text(indent, choice.key, ": ", choice.value));
    }
  }
  return "chosen:    " + joined(lines, "\n           ");
}

void print_choices(const Problem& problem) {
  const Numerics& numerics = problem.numerics;
  const std::string name = numerics == Numerics::compatible()  ? "Compatible"
                           : numerics == Numerics::corrected() ? "Corrected"
                                                               : "Corrected, except for " + joined(numerics.names());
  log::info("numerics:  " + name + (problem.restart ? "; kept from the restart" : ""));
  if (!problem.choices.all().empty()) log::info(list_choices(problem.choices));
}

void print_timing(const Report& report) {
  if (report.steps == 0) return;
  log::info('\n' + timer_table(report.timers, report.loop_seconds) + '\n');
  if (mpi::size() == 1) return;
  const Report::Balance& balance = report.balance;
  log::info(text(std::fixed, std::setprecision(1), "ranks:     ", 100 * balance.waiting_seconds / report.loop_seconds,
                 " % waiting; imbalance ", 100 * balance.mean_imbalance, " %, at most ",
                 100 * balance.largest_imbalance, " %; ", balance.rebalances, " rebalances"));
}

std::vector<Report::Result> check_results(const Problem& problem, const Assembly& assembly) {
  std::vector<CheckedValue> checks;
  for (const std::unique_ptr<Field>& field : assembly.fields)
    std::ranges::copy(field->check_results(), std::back_inserter(checks));
  if (checks.empty()) return {};
  std::ranges::sort(checks, {}, &CheckedValue::entry);
  std::vector<Report::Result> results(checks.size());
  std::ranges::transform(checks, results.begin(), judge);

  const std::size_t passed = std::ranges::count_if(results, &Report::Result::passed);
  log::info(text("results:   ", passed, " of ", checks.size(), " checks hold"));
  const bool may_be_4cs = !problem.settings.origin.has("NUMERICS") && problem.numerics != Numerics::compatible();
  if (passed < checks.size() && may_be_4cs && mpi::is_root())
    log::error(
        "if the expected values are 4C's, run the case with its defaults and defects: --set 'PROBLEM "
        "TYPE:NUMERICS=Compatible'");
  return results;
}

}  // namespace sluice
