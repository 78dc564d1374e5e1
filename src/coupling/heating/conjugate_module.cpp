#include "coupling/heating/conjugate_module.hpp"

#include <set>

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/memory/upload.hpp"
#include "core/memory/views.hpp"
#include "core/parallel/combined_arrays.hpp"
#include "core/simulation/assembly.hpp"
#include "core/timers.hpp"
#include "coupling/defaults.hpp"
#include "particle/io/particle_module.hpp"
#include "particle/io/setup/run_defaults.hpp"
#include "particle/walls/wall_heat.hpp"
#include "particle/walls/walls.hpp"
#include "solid/heat/heat_field.hpp"
#include "solid/heat/heat_module.hpp"
#include "solid/solid_module.hpp"

namespace sluice::heating {
namespace detail {

void add_powers(const DualArray<int>& places, const ExactSum* gained, double factor, double* powers) {
  const auto place = read(places);
  for_each(
      "heating::conjugate::heat", places.indices(), KOKKOS_LAMBDA(int k) {
        if (place(k) >= 0) powers[place(k)] += factor * gained[k].value();
      });
}

void give_temperatures(const DualArray<int>& places, const double* of_mesh, double* of_walls) {
  const auto place = read(places);
  for_each(
      "heating::conjugate::temperatures", places.indices(),
      KOKKOS_LAMBDA(int k) { of_walls[k] = place(k) >= 0 ? of_mesh[place(k)] : 0; });
}

}  // namespace detail

namespace {

using solid::heat::HeatField;
using solid::heat::HeatModule;

/// The particles have taken a step at the temperatures of the mesh, and that takes the same step with the heat they
/// gave.
class ConjugateHeat : public Exchange {
 public:
  ConjugateHeat(std::vector<wall::NodeHeat*> walls, HeatField& heat, std::vector<int> numbers, double depth)
      : walls_(std::move(walls)), heat_(heat), depth_(depth) {
    const solid::heat::HeatSolver& solver = heat.solver();
    for (int& number : numbers) {
      const int node = solver.mesh.nodes.find(number);
      number = node >= 0 && solver.partition.local(node) >= 0 && solver.partition.owns(node)
                   ? solver.partition.local(node)
                   : -1;
    }
    upload(places_, numbers);
    heat.start();  // the particles will start first
    share_temperatures();
  }

  bool drives(const Field& field) const override { return &field == &heat_; }

  void transfer(const Step& step) override {
    timed("heating::conjugate", [&] { take_heat(step.size); });
    heat_.advance(step);
    share_temperatures();
  }

 private:
  void take_heat(double time_step) {
    clear_on_device(heat_.solver().from_outside);
    for (wall::NodeHeat* own : walls_) {
      mpi::combine(own->gained, mpi::Combine::Sum);
      detail::add_powers(places_, own->view().gained, depth_ * own->unit / time_step,
                         solid::heat::write_numbers(heat_.solver().from_outside));
      clear_on_device(own->gained);
    }
  }

  void share_temperatures() {
    const TimedRegion timer("heating::conjugate");
    for (wall::NodeHeat* own : walls_) {
      detail::give_temperatures(places_, solid::heat::read_numbers(heat_.solver().temperatures),
                                own->temperatures.write(MemorySpace::Device));
      if (mpi::size() > 1) mpi::combine(std::span(own->temperatures.write(), places_.size()), mpi::Combine::Sum);
    }
  }

  std::vector<wall::NodeHeat*> walls_;  ///< of each set that has heat
  HeatField& heat_;
  double depth_;
  DualArray<int> places_{"heating::conjugate::places"};  ///< of the nodes of the walls among this rank's own, or -1
};

class ConjugateModule : public Module {
 public:
  explicit ConjugateModule(Problem& problem) : problem_(problem) {}

  std::vector<ProblemType> problem_types() const override {
    return {{"Particle_Thermo_Interaction", {ParticleModule::field_name, HeatModule::field_name}},
            {"Particle_Thermo_Structure_Interaction",
             {ParticleModule::field_name, solid::SolidModule::field_name, HeatModule::field_name}}};
  }
  void declare(input::Keys& /*sections*/) override {}

  void choose_features(Mistakes& mistakes) override {
    if (!is_active() || !mistakes.empty()) return;
    auto& particles = problem_.module<ParticleModule>();
    const SetInput& first = particles.sets().front();
    ParticleInput& input = first.input;
    if (!problem_.settings.type.has(solid::SolidModule::field_name)) {
      coupling::wet_whole_surface(particles.sets(), problem_.mesh, problem_.choices);
      mistakes.attempt(
          [&] { choose_schedule(input.dynamic, input.dynamic.origin, problem_.numerics, problem_.choices); });
      particles.share_schedule();
    }
    for (const SetInput& set : particles.sets()) {
      set.input.heats_mesh = true;
      set.input.conductivity_of_mesh = common_conductivity();
    }
    const solid::heat::Settings& settings = problem_.module<HeatModule>().settings();
    const solid::DynamicSettings& of_mesh = settings.dynamic;
    for (const char* key : {"TIMESTEP", "NUMSTEP", "MAXTIME", "TIMEINIT", "RESTARTEVERY"}) {
      for (const input::Origin* origin : {&of_mesh.origin, &settings.of_coupling.origin}) {
        if (origin->has(key))
          mistakes.add({origin->of(key), "the mesh takes the steps of the particles; give it in PARTICLE DYNAMIC"});
      }
    }
    if (of_mesh.is_static())
      mistakes.add({of_mesh.origin.of("DYNAMICTYPE"), "beside particles, the mesh must store heat"});
    const std::optional<LatticeDefaults> lattice = first.matter.rough_lattice();
    if (lattice && lattice->dimension < 3 && particles.sets().size() > 1)
      mistakes.add({input.dynamic.origin.of("INTERACTION"), "grains and a flat flow cannot heat one mesh"});
    if (lattice && lattice->dimension < 3 && !first.matter.gives_depth()) {
      mistakes.add(
          {{input.dynamic.origin.section.file, 0, "PARTICLE DYNAMIC/SPH:REDUCED_DIMENSION_SCALE_FACTOR"},
           "is needed, since the heat of a 1D or 2D flow is per unit of area or depth; give that of the mesh"});
    }
  }

  void add_to(Assembly& assembly, const Restart* /*restart*/) const override {
    if (!is_active()) return;
    ParticleField& particles = *assembly.find<ParticleField>();
    const ParticleSet& set = *particles.sets().front();
    std::vector<wall::NodeHeat*> walls;
    for (const ParticleSet* each : particles.sets()) {
      auto* heater = each->models().find<wall::WallHeater>();
      if (heater != nullptr && heater->node_heat() != nullptr) walls.push_back(heater->node_heat());
    }
    if (walls.empty())
      throw InputError(set.input().dynamic.origin.section,
                       "the mesh has heat, and the particles have none; give them a THERMALCONDUCTIVITY");
    const wall::Mesh& mesh = set.walls()->mesh();
    for (const wall::Part& part : mesh.parts) {
      if (part.material.place < 0 || !mesh.is_listed(part)) continue;
      const auto* material = set.input().materials[part.material.place].as<wall::MaterialSettings>();
      if (material != nullptr && material->temperature)
        material->origin.fail("TEMPERATURE", "the mesh has temperatures of its own; hold those by a condition");
    }
    std::vector<int> numbers(mesh.numbered_nodes.size());
    for (const auto& [number, place] : mesh.numbered_nodes) numbers[place] = number;
    // It follows the steps of the particles, and precedes the thermal stress.
    const auto is_of_heat = [&](const auto& exchange) { return exchange->drives(*assembly.find<HeatField>()); };
    assembly.exchanges.insert(
        std::ranges::find_if(assembly.exchanges, is_of_heat),
        std::make_unique<ConjugateHeat>(std::move(walls), *assembly.find<HeatField>(), std::move(numbers),
                                        set.models().properties().wall_force_factor));
  }

 private:
  bool is_active() const {
    const ProblemType& type = problem_.settings.type;
    return type.has(ParticleModule::field_name) && type.has(HeatModule::field_name);
  }

  /// The mean over the axes, if all elements have the same.
  std::optional<double> common_conductivity() const {
    std::set<double> all;
    for (const ListedBlock& block : problem_.mesh.blocks) {
      const solid::Mat3& own = problem_.module<HeatModule>().settings().conductor_of(block.kind).conductivity;
      all.insert((own.row(0).x + own.row(1).y + own.row(2).z) / 3);
    }
    return all.size() == 1 ? std::optional(*all.begin()) : std::nullopt;
  }

  Problem& problem_;
};

}  // namespace

std::unique_ptr<Module> make_conjugate_module(Problem& problem) { return std::make_unique<ConjugateModule>(problem); }

}  // namespace sluice::heating
