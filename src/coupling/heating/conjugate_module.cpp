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
#include "coupling/heating/wall_columns.hpp"
#include "particle/extent.hpp"
#include "particle/io/particle_module.hpp"
#include "particle/io/setup/run_defaults.hpp"
#include "particle/walls/wall_heat.hpp"
#include "particle/walls/walls.hpp"
#include "solid/heat/heat_field.hpp"
#include "solid/heat/heat_module.hpp"
#include "solid/solid_field.hpp"
#include "solid/solid_module.hpp"

namespace sluice::heating {
namespace detail {

void add_powers(const DualArray<int>& places, const WallColumns::View& wall, const ExactSum* gained, double factor,
                double* powers) {
  const auto place = read(places);
  for_each(
      "heating::conjugate::heat", places.indices(), KOKKOS_LAMBDA(int node) {
        for (int k = wall.columns[node].begin; place(node) >= 0 && k < wall.columns[node].end; ++k)
          powers[place(node)] += factor * wall.shares[node] * gained[wall.members[k]].value();
      });
}

void take_temperatures(const DualArray<int>& places, const double* of_mesh, DualArray<double>& of_nodes) {
  const auto place = read(places);
  const auto own = overwrite(of_nodes);
  for_each(
      "heating::conjugate::temperatures", places.indices(),
      KOKKOS_LAMBDA(int k) { own(k) = place(k) >= 0 ? of_mesh[place(k)] : 0; });
}

void give_temperatures(const DualArray<double>& of_nodes, const WallColumns::View& wall, double* of_walls) {
  const auto own = read(of_nodes);
  for_each(
      "heating::conjugate::means", of_nodes.indices(), KOKKOS_LAMBDA(int node) {
        double mean = 0;
        for (int k = wall.columns[node].begin; k < wall.columns[node].end; ++k)
          mean += wall.shares[wall.members[k]] * own(wall.members[k]);
        of_walls[node] = mean;
      });
}

}  // namespace detail

namespace {

using solid::heat::HeatField;
using solid::heat::HeatModule;

Vec3d across_flow(const ParticleSet& set) {
  const std::optional<LatticeDefaults>& lattice = set.models().properties().lattice;
  return thinnest_directions(set.input().domain.matter, lattice ? 3 - lattice->dimension : 0);
}

/// The particles have taken a step at the temperatures of the mesh, and that takes the same step with the heat they
/// gave.
class ConjugateHeat : public Exchange {
 public:
  ConjugateHeat(const ParticleSet& set, std::vector<wall::NodeHeat*> walls, HeatField& heat, double depth)
      : walls_(std::move(walls)),
        heat_(heat),
        depth_(depth),
        columns_(set.walls()->mesh(), across_flow(set), set.input().dynamic.origin.of("PARTICLE_WALL_SOURCE")) {
    const solid::heat::HeatSolver& solver = heat.solver();
    std::vector<int> places(set.walls()->mesh().numbered_nodes.size());
    for (const auto& [number, place] : set.walls()->mesh().numbered_nodes) {
      const int node = solver.mesh.nodes.find(number);
      const bool is_own = node >= 0 && solver.partition.local(node) >= 0 && solver.partition.owns(node);
      places[place] = is_own ? solver.partition.local(node) : -1;
    }
    temperatures_.resize_for_overwrite(places.size());
    upload(places_, places);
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
      detail::add_powers(places_, columns_.view(), own->view().gained, depth_ * own->unit / time_step,
                         solid::heat::write_numbers(heat_.solver().from_outside));
      clear_on_device(own->gained);
    }
  }

  void share_temperatures() {
    const TimedRegion timer("heating::conjugate");
    detail::take_temperatures(places_, solid::heat::read_numbers(heat_.solver().temperatures), temperatures_);
    mpi::combine(temperatures_, mpi::Combine::Sum);
    for (wall::NodeHeat* own : walls_)
      detail::give_temperatures(temperatures_, columns_.view(), own->temperatures.write(MemorySpace::Device));
  }

  std::vector<wall::NodeHeat*> walls_;  ///< of each set that has heat
  HeatField& heat_;
  double depth_;
  WallColumns columns_;
  DualArray<double> temperatures_{"heating::conjugate::temperatures"};  ///< of the nodes of the walls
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
    if (lattice && lattice->dimension < 3 && !first.matter.gives_depth() && !takes_depth_of_solid()) {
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
    const double depth = takes_depth_of_solid()
                             ? assembly.find<solid::SolidField>()->solver().structure().model.mesh.bounds.size().z
                             : set.models().properties().wall_force_factor;
    // It follows the steps of the particles, and precedes the thermal stress.
    const auto is_of_heat = [&](const auto& exchange) { return exchange->drives(*assembly.find<HeatField>()); };
    assembly.exchanges.insert(
        std::ranges::find_if(assembly.exchanges, is_of_heat),
        std::make_unique<ConjugateHeat>(set, std::move(walls), *assembly.find<HeatField>(), depth));
  }

 private:
  bool is_active() const {
    const ProblemType& type = problem_.settings.type;
    return type.has(ParticleModule::field_name) && type.has(HeatModule::field_name);
  }

  bool takes_depth_of_solid() const {
    const std::optional<LatticeDefaults> lattice =
        problem_.module<ParticleModule>().sets().front().matter.rough_lattice();
    return lattice && lattice->dimension == 2 && problem_.module<solid::SolidModule>().input().dynamic.is_plane;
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
