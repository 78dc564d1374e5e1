#include "solid/solid_module.hpp"

#include "core/mesh/division.hpp"
#include "core/simulation/assembly.hpp"
#include "core/system/pages.hpp"
#include "solid/setup/defaults.hpp"
#include "solid/setup/memory_estimate.hpp"
#include "solid/solid_field.hpp"

namespace sluice::solid {
namespace {

const char* const help_of_entries = "Quantities of a [solid](solids.md#output).";

}  // namespace

/// Beside particles, a mesh may be no more than their wall.
std::optional<std::string> SolidModule::field_in_file() const {
  if (!problem_.has_section({"STRUCTURE *"})) return std::nullopt;
  if (!problem_.has_section({"PARTICLE*"}) ||
      problem_.has_section(
          {"STRUCTURAL DYNAMIC*", "PASI DYNAMIC", "DESIGN POINT *", "DESIGN LINE *", "DESIGN SURF *", "DESIGN VOL *"}))
    return field_name;
  problem_.settings.origin.fail("PROBLEMTYPE",
                                "is needed, since nothing holds or loads the mesh: Particle makes it a fixed wall, and "
                                "Particle_Structure_Interaction a free solid");
}

void SolidModule::declare(input::Keys& sections) {
  if (problem_.settings.type.may_have(field_name)) return solid::declare(sections, input_);
  sections.harmless({"STRUCTURAL DYNAMIC", "STRUCTURAL DYNAMIC/*"});
}

void SolidModule::declare_material(input::Keys& kinds, MaterialEntry& /*entry*/) {
  declare_laws(kinds, input_.materials.emplace_back());
}

void SolidModule::declare_probe(input::Keys& kinds) {
  kinds.group("STRUCTURE", help_of_entries,
              [this](input::Keys& keys) { solid::declare(keys, input_.probes.emplace_back(), vocabulary_of_solid()); });
}

void SolidModule::declare_check(input::Keys& kinds, std::size_t entry) {
  kinds.group("STRUCTURE", help_of_entries, [this, entry](input::Keys& keys) {
    checks_.emplace_back().entry = entry;
    solid::declare(keys, checks_.back(), vocabulary_of_solid());
  });
}

void SolidModule::choose_features(Mistakes& mistakes) {
  // All later checks need the mesh, and what it is made of.
  const input::Origin& sections = problem_.sections;
  if (!sections.is_sound(
          {"STRUCTURE DOMAIN", "STRUCTURE GEOMETRY", "THERMO DOMAIN", "THERMO GEOMETRY", "THERMAL DYNAMIC"}) ||
      (is_active() && !sections.is_sound({"MATERIALS"})))
    mistakes.throw_if_any();

  input_.numerics = problem_.numerics;
  input_.io_origin = problem_.io_origin;
  input_.vtk_origin = problem_.vtk_origin;
  for (std::size_t k = 0; k < input_.materials.size(); ++k) {
    Material& material = input_.materials[k];
    material.number = problem_.materials[k].number;
    material.theta = input_.dynamic.scheme == SchemeType::OneStepTheta ? input_.theta : 0.5;
    material.follows_4c = input_.numerics.follows_4c(Switch::solid_defaults);
    material.compares_shear_with_one = input_.numerics.follows_4c(Switch::fibre_shear);
  }

  // A box is filled only once it is known to fit. Beside another field the scheme is not chosen yet, so the check takes
  // the one that needs the least.
  DynamicSettings dynamic = input_.dynamic;
  if (!(is_active() && is_alone()) && !dynamic.origin.has("DYNAMICTYPE"))
    dynamic.scheme = SchemeType::CentralDifferences;
  mistakes.attempt([&] {
    problem_.mesh.generate(
        [&](const MeshSize& size, const Place& place) { check_solid_fits(size, dynamic, place, false); });
  });
  if (!(is_active() && is_alone())) problem_.mesh.fill_box();

  if (is_active() && mistakes.empty()) mistakes.attempt([&] { check_elements(problem_.mesh); });
  if (is_active()) return;
  for (const ProbeSettings& probe : input_.probes) mistakes.add({probe.origin.section, "the problem has no solid"});
  for (const CheckSettings& check : checks_) mistakes.add({check.origin.section, "the problem has no solid"});
}

void SolidModule::choose_defaults(Mistakes& mistakes) {
  if (!is_active() || !mistakes.empty()) return;
  mistakes.attempt([&] {
    solid::choose_defaults(input_, problem_.mesh, problem_.functions, problem_.vtk,
                           is_alone() ? nullptr : &problem_.schedule.results, problem_.choices);
  });
  if (is_alone()) problem_.schedule = input_.dynamic.schedule();
}

void SolidModule::check(Mistakes& mistakes) {
  for (const PictureSettings& picture : problem_.pictures) {
    for (const char* key : {"STRESS_RANGE", "MAGNIFY", "HIDE"}) {
      const bool is_of_solid = std::string_view(key) == "HIDE" ? picture.hides_solid : picture.origin.has(key);
      if (is_of_solid && !is_active()) mistakes.add({picture.origin.of(key), "the problem has no solid"});
    }
    const std::optional<DrawnField> field =
        is_active() && picture.field ? DrawnField::named(*picture.field, is_alone()) : std::nullopt;
    if (!field || !problem_.sections.is_sound()) continue;
    if (picture.origin.has("STRESS_RANGE"))
      mistakes.add({picture.origin.of("STRESS_RANGE"), "has no effect, since the solid shows the FIELD; take RANGE"});
    if (const std::optional<std::string> need = input_.lacks(field->quantity))
      mistakes.add({picture.origin.of("FIELD"), *need});
    const std::string& name = field->quantity.name;
    if (name.starts_with("strain_") && input_.measures.strain == StrainKind::None)
      mistakes.add({picture.origin.of("FIELD"), "needs STRUCT_STRAIN in the section IO"});
    if (name.starts_with("stress_") && input_.measures.stress == StressKind::None && mistakes.empty())
      mistakes.add({picture.origin.of("FIELD"), "needs STRUCT_STRESS in the section IO"});
  }
}

bool SolidModule::draws(const PictureSettings& picture) const {
  if (!is_active()) return false;
  if (is_alone() && picture.field) picture.field->one_of(DrawnField::names(true));
  return is_alone() || (picture.field && DrawnField::named(*picture.field, false));
}

void SolidModule::add_to(Assembly& assembly, const Restart* restart) const {
  if (!is_active()) return;
  // A check goes on to look at the whole mesh, to say which particles it displaces.
  ListedMesh& mesh = problem_.is_only_checked && !is_alone() ? copy_of_mesh_.emplace(problem_.mesh) : problem_.mesh;
  auto field = std::make_unique<SolidField>(mesh, input_, problem_.functions, checks_, restart);
  return_freed_pages();
  if (is_alone()) assembly.start_time = field->solver().now().time;
  assembly.fields.push_back(std::move(field));
}

std::vector<const SeriesSettings*> SolidModule::probe_settings() const {
  std::vector<const SeriesSettings*> all;
  for (const ProbeSettings& probe : input_.probes) all.push_back(&probe);
  return all;
}

}  // namespace sluice::solid
