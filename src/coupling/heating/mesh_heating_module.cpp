#include "core/simulation/assembly.hpp"
#include "core/text.hpp"
#include "coupling/heating/exchange.hpp"
#include "coupling/heating/heating_module.hpp"
#include "maxwell/maxwell_module.hpp"
#include "solid/heat/heat_field.hpp"
#include "solid/heat/heat_module.hpp"
#include "solid/solid_module.hpp"

namespace sluice::heating {
namespace {

using maxwell::MaxwellModule;
using solid::heat::HeatModule;

class MeshHeatingModule : public Module {
 public:
  explicit MeshHeatingModule(Problem& problem) : problem_(problem) {}

  std::vector<ProblemType> problem_types() const override {
    return {{"Thermo_Maxwell_Interaction", {HeatModule::field_name, MaxwellModule::field_name}},
            {"Thermo_Structure_Maxwell_Interaction",
             {solid::SolidModule::field_name, HeatModule::field_name, MaxwellModule::field_name}}};
  }

  void declare(input::Keys& sections) override {
    if (!is_active()) return;
    sections.group("MAXWELL HEATING", "", [this](input::Keys& keys) { declare_change(keys, allowed_change_); });
  }

  void choose_features(Mistakes& mistakes) override {
    if (!is_active()) return;
    maxwell::Input& field = problem_.module<MaxwellModule>().input();
    check_field(field, "THERMAL DYNAMIC", mistakes);
    if (mistakes.empty()) mistakes.attempt([&] { find_loads(field); });
  }

  void add_to(Assembly& assembly, const Restart* restart) const override {
    if (!is_active()) return;
    maxwell::MaxwellField& field = *assembly.find<maxwell::MaxwellField>();
    check_inside(assembly.find<solid::heat::HeatField>()->solver().mesh, field.solver().plan().layout.given);
    assembly.exchanges.push_back(std::make_unique<HeatExchange>(
        make_mesh_carrier(assembly.find<solid::heat::HeatField>()->solver(), field.solver().plan(), media_, place_),
        field, loads_, allowed_change_, place_, restart));
  }

 private:
  bool is_active() const {
    return problem_.settings.type.has(HeatModule::field_name) && problem_.settings.type.has(MaxwellModule::field_name);
  }

  void check_inside(const ListedMesh& mesh, const Box& domain) const {
    Box bounds;
    for (const Vec3d& position : mesh.nodes.positions) bounds.include(position);
    for (const Box& share : mpi::gather(std::vector{bounds})) bounds.include(share);
    if (!domain.overlaps(bounds))
      throw InputError(
          place_, text("the mesh lies outside the field, which reaches from ", domain.lower, " to ", domain.upper));
  }

  void find_loads(maxwell::Input& field) {
    const double frequency = field.settings.middle_frequency();
    for (const ListedBlock& block : problem_.mesh.blocks) {
      const solid::heat::Conductor& conductor = problem_.module<HeatModule>().settings().conductor_of(block.kind);
      place_ = conductor.origin.of("MEDIUM");
      if (!conductor.medium)
        throw InputError(place_, "is missing; if microwaves pass this material, take a MAT_Dielectric without keys");
      const maxwell::Medium& medium = field.medium(conductor.medium, place_);
      if (medium.is_metal || block.kind.cell->dimension < 3)
        throw InputError(place_, "elements must be dielectric volumes; place metal by MAXWELL GEOMETRY");
      check_medium(medium, frequency);
      media_.push_back(static_cast<int>(std::ranges::find(loads_, &medium, &LoadPhase::medium) - loads_.begin()));
      if (media_.back() < std::ssize(loads_)) continue;
      loads_.push_back({static_cast<Phase>(loads_.size()), &medium, text("material ", conductor.number)});
      field.loads.push_back(&medium);
    }
    for (const maxwell::ShapeSettings& shape : field.shapes) check_medium(field.medium(shape), frequency);
  }

  Problem& problem_;
  double allowed_change_ = usual_change;
  std::vector<LoadPhase> loads_;
  std::vector<int> media_;
  Place place_;
};

}  // namespace

std::unique_ptr<Module> make_mesh_module(Problem& problem) { return std::make_unique<MeshHeatingModule>(problem); }

}  // namespace sluice::heating
