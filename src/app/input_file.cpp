#include "app/input_file.hpp"

#include <algorithm>

#include "app/defaults.hpp"
#include "core/text.hpp"
#include "particle/setup/consistency.hpp"
#include "solid/setup/memory_estimate.hpp"

namespace sluice {

struct AnyMaterial {
  MaterialEntry of_particles;
  solid::Material of_solid;
};

using AnyProbe = EitherField<ProbeSettings, solid::ProbeSettings>;

void declare(input::Keys& keys, AnyMaterial& material) {
  solid::declare_laws(keys, material.of_solid);
  declare(keys, material.of_particles);
}

template <class OfParticles, class OfSolid>
void declare(input::Keys& keys, EitherField<OfParticles, OfSolid>& entry) {
  declare(keys, entry.of_particles);
  keys.section("STRUCTURE", entry.of_solid, "Quantities of a [solid](solids.md#output).");
}

namespace {

using Type = ProblemSettings::Type;

const std::vector<std::pair<std::string, Type>> types{
    {"Particle", Type::Particle}, {"Structure", Type::Structure}, {"Particle_Structure_Interaction", Type::Coupled}};

/// The entries of the lists that both fields share, until they are dealt out.
struct SharedLists {
  std::vector<AnyMaterial> materials;
  std::vector<AnyProbe> probes;
};

/// It decides which sections there are, so it is read ahead of them. Any mistake in it shows later.
std::optional<Type> find_type(const input::Value& root) {
  for (const input::Value& section : root.is_map() ? root.members() : std::vector<input::Value>()) {
    if (!section.key_as_word().is("PROBLEM TYPE") || !section.is_map()) continue;
    for (const input::Value& key : section.members()) {
      for (const auto& [name, type] : types) {
        if (key.key_as_word().is("PROBLEMTYPE") && key.is_scalar() && key.is(name)) return type;
      }
    }
  }
  return std::nullopt;
}

void declare_problem(input::Keys& keys, ProblemSettings& problem) {
  keys.remember(problem.origin);
  keys.choice("PROBLEMTYPE", problem.type, types, "What is simulated: particles, a solid, or both.").required();
  keys.choice("NUMERICS", problem.is_compatible, {{"Corrected", false}, {"Compatible", true}},
              "`Compatible` brings back the defaults and defects of 4C; see "
              "[Differences from 4C](differences-from-4c.md).");
  keys.add("RESTART", problem.restart_step, "Step to continue from, if the command line names none.").at_least(0);
  keys.add("RANDSEED", problem.seed, "Seed of the random numbers. Negative: taken from the clock. Default: 0.")
      .chosen();
  keys.unsupported("other shape functions", {{"SHAPEFCT", "Polynomial"}});
}

void declare_output(input::Keys& sections, InputFile& file) {
  sections.group("IO",
                 "Screen output, and the measures of a solid. The other keys of 4C are accepted and have no effect.",
                 [&file](input::Keys& keys) {
                   keys.remember(file.solid.io_origin);
                   keys.add("STDOUTEVERY", file.progress_every,
                            "Prints the progress at multiples of this step; 0: never. Default: every two seconds.");
                   solid::declare_measures(keys, file.solid.measures);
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
  sections.group("IO/RUNTIME VTK OUTPUT", "The VTK files.", [&file](input::Keys& keys) {
    keys.remember(file.solid.vtk_origin);
    declare(keys, file.vtk);
  });
  sections.harmless({"IO/MONITOR STRUCTURE DBC", "IO/RUNTIME VTP OUTPUT STRUCTURE", "IO/RUNTIME VTK OUTPUT/BEAMS",
                     "IO/RUNTIME VTK OUTPUT/FLUID", "IO/RUNTIME VTK OUTPUT/STRUCTURE"});
}

/// The sections of fields that the problem lacks. Mere settings are passed over. So, in 4C, is a section that brings in
/// heat, particles or a coupling, but its author expects it to act.
void declare_other_fields(input::Keys& sections, const Numerics& numerics, std::optional<Type> type) {
  const auto refuse = [&](std::initializer_list<const char*> names, const std::string& reason) {
    for (const char* name : names) {
      sections.custom(name, "", "", [&numerics, reason](const input::Value& value) {
        const bool is_empty = value.is_null() || (value.is_map() && value.members().empty()) ||
                              (value.is_list() && value.items().empty());
        if (!is_empty && !numerics.follows_4c(Switch::solid_defaults)) value.fail(reason);
      });
    }
  };
  refuse({"THERMAL DYNAMIC", "THERMAL DYNAMIC/*"}, input::lacking("THERMAL DYNAMIC", "heat in solids"));
  refuse({"SCALAR TRANSPORT DYNAMIC", "SCALAR TRANSPORT DYNAMIC/*"},
         input::lacking("SCALAR TRANSPORT DYNAMIC", "transport on meshes"));
  const std::string needs_coupling =
      "would have no effect; take PROBLEMTYPE: Particle_Structure_Interaction, or remove it";
  refuse({"PASI DYNAMIC", "PASI DYNAMIC/*"}, needs_coupling);
  sections.harmless({"FLUID DYNAMIC", "FLUID DYNAMIC/*", "ALE DYNAMIC", "ALE DYNAMIC/*"});
  if (type == Type::Particle) sections.harmless({"STRUCTURAL DYNAMIC", "STRUCTURAL DYNAMIC/*"});
  if (type != Type::Structure) return;
  refuse({"PARTICLES", "DESIGN SURFACE PARTICLE WALL"}, needs_coupling);
  sections.harmless({"BINNING STRATEGY", "PARTICLE DYNAMIC", "PARTICLE DYNAMIC/*"});
}

/// A box is filled only once it is known to fit.
void generate_mesh(InputFile& file) {
  solid::DynamicSettings dynamic = file.solid.dynamic;
  if (file.problem.has_particles() && !dynamic.origin.has("DYNAMICTYPE"))
    dynamic.scheme = solid::SchemeType::CentralDifferences;  // it is not chosen yet, and this one needs the least
  file.particles.walls.mesh.generate(
      [&](const MeshSize& size, const Place& place) { solid::check_solid_fits(size, dynamic, place, false); });
}

/// Without a type, those of all types.
void declare_sections(input::Keys& sections, InputFile& file, SharedLists& lists, std::optional<Type> type) {
  sections
      .group("PROBLEM TYPE", "The kind of problem.",
             [&file](input::Keys& keys) { declare_problem(keys, file.problem); })
      .required();
  if (type != Type::Structure) declare(sections, file.particles, type.has_value());
  if (type != Type::Particle) declare(sections, file.solid);
  if (type.value_or(Type::Coupled) == Type::Coupled)
    sections.section("PASI DYNAMIC", file.coupling, "The [coupling](coupling.md) of particles and a solid.");
  declare(sections, file.particles.walls.mesh);
  sections.list("MATERIALS", lists.materials, "A list of materials.");
  sections.list("PROBES", lists.probes, "A list of measurements, each written to a CSV file; see [Probes](probes.md).");
  declare(sections, file.functions);
  sections.list("RESULT DESCRIPTION", file.checks,
                "A list of checks, made after the last step. If one fails, the exit status is 1.");
  declare_output(sections, file);
  sections.group("PROBLEM SIZE", "", [](input::Keys& keys) {
    keys.custom("DIM", "", "", [](const input::Value& value) {
      if (value.integer() != 3) value.fail_expecting("3 (KERNEL_SPACE_DIM makes a flow 1D or 2D)");
    });
    keys.harmless({"*"});
  });
  sections.harmless(
      {"TITLE", "INCLUDES", "input_version", "DISCRETISATION", "MESH PARTITIONING", "STRUCT NOX", "STRUCT NOX/*"});
  for (const char digit : std::string_view("123456789")) sections.harmless({std::string("SOLVER ") + digit});
  declare_other_fields(sections, file.numerics, type);
  sections.unsupported(type == Type::Particle ? "conditions of a solid in a problem of particles" : "such conditions",
                       {{"DESIGN *", ""}});
}

void deal_out(const SharedLists& lists, InputFile& file, Mistakes& mistakes) {
  const auto require_field = [&](const auto& entry) {
    if (entry.of_solid && !file.problem.has_solid())
      mistakes.add({entry.of_solid->origin.section, "the problem has no solid"});
    const Place& place = entry.of_particles.origin.section;
    if (!entry.of_solid && !file.problem.has_particles() && !place.key.empty())
      mistakes.add({place, "the problem has no particles"});
  };
  for (const AnyMaterial& material : lists.materials) {
    file.particles.materials.push_back(material.of_particles);
    file.solid.materials.emplace_back(material.of_solid).number = material.of_particles.number;
  }
  std::set<std::string> names;
  for (const AnyProbe& probe : lists.probes) {
    require_field(probe);
    if (probe.of_solid) {
      file.solid.probes.push_back(*probe.of_solid);
    } else {
      names.insert(lower_case(file.particles.probes.emplace_back(probe.of_particles).name));
    }
  }
  for (const solid::ProbeSettings& probe : file.solid.probes) claim_name(probe, names, mistakes);
  std::ranges::for_each(file.checks, require_field);
}

}  // namespace

ProblemSettings read_problem(const input::Document& document) {
  ProblemSettings problem;
  input::Keys sections;
  sections.group("PROBLEM TYPE", "", [&problem](input::Keys& keys) { declare_problem(keys, problem); });
  sections.harmless({"*"});
  Mistakes().attempt([&] { sections.read(input::Value(document.root(), "")); });
  return problem;
}

InputFile read_input(const input::Document& document, const std::optional<Inheritance>& inherited) {
  InputFile file;
  SharedLists lists;
  input::Keys sections;
  const input::Value root(document.root(), "");
  const std::optional<Type> type = find_type(root);
  name_species(species::find_names(root));
  file.numerics = file.particles.numerics = file.solid.numerics = inherited ? inherited->numerics
                                                                  : read_problem(document).is_compatible
                                                                      ? Numerics::compatible()
                                                                      : Numerics::corrected();
  if (inherited) file.particles.flow = inherited->flow;
  declare_sections(sections, file, lists, type);
  input::Origin origin;
  sections.remember(origin);
  Mistakes mistakes;
  mistakes.attempt([&] { sections.read(root); });
  file.problem.type = type.value_or(Type::Particle);
  generate_mesh(file);
  deal_out(lists, file, mistakes);
  choose_defaults(file, origin, mistakes);
  if (file.problem.has_particles()) {
    check_consistency(file.particles, file.functions, std::max(file.problem.seed, 0), origin, mistakes);
  } else if (origin.is_sound({"MATERIALS"})) {
    check_material_numbers(file.particles, mistakes);
  }
  mistakes.throw_if_any();
  return file;
}

std::string describe_input(std::string (*describe)(const input::Keys&)) {
  InputFile defaults;
  SharedLists lists;
  input::Keys sections;
  declare_sections(sections, defaults, lists, std::nullopt);
  return describe(sections);
}

}  // namespace sluice
