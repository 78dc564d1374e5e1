#include "particle/io/setup/division.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {
namespace {

using Role = MatterInput::Role;

Role role_of(const ParticleInput& input, std::optional<int> number, const MatterInput& matter) {
  const auto entry =
      std::ranges::find_if(input.materials, [&](const MaterialEntry& own) { return own.number == number; });
  return entry != input.materials.end() ? matter.role_of(*entry) : Role::None;
}

/// Whether a line or a shape is of this phase, whatever the materials are.
bool is_named(Phase phase, const ParticleInput& input) {
  const auto names_it = [&](const ShapeSettings& shape) {
    return shape.phase == phase && (!shape.material || shape.origin.has("PHASE"));
  };
  return input.lines.first_of_phase.contains(phase) || std::ranges::any_of(input.shapes, names_it);
}

/// The phase that a shape takes if it names a material and no phase.
Phase phase_for(const ShapeSettings& shape, Role role, const ParticleInput& input, const MatterInput& matter) {
  const PerPhase<std::optional<int>>& materials = input.dynamic.phase_materials;
  if (role == Role::Brittle) return Phase::pd;
  const bool is_wall = shape.phase == Phase::boundary;  // by its layers
  if (is_wall || shape.motion) return Phase::boundary;

  for (const Phase phase : all_phases) {
    if (materials[phase] == shape.material && !is_open(phase)) return phase;
  }
  if (shape.body) return Phase::rigid;
  if (role == Role::Solid) return Phase::boundary;

  std::optional<Phase> shared;
  for (const Phase phase : all_phases) {
    if (is_bulk(phase) && !materials[phase] && !is_named(phase, input)) return phase;
    if (is_bulk(phase) && role_of(input, materials[phase], matter) != Role::None) shared = phase;
  }
  if (!shared) shape.origin.fail("MAT", "no phase is left for it; fluids and grains together have eight");
  return *shared;  // the matter says whether a phase can hold several of its materials
}

void assign_phase(ShapeSettings& shape, Phase phase, Role role, ParticleInput& input) {
  const std::string material = text("material ", *shape.material);
  if ((role == Role::Brittle) != (phase == Phase::pd))
    shape.origin.fail("MAT", text(material, role == Role::Brittle ? " is" : " is not",
                                  " a MAT_ParticlePD, which is what ", "pdphase and only that is made of"));
  if (role == Role::Mobile && !is_mobile(phase))
    shape.origin.fail("MAT",
                      text(material, " is a fluid, and this shape is ", phase == Phase::rigid ? "a body" : "a wall"));
  if (is_open(phase) && role != Role::Mobile) shape.origin.fail("MAT", material + " is no fluid");
  if (role == Role::Solid && is_mobile(phase))
    shape.origin.fail("MAT", text(material, " is one of walls and bodies, and '", name_of(phase), "' is a fluid"));
  shape.phase = phase;
  if (!input.dynamic.declares(phase)) input.dynamic.phase_weights[phase] = 1;
  if (!input.dynamic.phase_materials[phase]) input.dynamic.phase_materials[phase] = shape.material;
  check_role(shape);
}

void check_same_matter(const ShapeSettings& shape, const ParticleInput& input, const MatterInput& matter) {
  const std::optional<int> number = input.dynamic.phase_materials[shape.phase];
  if (role_of(input, number, matter) != Role::None) return;
  shape.origin.fail("MAT", text("'", name_of(shape.phase), "' has the material ", number.value_or(-1),
                                ", which is not of ", matter.name(), ", and a phase belongs to one model",
                                shape.phase == Phase::boundary ? "; the walls of PARTICLE WALLS serve all" : ""));
}

/// What flows through an opening is phase1. So that phase goes to the material that an opening names, if a shape is
/// filled with it.
void reserve_phase_for_inflow(ParticleInput& input) {
  std::optional<int>& first = input.dynamic.phase_materials[Phase::phase1];
  if (is_named(Phase::phase1, input)) return;
  for (const ShapeSettings& opening : input.shapes) {
    const auto fills = [&](const ShapeSettings& shape) {
      return !shape.is_opening() && !shape.origin.has("PHASE") && shape.material == opening.material;
    };
    if (!first && opening.is_opening() && opening.material && std::ranges::any_of(input.shapes, fills))
      first = opening.material;
  }
}

/// An opening without a material of its own has that of phase1.
void complete_openings(ParticleInput& input) {
  DynamicSettings& dynamic = input.dynamic;
  if (dynamic.origin.has("PHASE_TO_DYNLOADBALFAC") || !dynamic.phase_materials[Phase::phase1]) return;
  for (const ShapeSettings& shape : input.shapes) {
    if (!shape.is_opening() || dynamic.phase_materials[shape.phase]) continue;
    dynamic.phase_materials[shape.phase] = dynamic.phase_materials[Phase::phase1];
    dynamic.phase_weights[shape.phase] = 1;
  }
}

void find_phase_of(ProbeSettings& probe, const ParticleInput& input) {
  if (probe.phase) probe.origin.fail("MAT", "give either this or PHASE");
  std::set<Phase> phases;
  for (const Phase phase : input.dynamic.phases()) {
    if (input.dynamic.phase_materials[phase] == probe.material && !is_open(phase)) phases.insert(phase);
  }
  for (const ShapeSettings& shape : input.shapes) {
    if (shape.material == probe.material && !is_open(shape.phase)) phases.insert(shape.phase);
  }
  phases.erase(Phase::boundary);
  if (phases.empty()) probe.origin.fail("MAT", text("no fluid, grain or body has the material ", *probe.material));
  if (phases.size() > 1)
    probe.origin.fail("MAT", text("several phases have the material ", *probe.material, "; name one by PHASE"));
  const Phase phase = *phases.begin();
  if (std::ranges::any_of(input.shapes, [&](const ShapeSettings& shape) {
        return shape.phase == phase && input.has_own_material(shape);
      }))
    probe.origin.fail(
        "MAT", text("the material shares '", name_of(phase), "' with others, and a probe looks at whole phases"));
  probe.phase = phase;
}

/// With several sets, a probe must tell which it means. Forces on mesh walls are summed over all.
bool concerns(const ProbeSettings& probe, const ParticleInput& whole, const PerPhase<bool>& owns) {
  if (probe.phase) {
    whole.dynamic.require_declared(*probe.phase, probe.origin.of("PHASE"));
    return owns[*probe.phase];
  }
  if (probe.material || !probe.origin.is_sound()) return false;  // it has no phase for a reason that has been reported
  if (probe.kind == ProbeKind::Body) {
    if (whole.dynamic.declares(Phase::pd)) return owns[Phase::pd];
    whole.dynamic.require_declared(Phase::rigid, probe.origin.section);
    return owns[Phase::rigid];
  }
  if (probe.kind == ProbeKind::Sensor)
    return whole.has_mesh_walls() || !whole.dynamic.declares(Phase::boundary) || owns[Phase::boundary];
  if (probe.kind != ProbeKind::Force)
    throw InputError(probe.origin.section, "needs MAT or PHASE, since the run has particles of several models");
  const auto part =
      std::ranges::find_if(whole.shapes, [&](const ShapeSettings& shape) { return same_word(shape.name, probe.part); });
  return part == whole.shapes.end() || owns[part->phase];
}

void check_cutters(const ShapeSettings& shape, const ParticleInput& whole, const PerPhase<bool>& owns) {
  for (const std::vector<CutterSettings>* cutters : {&shape.cut, &shape.within}) {
    for (const CutterSettings& cutter : *cutters) {
      if (!cutter.solid && !owns[whole.shapes[find_shape(whole.shapes, cutter.name, cutter.origin.section)].phase])
        throw InputError(cutter.origin.section,
                         quote(cutter.name) + " belongs to another model; write its shape out here");
    }
  }
}

ParticleInput share_of(const ParticleInput& whole, const PerPhase<bool>& owns, Mistakes& mistakes) {
  ParticleInput share = whole;
  share.has_other_sets = true;
  share.lines = whole.lines.share_of(owns);
  std::erase_if(share.shapes, [&](const ShapeSettings& shape) { return !owns[shape.phase]; });
  for (const ShapeSettings& shape : share.shapes) mistakes.attempt([&] { check_cutters(shape, whole, owns); });
  std::erase_if(share.probes, [&](const ProbeSettings& probe) {
    bool stays = false;
    mistakes.attempt([&] { stays = concerns(probe, whole, owns); });
    return !stays;
  });

  ConditionSettings& conditions = share.conditions;
  for (const Phase phase : all_phases) {
    if (owns[phase]) continue;
    share.dynamic.phase_weights[phase].reset();
    share.dynamic.phase_materials[phase].reset();
    for (const InitialField& field : initial_fields) (conditions.*field.numbers)[phase].reset();
    conditions.displacement[phase].reset();
    conditions.temperature[phase].reset();
    conditions.has_flagged_particles[phase] = false;
  }
  if (!owns[Phase::rigid] && whole.dynamic.declares(Phase::rigid)) {
    share.dynamic.moves_bodies = false;
    share.dynamic.adoption_radius = -1;
  }
  if (!owns[Phase::pd] && whole.dynamic.declares(Phase::pd)) share.dynamic.has_peridynamics = false;
  return share;
}

}  // namespace

Matters choose_matters(ParticleInput& input, const Matters& known, input::Choices& choices) {
  DynamicSettings& dynamic = input.dynamic;
  Matters used = known;
  if (dynamic.origin.has("INTERACTION") || input.numerics.follows_4c(Switch::run_defaults)) {
    std::erase_if(
        used, [&](const MatterInput* matter) { return std::ranges::count(dynamic.interactions, matter->name()) == 0; });
    return used;
  }

  const auto has_shape = [&](const MatterInput* matter) {
    return std::ranges::any_of(input.shapes, [&](const ShapeSettings& shape) {
      return role_of(input, shape.material, *matter) != Role::None;
    });
  };
  const auto has_particles = [&](const MatterInput* matter) {
    return has_shape(matter) || std::ranges::any_of(all_phases, [&](Phase phase) {
             return role_of(input, dynamic.phase_materials[phase], *matter) != Role::None;
           });
  };
  std::erase_if(used, [&](const MatterInput* matter) { return !matter->is_asked_for() && !has_shape(matter); });
  // Of several, the materials tell which are meant. If they do not, the first reports what is wrong with them.
  if (std::ranges::any_of(used, has_particles)) {
    std::erase_if(used, std::not_fn(has_particles));
  } else if (used.size() > 1) {
    used = {used.front()};
  }
  for (const MatterInput* matter : used) dynamic.interactions.push_back(matter->name());
  if (!used.empty()) choices.note(dynamic.origin.section.key, "INTERACTION", joined(dynamic.interactions, " "));
  return used;
}

void assign_phases(ParticleInput& input, const Matters& used, const Matters& known, input::Choices& choices,
                   Mistakes& mistakes) {
  DynamicSettings& dynamic = input.dynamic;
  const PerPhase<std::optional<int>> given = dynamic.phase_materials;
  std::vector<ShapeSettings*> left;
  for (ShapeSettings& shape : input.shapes) {
    if (shape.material) left.push_back(&shape);
  }
  if (!dynamic.origin.has("PHASE_TO_DYNLOADBALFAC") && dynamic.origin.is_sound({"PHASE_TO_DYNLOADBALFAC"})) {
    for (const Phase phase : all_phases) {
      if (given[phase]) dynamic.phase_weights[phase] = 1;
    }
  }

  reserve_phase_for_inflow(input);
  std::size_t unassigned = left.size();

  // Phases that are written come first, and then the matters in their order, so that the first fluid gets phase1.
  for (const bool is_written : {true, false}) {
    for (const MatterInput* matter : used) {
      std::erase_if(left, [&](ShapeSettings* shape) {
        const Role role = role_of(input, shape->material, *matter);
        if (role == Role::None || is_written != (shape->origin.has("PHASE") || shape->is_opening())) return false;
        mistakes.attempt([&] {
          assign_phase(*shape, is_written ? shape->phase : phase_for(*shape, role, input, *matter), role, input);
          check_same_matter(*shape, input, *matter);
          --unassigned;
        });
        return true;
      });
    }
  }
  for (const ShapeSettings* shape : left) {
    mistakes.attempt([&] {
      const MaterialEntry& entry = input.material(*shape);
      const auto owner =
          std::ranges::find_if(known, [&](const MatterInput* matter) { return matter->role_of(entry) != Role::None; });
      shape->origin.fail("MAT", text("material ", entry.number,
                                     owner == known.end() ? " is no material of particles"
                                                          : " needs INTERACTION: " + (*owner)->name()));
    });
  }

  if (unassigned > 0) mistakes.throw_if_any();
  complete_openings(input);

  std::vector<std::string> pairs;
  for (const Phase phase : all_phases) {
    if (dynamic.phase_materials[phase] != given[phase])
      pairs.push_back(text(name_of(phase), ' ', dynamic.phase_materials[phase].value()));
  }
  if (!pairs.empty()) choices.note(dynamic.origin.section.key, "PHASE_TO_MATERIAL_ID", joined(pairs, " "));
  if (!mistakes.empty() || dynamic.phases().empty()) return;
  for (ProbeSettings& probe : input.probes) {
    if (probe.material) mistakes.attempt([&] { find_phase_of(probe, input); });
  }
}

std::vector<ParticleInput> divide(ParticleInput input, const Matters& used, Mistakes& mistakes) {
  std::vector<ParticleInput> shares;
  if (used.size() == 1) {
    shares.push_back(std::move(input));
    return shares;
  }
  // The first matter takes the phases that none has a material for, and reports them.
  std::vector<PerPhase<bool>> owns(used.size());
  for (const Phase phase : all_phases) {
    const auto owner = std::ranges::find_if(used, [&](const MatterInput* matter) {
      return input.dynamic.declares(phase) &&
             role_of(input, input.dynamic.phase_materials[phase], *matter) != Role::None;
    });
    owns[owner == used.end() ? 0 : owner - used.begin()][phase] = true;
  }
  for (std::size_t k = 0; k < used.size(); ++k) {
    shares.push_back(share_of(input, owns[k], mistakes));
    if (shares.back().dynamic.phases().empty())
      mistakes.add({input.dynamic.origin.of("INTERACTION"), text("no phase has a material of ", used[k]->name())});
  }
  return shares;
}

}  // namespace sluice
