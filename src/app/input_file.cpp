#include "app/input_file.hpp"

#include "particle/setup/consistency.hpp"

namespace sluice {
namespace {

void declare_problem(input::Keys& keys, ProblemSettings& problem) {
  keys.remember(problem.origin);
  keys.choice("PROBLEMTYPE", problem.type, {{"Particle", ProblemSettings::Type::Particle}}, "What is simulated.")
      .refusing("Structure", "solids")
      .refusing("Particle_Structure_Interaction", "solids")
      .required();
  keys.choice("NUMERICS", problem.corrects_4c, {{"Compatible", false}, {"Corrected", true}},
              "Whether to reproduce 4C's defects or to mend them; see [Differences from 4C](differences-from-4c.md).");
  keys.add("RESTART", problem.restart_step, "Step to continue from, if the command line names none.").at_least(0);
  keys.add("RANDSEED", problem.seed, "Seed of the random numbers. Negative: taken from the clock.");
  keys.unsupported("other shape functions", {{"SHAPEFCT", "Polynomial"}});
}

void declare_sections(input::Keys& sections, InputFile& file) {
  sections
      .group("PROBLEM TYPE", "The kind of problem.",
             [&file](input::Keys& keys) { declare_problem(keys, file.problem); })
      .required();
  declare(sections, file.particles);
  declare(sections, file.functions);
  sections.list("RESULT DESCRIPTION", file.checks,
                "A list of checks, made after the last step. If one fails, the exit status is 1.");
  sections.group("IO", "Screen output. Other keys are accepted and have no effect.", [&file](input::Keys& keys) {
    keys.add("STDOUTEVERY", file.progress_every,
             "Prints the progress at multiples of this step; 0: never. Default: every two seconds.");
    keys.harmless({"*"});
  });
  sections.section("IO/RUNTIME VTK OUTPUT", file.vtk, "The VTK files. Other keys are accepted and have no effect.");
  sections.group("PROBLEM SIZE", "", [](input::Keys& keys) {
    keys.custom("DIM", "", "", [](const input::Value& value) {
      if (value.integer() != 3) value.fail_expecting("3 (KERNEL_SPACE_DIM makes a flow 1D or 2D)");
    });
    keys.harmless({"*"});
  });
  sections.harmless({"TITLE", "INCLUDES", "input_version", "DISCRETISATION", "MESH PARTITIONING", "IO/*", "STRUCT NOX",
                     "STRUCT NOX/*"});
  for (const char digit : std::string_view("123456789")) sections.harmless({std::string("SOLVER ") + digit});
  for (const std::string field : {"STRUCTURAL", "PASI", "FLUID", "ALE", "THERMAL", "SCALAR TRANSPORT"}) {
    sections.harmless({field + " DYNAMIC", field + " DYNAMIC/*"});
  }
  sections.unsupported("solids", {{"STRUCTURE DOMAIN", ""}, {"STRUCTURE GEOMETRY", ""}, {"DESIGN *", ""}});
}

}  // namespace

InputFile read_input(const input::Document& document) {
  InputFile file;
  input::Keys sections;
  declare_sections(sections, file);
  input::Origin origin;
  sections.remember(origin);
  Mistakes mistakes;
  mistakes.attempt([&] { sections.read({document.root(), ""}); });
  check_consistency(file.particles, file.functions, file.problem.corrects_4c, std::max(file.problem.seed, 0), origin,
                    mistakes);
  mistakes.throw_if_any();
  return file;
}

std::string describe_input(std::string (*describe)(const input::Keys&)) {
  InputFile defaults;
  input::Keys sections;
  declare_sections(sections, defaults);
  return describe(sections);
}

}  // namespace sluice
