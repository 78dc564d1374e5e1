#include "coupling/heating/conjugate_module.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/memory/upload.hpp"
#include "core/memory/views.hpp"
#include "core/simulation/assembly.hpp"
#include "core/timers.hpp"
#include "coupling/defaults.hpp"
#include "particle/io/particle_module.hpp"
#include "particle/io/setup/run_defaults.hpp"
#include "particle/walls/wall_heat.hpp"
#include "particle/walls/walls.hpp"
#include "solid/heat/heat_field.hpp"
#include "solid/heat/heat_module.hpp"

namespace sluice::heating {
namespace detail {

void take_heat(const DualArray<int>& places, const ExactSum* gained, double factor, double* powers) {
  const auto place = read(places);
  for_each(
      "heating::conjugate::heat", places.indices(), KOKKOS_LAMBDA(int k) {
        if (place(k) >= 0) powers[place(k)] = factor * gained[k].value();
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

const char* const type_name = "Particle_Thermo_Interaction";

/// The particles take a step at the temperatures of the mesh, and that takes the same step with the heat they gave.
class ConjugateHeat : public Exchange {
 public:
  ConjugateHeat(ParticleField& particles, wall::NodeHeat& walls, HeatField& heat, std::vector<int> numbers,
                double depth)
      : particles_(particles), walls_(walls), heat_(heat), depth_(depth) {
    const solid::heat::HeatSolver& solver = heat.solver();
    for (int& number : numbers) {
      const int node = solver.mesh.nodes.find(number);
      number = node >= 0 && solver.partition.local(node) >= 0 && solver.partition.owns(node)
                   ? solver.partition.local(node)
                   : -1;
    }
    upload(places_, numbers);
  }

  bool drives(const Field& field) const override { return &field == &heat_ || &field == &particles_; }

  void start() override {
    heat_.start();
    share_temperatures();
    particles_.start();
  }

  void transfer(const Step& step) override {
    clear_on_device(walls_.gained);
    particles_.advance(step);
    timed("heating::conjugate", [&] {
      if (mpi::size() > 1)
        mpi::combine(std::span(walls_.gained.write(), places_.size() * walls_.gained.width()), mpi::Combine::Sum);
      detail::take_heat(places_, walls_.view().gained, depth_ * walls_.unit / step.size,
                        solid::heat::write_numbers(heat_.solver().from_outside));
    });
    heat_.advance(step);
    share_temperatures();
  }

 private:
  void share_temperatures() {
    const TimedRegion timer("heating::conjugate");
    detail::give_temperatures(places_, solid::heat::read_numbers(heat_.solver().temperatures),
                              walls_.temperatures.write(MemorySpace::Device));
    if (mpi::size() > 1) mpi::combine(std::span(walls_.temperatures.write(), places_.size()), mpi::Combine::Sum);
  }

  ParticleField& particles_;
  wall::NodeHeat& walls_;
  HeatField& heat_;
  double depth_;
  DualArray<int> places_{"heating::conjugate::places"};  ///< of the nodes of the walls among this rank's own, or -1
};

class ConjugateModule : public Module {
 public:
  explicit ConjugateModule(Problem& problem) : problem_(problem) {}

  std::vector<ProblemType> problem_types() const override {
    return {{type_name, {ParticleModule::field_name, HeatModule::field_name}}};
  }
  void declare(input::Keys& /*sections*/) override {}

  void choose_features(Mistakes& mistakes) override {
    if (!is_active() || !mistakes.empty()) return;
    auto& particles = problem_.module<ParticleModule>();
    const SetInput& first = particles.sets().front();
    ParticleInput& input = first.input;
    if (particles.sets().size() > 1 || !first.matter.rough_lattice())
      return mistakes.add({input.dynamic.origin.of("INTERACTION"), "a mesh with heat takes only particles of SPH"});
    if (input.walls.conditions.empty()) coupling::wet_whole_surface(input, problem_.mesh, problem_.choices);
    input.heats_mesh = true;
    mistakes.attempt(
        [&] { choose_schedule(input.dynamic, input.dynamic.origin, problem_.numerics, problem_.choices); });
    particles.share_schedule();
    const solid::DynamicSettings& of_mesh = problem_.module<HeatModule>().settings().dynamic;
    for (const char* key : {"TIMESTEP", "NUMSTEP", "MAXTIME", "TIMEINIT", "RESTARTEVERY"}) {
      if (of_mesh.origin.has(key))
        mistakes.add(
            {of_mesh.origin.of(key), "the mesh takes the steps of the particles; give it in PARTICLE DYNAMIC"});
    }
    if (of_mesh.is_static())
      mistakes.add({of_mesh.origin.of("DYNAMICTYPE"), "beside particles, the mesh must store heat"});
    if (first.matter.rough_lattice()->dimension < 3 && !first.matter.gives_depth()) {
      mistakes.add(
          {{input.dynamic.origin.section.file, 0, "PARTICLE DYNAMIC/SPH:REDUCED_DIMENSION_SCALE_FACTOR"},
           "is needed, since the heat of a 1D or 2D flow is per unit of area or depth; give that of the mesh"});
    }
  }

  void add_to(Assembly& assembly, const Restart* /*restart*/) const override {
    if (!is_active()) return;
    ParticleField& particles = *assembly.find<ParticleField>();
    const ParticleSet& set = *particles.sets().front();
    auto* heater = set.models().find<wall::WallHeater>();
    if (heater == nullptr || heater->node_heat() == nullptr)
      throw InputError(set.input().dynamic.origin.section,
                       "the mesh has heat, and the particles have none; give them a THERMALCONDUCTIVITY");
    std::vector<int> numbers(set.walls()->mesh().numbered_nodes.size());
    for (const auto& [number, place] : set.walls()->mesh().numbered_nodes) numbers[place] = number;
    assembly.exchanges.push_back(std::make_unique<ConjugateHeat>(particles, *heater->node_heat(),
                                                                 *assembly.find<HeatField>(), std::move(numbers),
                                                                 set.models().properties().wall_force_factor));
  }

 private:
  bool is_active() const { return problem_.settings.type.name == type_name; }

  Problem& problem_;
};

}  // namespace

std::unique_ptr<Module> make_conjugate_module(Problem& problem) { return std::make_unique<ConjugateModule>(problem); }

}  // namespace sluice::heating
