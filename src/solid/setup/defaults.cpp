#include "solid/setup/defaults.hpp"

#include <algorithm>
#include <climits>
#include <numbers>

#include "core/mesh/bodies.hpp"
#include "core/text.hpp"
#include "solid/setup/mesh.hpp"

namespace sluice::solid {
namespace {

using input::Choices;

bool has_load_of(NeumannCondition::Type type, const Input& input) {
  return std::ranges::count(input.conditions.neumann[2], type, &NeumannCondition::type) > 0;
}

/// Those of the supports, the loads and the active stresses.
std::vector<const Function*> functions_in_use(const Input& input, const Functions& functions) {
  const Conditions& conditions = input.conditions;
  std::vector<const Function*> used = input.functions_of_heat;
  const auto note = [&](const VectorCondition& condition) {
    for (int axis = 0; axis < 3; ++axis) {
      if (condition.is_on[axis] != 0 && condition.functions[axis] > 0)
        used.push_back(&functions.get(condition.functions[axis], condition.origin.of("FUNCT")));
    }
  };
  for (const auto& list : conditions.dirichlet) std::ranges::for_each(list, note);
  for (const auto& list : conditions.neumann) std::ranges::for_each(list, note);
  for (const SpringCondition& springs : conditions.springs) {
    for (const auto& [key, numbers] : springs.lists) {
      for (const double number : numbers) {
        if (number > 0 && key.find("FUNCT") != std::string::npos)
          used.push_back(&functions.get(static_cast<int>(number), springs.origin.of(key)));
      }
    }
  }
  for (const Material& material : input.materials) {
    if (material.part && material.part->activation > 0)
      used.push_back(&functions.get(material.part->activation, material.origin.of("SOURCE_ACTIVATION")));
  }
  return used;
}

bool are_defined_at(double time, const std::vector<const Function*>& used) {
  Mistakes mistakes;
  for (const Function* function : used) mistakes.attempt([&] { function->at(time); });
  return mistakes.empty();
}

/// Whether a second step of statics could find another state than the first.
bool varies_in_time(const Input& input, const std::vector<const Function*>& used) {
  const auto creeps = [](const Material& material) {
    const auto* law = material.law ? std::get_if<HenckyPlasticity>(&*material.law) : nullptr;
    const auto& part = material.part;
    return (law != nullptr && law->viscosity > 0) ||
           (part && (part->activation > 0 || part->relaxation_time > 0 || part->viscosity > 0));
  };
  const auto moves = [](const ContactWall& wall) { return wall.motion.has_value(); };
  return std::ranges::any_of(used, &Function::depends_on_time) || !input.is_heat_steady ||
         std::ranges::any_of(input.contact.walls, moves) ||
         has_load_of(NeumannCondition::Type::LaggingPressure, input) || std::ranges::any_of(input.materials, creeps);
}

/// A choice is listed under its section, also if the file lacks that.
void name_absent_sections(Input& input) {
  for (const auto& [origin, name] : {std::pair(&input.dynamic.origin, "STRUCTURAL DYNAMIC"),
                                     {&input.io_origin, "IO"},
                                     {&input.contact.origin, "CONTACT DYNAMIC"},
                                     {&input.gen_alpha.origin, "STRUCTURAL DYNAMIC/GENALPHA"},
                                     {&input.vtk_origin, "IO/RUNTIME VTK OUTPUT"},
                                     {&input.fields.origin, "IO/RUNTIME VTK OUTPUT/STRUCTURE"}}) {
    if (origin->section.key.empty()) origin->section.key = name;
  }
}

/// Multigrid needs thousands of iterations on a thin shell, whose factors are small.
bool is_shell_for_direct_solver(const Input& input, const ListedMesh& mesh) {
  const auto is_shell = [](const ListedBlock& block) {
    const auto technology = block.kind.options.find("TECH");
    return technology != block.kind.options.end() && same_word(technology->second.substr(0, 5), "shell");
  };
  return !input.numerics.follows_4c(Switch::solid_defaults) && input.dynamic.newton.parameter_file.empty() &&
         std::ranges::all_of(mesh.blocks, is_shell) &&
         3 * std::ssize(mesh.nodes.numbers) <= linalg::most_unknowns_if_iterations_fail;
}

void choose_linear_solver(Input& input, const ListedMesh& mesh, Choices& choices) {
  NewtonSettings& newton = input.dynamic.newton;
  const std::map<int, bool>& solvers = input.is_solver_direct;
  const auto named =
      newton.solver_section < 0 && solvers.size() == 1 ? solvers.begin() : solvers.find(newton.solver_section);
  if ((named != solvers.end() && named->second) || is_shell_for_direct_solver(input, mesh))
    choices.choose(input.dynamic.origin, "LINEAR_METHOD", newton.method, LinearMethod::Direct, "Direct");
}

/// A tolerance that the file gives is in its units. One that it leaves out cannot be.
void choose_convergence_tests(DynamicSettings& dynamic, Choices& choices) {
  const input::Origin& origin = dynamic.origin;
  NewtonSettings& newton = dynamic.newton;
  if (!origin.has("TOLRES")) choices.choose(origin, "NORM_RESF", newton.residual_reference, Reference::Relative, "Rel");
  if (!origin.has("TOLDISP"))
    choices.choose(origin, "NORM_DISP", newton.correction_reference, Reference::Relative, "Rel");
  newton.doubts_residual_test = !origin.has("TOLRES") || !origin.has("NORM_RESF");
  newton.doubts_correction_test = !origin.has("TOLDISP") || !origin.has("NORM_DISP");
  if (!newton.needs_both) choices.choose(origin, "MINITER", newton.least_iterations, 1);
}

/// Moving the supports alone would crush the elements beside them, and the more so the finer those are.
void choose_predictor(Input& input, const ListedMesh& mesh, Choices& choices) {
  const auto is_linear = [](const ListedBlock& block) {
    return block.kind.options.contains("KINEM") && same_word(block.kind.options.at("KINEM"), "linear");
  };
  const auto displaces = [](const std::vector<DirichletCondition>& conditions) {
    return std::ranges::any_of(conditions, [](const DirichletCondition& condition) {
      return std::ranges::any_of(condition.values, [](double value) { return value != 0; });
    });
  };
  if (input.dynamic.is_static() && std::ranges::any_of(input.conditions.dirichlet, displaces) &&
      !std::ranges::all_of(mesh.blocks, is_linear))
    choices.choose(input.dynamic.origin, "PREDICT", input.dynamic.newton.predictor, Predictor::Tangent, "TangDis");
}

void choose_contact(Input& input, const ListedMesh& mesh, bool has_section, Choices& choices) {
  ContactSettings& contact = input.contact;
  if (input.numerics.follows_4c(Switch::solid_defaults)) {
    choices.choose(contact.origin, "FRICTION", contact.law, ContactSettings::Friction::None, "None");
  } else if (has_section || contact.is_on() || has_several_bodies(mesh)) {
    choices.choose(contact.origin, "SURFACES", contact.is_everywhere, true, "All");
  }
  if (contact.law == ContactSettings::Friction::None && contact.origin.has("FRICTION") && contact.friction > 0)
    contact.origin.fail("FRICTION_COEFFICIENT", "would have no effect with FRICTION: None");
  if (!contact.is_on()) return;
  DynamicSettings& dynamic = input.dynamic;
  if (contact.penalty == 0) dynamic.stiffening_by_contact = contact.stiffening();
  if (dynamic.is_explicit()) return;
  if (dynamic.newton.predictor != Predictor::Tangent)
    choices.note(dynamic.origin.section.key, "PREDICT", "TangDis, which contact needs");
  dynamic.newton.predictor = Predictor::Tangent;
  if (!contact.touches()) return;
  if (!dynamic.origin.has("TOLDISP")) dynamic.newton.correction_tolerance = 1e-6;  // the penalty errs by far more
  // Each impact rings at frequencies that no step resolves, and would gain energy from that.
  if (dynamic.scheme == SchemeType::GenAlpha &&
      choices.choose(input.gen_alpha.origin, "RHO_INF", input.gen_alpha.spectral_radius, 0.3))
    input.gen_alpha.follow_spectral_radius();
}

void choose_damping(DynamicSettings& dynamic, Choices& choices) {
  if (std::max(dynamic.mass_damping, dynamic.stiffness_damping) <= 0 || dynamic.is_static()) return;
  choices.choose(dynamic.origin, "DAMPING", dynamic.is_damped, true, "Rayleigh");
  if (!dynamic.is_damped) return;
  choices.choose(dynamic.origin, "M_DAMP", dynamic.mass_damping, 0.0);
  choices.choose(dynamic.origin, "K_DAMP", dynamic.stiffness_damping, 0.0);
}

void check_damping(const DynamicSettings& dynamic) {
  for (const auto& [key, factor] : {std::pair("M_DAMP", dynamic.mass_damping), {"K_DAMP", dynamic.stiffness_damping}}) {
    if (dynamic.is_damped && factor < 0) dynamic.origin.fail(key, "DAMPING: Rayleigh needs a value from 0");
    if (factor > 0 && dynamic.is_static()) {
      dynamic.origin.warn(key, "has no effect in Statics");
    } else if (factor > 0 && !dynamic.is_damped) {
      dynamic.origin.warn(key, "has no effect without DAMPING: Rayleigh");
    }
  }
}

/// This number of steps resolves a period of the fastest function by 60. Its angular frequency is estimated as its
/// steepest slope over half its range, sampled at a few nodes and at times that fit no round period.
int steps_for_functions(const std::vector<const Function*>& used, const DynamicSettings& dynamic,
                        const ListedMesh& mesh) {
  constexpr int moments = 500;
  constexpr double step_in_radians = 0.1, most_steps = 1e6;
  if (!are_defined_at(dynamic.start_time, used) || !are_defined_at(dynamic.end_time, used)) return 1;
  const double duration = dynamic.end_time - dynamic.start_time;
  const Vec3d first = mesh.nodes.positions.front(), last = mesh.nodes.positions.back();
  double frequency = 0;
  const auto survey = [&](const Function& function, int component, const Vec3d& position) {
    double lowest = HUGE_VAL, highest = -HUGE_VAL, steepest = 0;
    for (int k = 1; k <= moments; ++k) {
      const double time = dynamic.start_time + duration * std::fmod(k * std::numbers::phi, 1.0);
      const Jet f = function.at(time).component(component, position);
      if (!std::isfinite(f.value + f.first)) continue;
      lowest = std::min(lowest, f.value);
      highest = std::max(highest, f.value);
      steepest = std::max(steepest, std::abs(f.first));
    }
    if (highest > lowest) frequency = std::max(frequency, 2 * steepest / (highest - lowest));
  };
  for (const Function* function : used) {
    for (int component = 0; component < function->component_count(); ++component) {
      for (const Vec3d& position : {first, 0.5 * (first + last), last}) survey(*function, component, position);
    }
  }
  return static_cast<int>(std::min(frequency * duration / step_in_radians, most_steps));
}

void choose_explicit_step(Input& input, const ListedMesh& listed, Choices& choices) {
  constexpr double room_to_deform = 0.8, least_steps = 100;
  DynamicSettings& dynamic = input.dynamic;
  if (dynamic.origin.has("TIMESTEP")) return;
  const double duration = dynamic.end_time - dynamic.start_time;
  const Mesh mesh(listed, input);
  const double stable = room_to_deform * mesh.stable_step(dynamic, mesh.frequencies.highest);
  choices.choose(dynamic.origin, "TIMESTEP", dynamic.time_step,
                 dynamic.origin.has("MAXTIME") && duration > 0 ? std::min(stable, duration / least_steps) : stable);
}

/// Of NUMSTEP and MAXTIME, the one that is left out does not cut the other short.
void choose_end(DynamicSettings& dynamic, const std::vector<const Function*>& used, bool is_solved_once,
                Choices& choices) {
  const input::Origin& origin = dynamic.origin;
  dynamic.shortens_last_step = true;
  if (origin.has("MAXTIME") && !origin.has("NUMSTEP")) {
    dynamic.last_step = INT_MAX;  // no count, since a continuation may have begun with another step
    const int steps = dynamic.step_count();
    if (steps == INT_MAX)
      origin.fail("MAXTIME", text("lies more than ", INT_MAX, " steps of ", dynamic.time_step, " away"));
    choices.note(origin.section.key, "NUMSTEP", text(steps));
  } else if (!origin.has("MAXTIME")) {
    if (is_solved_once) choices.choose(origin, "NUMSTEP", dynamic.last_step, 1);
    if (!is_solved_once && !origin.has("NUMSTEP")) return;
    // A NUMSTEP that leads beyond the tables of the loads is meant only as a limit.
    const double end = dynamic.start_time + dynamic.last_step * dynamic.time_step;
    if (are_defined_at(end, used)) dynamic.end_time = HUGE_VAL;
    choices.note(origin.section.key, "MAXTIME", text(std::min(end, dynamic.end_time)));
  }
}

void choose_output(Input& input, VtkSettings& vtk, const Cadence* shared, Choices& choices) {
  choices.choose(input.io_origin, "STRUCT_STRESS", input.measures.stress, StressKind::Cauchy, "Cauchy");
  choose_rows(input.dynamic.step_count(), input.probes, choices);
  FieldSettings& fields = input.fields;
  const bool has_cadence = input.vtk_origin.has("INTERVAL_STEPS") || vtk.structure_interval;
  if (!has_cadence && shared != nullptr) {
    vtk.structure_every = shared->every;
    vtk.structure_interval = shared->interval;
    fields.includes_last_step = shared->last_step >= 0;
  }
  const bool chooses_cadence = !has_cadence && shared == nullptr;
  if (chooses_cadence || vtk.structure_every > 0 || vtk.structure_interval)
    choices.choose(fields.origin, "OUTPUT_STRUCTURE", fields.is_on, true);
  if (!fields.is_on) return;
  choices.choose(fields.origin, "DISPLACEMENT", fields.displacement, true);
  choices.choose(fields.origin, "STRESS_STRAIN", fields.stress, true);
  if (chooses_cadence)
    fields.includes_last_step = choose_frames(input.dynamic.step_count(), input.vtk_origin, vtk, choices);
}

}  // namespace

void choose_rows(int steps, std::deque<ProbeSettings>& probes, Choices& choices) {
  constexpr int most_rows = 10'000;
  for (ProbeSettings& probe : probes) {
    if (!probe.origin.has("INTERVAL"))
      probe.includes_last_step =
          choices.choose(probe.origin, "EVERY", probe.cadence.every, (steps - 1) / most_rows + 1);
  }
}

bool choose_frames(int steps, input::Origin origin, VtkSettings& vtk, Choices& choices) {
  constexpr int most_frames = 50;
  origin.section.key = "IO/RUNTIME VTK OUTPUT";
  return choices.choose(origin, "INTERVAL_STEPS", vtk.structure_every, (steps - 1) / most_frames + 1);
}

void choose_steps(DynamicSettings& dynamic, const ListedMesh& mesh, const std::vector<const Function*>& used,
                  bool is_steady, bool is_solved_once, Choices& choices) {
  const input::Origin& origin = dynamic.origin;
  const double duration = dynamic.end_time - dynamic.start_time;
  if (!dynamic.is_explicit() && !origin.has("TIMESTEP") && origin.has("MAXTIME") && duration > 0) {
    const int usual = std::max(is_steady ? 100 : 1000, steps_for_functions(used, dynamic, mesh));
    const int steps = origin.has("NUMSTEP") ? std::clamp(dynamic.last_step, 1, usual) : is_solved_once ? 1 : usual;
    choices.choose(origin, "TIMESTEP", dynamic.time_step, duration / steps);
  }
  choose_end(dynamic, used, is_solved_once, choices);
}

void choose_defaults(Input& input, const ListedMesh& mesh, const Functions& functions, VtkSettings& vtk,
                     const Cadence* shared_results, Choices& choices) {
  DynamicSettings& dynamic = input.dynamic;
  const bool has_contact_section = !input.contact.origin.section.key.empty();
  name_absent_sections(input);
  if ((input.modes || (input.is_heated && shared_results == nullptr)) &&
      !input.numerics.follows_4c(Switch::solid_defaults))
    choices.choose(dynamic.origin, "DYNAMICTYPE", dynamic.scheme, SchemeType::Statics, "Statics");
  if (input.modes && dynamic.is_explicit())
    dynamic.origin.fail("DYNAMICTYPE", "NATURAL FREQUENCIES needs an implicit one");
  choose_contact(input, mesh, has_contact_section, choices);
  if (!dynamic.is_explicit()) {
    choose_linear_solver(input, mesh, choices);
    if (!input.numerics.follows_4c(Switch::absolute_solid_tolerances)) choose_convergence_tests(dynamic, choices);
  }
  if (input.numerics.follows_4c(Switch::solid_defaults)) return check_damping(dynamic);

  for (const Material& material : input.materials) {
    if (material.origin.has("YOUNG") && !material.origin.has("NUE"))
      choices.note(material.origin.section.key, "NUE", "0");
  }
  choose_predictor(input, mesh, choices);
  choose_damping(dynamic, choices);
  check_damping(dynamic);
  if (dynamic.is_explicit()) choices.choose(dynamic.origin, "LUMPMASS", dynamic.lumps_mass, true);
  if (!dynamic.is_explicit() && has_load_of(NeumannCondition::Type::Pressure, input))
    choices.choose(dynamic.origin, "LOADLIN", dynamic.linearises_loads, true);
  if (shared_results == nullptr) {
    const std::vector<const Function*> used = functions_in_use(input, functions);
    const bool is_solved_once = dynamic.is_static() && !varies_in_time(input, used);
    if (dynamic.is_explicit()) choose_explicit_step(input, mesh, choices);
    choose_steps(dynamic, mesh, used, dynamic.is_static() && input.is_heat_steady, is_solved_once, choices);
  }
  choose_output(input, vtk, shared_results, choices);
}

}  // namespace sluice::solid
