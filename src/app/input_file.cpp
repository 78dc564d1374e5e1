#include "app/input_file.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {
namespace {

std::vector<std::pair<std::string, ProblemType>> types_of(const Problem& problem) {
  std::vector<std::pair<std::string, ProblemType>> types;
  for (const std::unique_ptr<Module>& module : problem.modules) {
    for (const ProblemType& type : module->problem_types()) types.emplace_back(type.name, type);
  }
  return types;
}

void declare_problem(input::Keys& keys, Problem& whole) {
  ProblemSettings& problem = whole.settings;
  keys.remember(problem.origin);
  keys.choice(
      "PROBLEMTYPE", problem.type, types_of(whole),
      "What is simulated: particles, a solid, heat in a mesh, an electromagnetic field, or some of them together. "
      "Default: what the file describes.");
  keys.choice("NUMERICS", problem.is_compatible, {{"Corrected", false}, {"Compatible", true}},
              "`Compatible` brings back the defaults and defects of 4C; see "
              "[Differences from 4C](differences-from-4c.md).");
  keys.add("RESTART", problem.restart_step, "Step to continue from, if the command line names none.").at_least(0);
  keys.add("RANDSEED", problem.seed, "Seed of the random numbers. Negative: taken from the clock. Default: 0.")
      .chosen();
  keys.unsupported("other shape functions", {{"SHAPEFCT", "Polynomial"}});
}

void declare_output(input::Keys& sections, Problem& problem) {
  sections.group("IO",
                 "Screen output, and the measures of a solid. The other keys of 4C are accepted and have no effect.",
                 [&problem](input::Keys& keys) {
                   keys.remember(problem.io_origin);
                   keys.add("STDOUTEVERY", problem.progress_every,
                            "Prints the progress at multiples of this step; 0: never. Default: every two seconds.");
                   for (const std::unique_ptr<Module>& module : problem.modules) module->declare_io(keys);
                   // What 4C prints, and what its own binary files hold.
                   keys.harmless({"VERBOSITY", "WRITE_TO_SCREEN", "WRITE_TO_FILE", "PREFIX_GROUP_ID",
                                  "LIMIT_OUTP_TO_PROC", "FILESTEPS", "OEI_FILE_COUNTER"});
                   keys.harmless({"WRITE_INITIAL_STATE", "WRITE_FINAL_STATE", "RESTARTWALLTIMEINTERVAL", "RESTARTEVERY",
                                  "ELEMENT_MAT_ID"});
                   keys.harmless({"OUTPUT_BIN", "OUTPUT_GMSH", "OUTPUT_ROT", "OUTPUT_SPRING", "OUTPUT_EVERY_ITER",
                                  "STRUCT_SURFACTANT"});
                   keys.harmless({"STRUCT_ELE", "STRUCT_DISP", "STRUCT_SE", "STRUCT_VEL_ACC", "STRUCT_PLASTIC_STRAIN",
                                  "STRUCT_CURRENT_VOLUME"});
                   keys.harmless({"STRUCT_COUPLING_STRESS", "STRUCT_OPTIONAL_QUANTITY", "STRUCT_JACOBIAN_MATLAB",
                                  "STRUCT_CONDITION_NUMBER"});
                   keys.harmless({"FLUID_STRESS", "FLUID_WALL_SHEAR_STRESS", "FLUID_ELEDATA_EVERY_STEP",
                                  "FLUID_NODEDATA_FIRST_STEP"});
                   keys.harmless({"THERM_TEMPERATURE", "THERM_HEATFLUX", "THERM_TEMPGRAD"});
                 });
  sections.group("IO/RUNTIME VTK OUTPUT", "The VTK files.", [&problem](input::Keys& keys) {
    keys.remember(problem.vtk_origin);
    declare(keys, problem.vtk);
  });
  sections.harmless({"IO/MONITOR STRUCTURE DBC", "IO/RUNTIME VTP OUTPUT STRUCTURE", "IO/RUNTIME VTK OUTPUT/BEAMS",
                     "IO/RUNTIME VTK OUTPUT/FLUID", "IO/RUNTIME VTK OUTPUT/STRUCTURE"});
}

/// The lists in which each module has kinds of entry of its own.
void declare_shared_lists(input::Keys& sections, Problem& problem) {
  sections.list("MATERIALS", "A list of materials.", [&problem](input::Keys& keys) {
    MaterialEntry& entry = problem.materials.emplace_back();
    keys.remember(entry.origin);
    keys.add("MAT", entry.number, "The number by which shapes, elements and `PHASE_TO_MATERIAL_ID` name the material.")
        .required();
    for (const std::unique_ptr<Module>& module : problem.modules) module->declare_material(keys, entry);
    keys.harmless(
        {"MAT_Struct_*", "MAT_ElastHyper", "MAT_Membrane_ElastHyper", "ELAST_*"});  // a mesh may only supply walls
    keys.then([&entry] {
      if (entry.origin.given.size() != 2)
        throw InputError(entry.origin.section, "expected MAT and exactly one material");
    });
  });
  sections.list("PROBES", "A list of measurements, each written to a CSV file; see [Probes](probes.md).",
                [&problem](input::Keys& keys) {
                  for (const std::unique_ptr<Module>& module : problem.modules) module->declare_probe(keys);
                  keys.expect_one("probe");
                });
  sections.list("PICTURES", "A list of series of PNG frames; see [Pictures and plots](pictures.md).",
                [&problem](input::Keys& keys) { declare(keys, problem.pictures.emplace_back()); });
  sections.list("RESULT DESCRIPTION", "A list of checks, made after the last step. If one fails, the exit status is 1.",
                [&problem, count = std::make_shared<std::size_t>(0)](input::Keys& keys) {
                  for (const std::unique_ptr<Module>& module : problem.modules) module->declare_check(keys, *count);
                  keys.expect_one("check");
                  ++*count;
                });
}

/// The sections of 4C for physics that sluice lacks. Mere settings are passed over.
void declare_other_physics(input::Keys& sections, const Problem& problem) {
  problem.refuse_sections(sections, {"SCALAR TRANSPORT DYNAMIC", "SCALAR TRANSPORT DYNAMIC/*"},
                          input::lacking("SCALAR TRANSPORT DYNAMIC", "transport on meshes"));
  sections.harmless({"FLUID DYNAMIC", "FLUID DYNAMIC/*", "ALE DYNAMIC", "ALE DYNAMIC/*"});
  sections.unsupported(problem.settings.type.may_have("solid") || problem.settings.type.has("heat")
                           ? "such conditions"
                           : "conditions of a solid in a problem of particles",
                       {{"DESIGN *", ""}});
}

/// Without a type, those of all types.
void declare_sections(input::Keys& sections, Problem& problem) {
  sections.group("PROBLEM TYPE", "The kind of problem.",
                 [&problem](input::Keys& keys) { declare_problem(keys, problem); });
  for (const std::unique_ptr<Module>& module : problem.modules) module->declare(sections);
  declare(sections, problem.mesh);
  declare(sections, problem.functions);
  declare_shared_lists(sections, problem);
  declare_output(sections, problem);
  sections.group("PROBLEM SIZE", "", [](input::Keys& keys) {
    keys.custom("DIM", "", "", [](const input::Value& value) {
      if (value.integer() != 3) value.fail_expecting("3 (KERNEL_SPACE_DIM makes a flow 1D or 2D)");
    });
    keys.harmless({"*"});
  });
  sections.harmless(
      {"TITLE", "INCLUDES", "input_version", "DISCRETISATION", "MESH PARTITIONING", "STRUCT NOX", "STRUCT NOX/*"});
  for (const char digit : std::string_view("123456789")) sections.harmless({std::string("SOLVER ") + digit});
  declare_other_physics(sections, problem);
}

void check_picture(const PictureSettings& picture, const Problem& problem) {
  Mistakes objections;
  bool is_drawn = false;
  for (const std::unique_ptr<Module>& module : problem.modules)
    objections.attempt([&] { is_drawn |= module->draws(picture); });
  if (is_drawn) return;
  objections.throw_if_any();
  throw InputError(picture.origin.section, "the problem has nothing that pictures can show");
}

void check_shared_lists(const Problem& problem, Mistakes& mistakes) {
  std::set<int> numbers;
  for (const MaterialEntry& entry : problem.materials) {
    if (!numbers.insert(entry.number).second && problem.sections.is_sound({"MATERIALS"}))
      mistakes.add({entry.origin.of("MAT"), text("material ", entry.number, " is defined twice")});
  }
  std::set<std::string> probes, pictures;
  for (const std::unique_ptr<Module>& module : problem.modules) {
    for (const SeriesSettings* probe : module->probe_settings()) {
      if (problem.sections.is_sound({"PROBES"})) claim_name(*probe, probes, mistakes);
    }
  }
  if (!problem.sections.is_sound({"PICTURES"})) return;
  for (const PictureSettings& picture : problem.pictures) {
    claim_name(picture, pictures, mistakes);
    if (problem.sections.is_sound()) mistakes.attempt([&] { check_picture(picture, problem); });
  }
}

/// The type that has just the fields which the modules find in the file.
void choose_type(Problem& problem) {
  input::Origin& origin = problem.settings.origin;
  if (!problem.has_section({"PROBLEM TYPE"})) origin.section = {*problem.document.root().file, 0, "PROBLEM TYPE"};
  if (origin.has("PROBLEMTYPE") || !origin.is_sound({"PROBLEMTYPE"})) return;
  std::vector<std::string> fields;
  for (const std::unique_ptr<Module>& module : problem.modules) {
    if (const std::optional<std::string> field = module->field_in_file()) fields.push_back(*field);
  }
  for (const auto& [name, type] : types_of(problem)) {
    if (!std::ranges::is_permutation(type.fields, fields)) continue;
    problem.choices.choose(origin, "PROBLEMTYPE", problem.settings.type, type, name);
    return;
  }
  if (fields.size() > 1)
    throw InputError({origin.section.file, 0, ""}, text("no PROBLEMTYPE combines what the file has: ", joined(fields)));
  throw InputError({origin.section.file, 0, ""},
                   "there is nothing to simulate; particles come from PARTICLE GEOMETRY, and a solid from STRUCTURE "
                   "DOMAIN or STRUCTURE GEOMETRY. An electromagnetic field needs MAXWELL DYNAMIC");
}

std::unique_ptr<Problem> empty_problem(const Catalogue& catalogue) {
  auto problem = std::make_unique<Problem>(input::Document::from_text("TITLE: none"));
  catalogue.equip(*problem);
  return problem;
}

}  // namespace

std::unique_ptr<Problem> open_problem(input::Document document, const Catalogue& catalogue) {
  auto problem = std::make_unique<Problem>(std::move(document));
  catalogue.equip(*problem);
  input::Keys sections;
  sections.group("PROBLEM TYPE", "", [&](input::Keys& keys) { declare_problem(keys, *problem); });
  sections.harmless({"*"});
  Mistakes().attempt([&] { sections.read(input::Value(problem->document.root(), "")); });
  problem->numerics = problem->settings.is_compatible ? Numerics::compatible() : Numerics::corrected();
  return problem;
}

void read_sections(Problem& problem) {
  Mistakes mistakes;
  mistakes.attempt([&] { choose_type(problem); });
  const bool is_type_open = !mistakes.empty();
  input::Keys sections;
  declare_sections(sections, problem);
  sections.remember(problem.sections);
  mistakes.attempt([&] { sections.read(input::Value(problem.document.root(), "")); });
  if (is_type_open) mistakes.throw_if_any();
  if (problem.settings.type.name.empty()) problem.settings.type = types_of(problem).front().second;

  for (const auto stage : {&Module::choose_features, &Module::choose_defaults, &Module::check}) {
    for (const std::unique_ptr<Module>& module : problem.modules) ((*module).*stage)(mistakes);
  }
  check_shared_lists(problem, mistakes);
  mistakes.throw_if_any();
  for (PictureSettings& picture : problem.pictures) problem.choose_frames(picture);
}

std::unique_ptr<Problem> read_problem(input::Document document, const Catalogue& catalogue) {
  std::unique_ptr<Problem> problem = open_problem(std::move(document), catalogue);
  read_sections(*problem);
  return problem;
}

std::string describe_input(std::string (*describe)(const input::Keys&), const Catalogue& catalogue) {
  const std::unique_ptr<Problem> problem = empty_problem(catalogue);
  input::Keys sections;
  declare_sections(sections, *problem);
  return describe(sections);
}

std::string describe_combinations(const Catalogue& catalogue) {
  const std::unique_ptr<Problem> problem = empty_problem(catalogue);
  std::vector<Feature> features;
  for (const std::unique_ptr<Module>& module : problem->modules)
    std::ranges::copy(module->features(), std::back_inserter(features));
  return combination_table(features);
}

}  // namespace sluice
