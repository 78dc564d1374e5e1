#include "app/particle_simulation.hpp"

#include <chrono>

#include "app/check.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "particle/output/state_hash.hpp"

namespace sluice {
namespace {

using mpi::Combine;

std::uint32_t choose_seed(const InputFile& file) {
  if (file.problem.seed >= 0) return file.problem.seed;
  const int seed = mpi::combined(
      static_cast<int>(std::chrono::system_clock::now().time_since_epoch().count() & 0x7FFFFFFF), Combine::Max);
  if (file.particles.draws_random_numbers()) log::info(text("seed from the clock: RANDSEED ", seed));
  return seed;
}

std::vector<std::pair<std::string, std::int64_t>> count_particles(const ParticleSolver& solver,
                                                                  const DynamicSettings& dynamic) {
  std::vector<std::pair<std::string, std::int64_t>> counts;
  for (const Phase phase : dynamic.phases())
    counts.emplace_back(name_of(phase),
                        mpi::combined<std::int64_t>(solver.particles().range_of(phase).size(), Combine::Sum));
  return counts;
}

const char* precision_of(const DynamicSettings& dynamic) {
  return dynamic.precision == Precision::Mixed && dynamic.interaction != InteractionType::Dem ? "Mixed" : "Double";
}

void introduce_fluids(const sph::Model& model) {
  for (const Phase fluid : model.fluids()) {
    const sph::FluidMaterial& material = model.material(fluid);
    log::info(text(std::setprecision(3), name_of(fluid), ":    speed of sound ", material.sound_speed(), "; viscosity ",
                   material.shear_viscosity, ", effective viscosity ", model.effective_viscosity(fluid)));
  }
  if (const std::optional<sph::Flow>& flow = model.flow(); flow && !model.fluids().empty())
    log::info(text(std::setprecision(3), "flow:      up to about ", flow->speed,
                   flow->has_free_surface ? ", with" : ", without", " a free surface"));
}

void warn_of_departures(const Departures& departures) {
  std::vector<std::string> counts;
  for (std::size_t face = 0; face < face_names().size(); ++face) {
    if (departures.by_face[face] > 0) counts.push_back(text(departures.by_face[face], " through ", face_names()[face]));
  }
  if (!counts.empty())
    log::warning(text(departures.total(), " particles left the domain and were removed: ", joined(counts)));
}

}  // namespace

ParticleSimulation::ParticleSimulation(const InputFile& file, const Restart* restart)
    : file_(file), solver_(file.particles, {file.functions, restart != nullptr ? 0 : choose_seed(file), restart}) {}

void ParticleSimulation::introduce() {
  const DynamicSettings& dynamic = file_.particles.dynamic;
  std::vector<std::string> counts;
  for (const auto& [name, count] : count_particles(solver_, dynamic)) counts.push_back(text(count, ' ', name));
  log::info(text("particles: ", joined(counts), "; precision ", precision_of(dynamic)));
  const Scene scene = solver_.scene();
  if (scene.walls != nullptr) log::info(text("facets:    ", scene.walls->mesh().facets.size()));
  if (scene.bodies != nullptr) log::info(text("bodies:    ", scene.bodies->with_particles().size()));
  if (scene.sph != nullptr) introduce_fluids(*scene.sph);
  const std::optional<double> stable = solver_.stable_step();
  const Clock& clock = solver_.clock();
  const std::string size =
      dynamic.is_adaptive
          ? text("at most ", std::setprecision(3), clock.usual_step(), ", adaptive")
          : text(dynamic.time_step, clock.substeps() > 1 ? text(", each in ", clock.substeps(), " sub-steps") : "");
  log::info(text("steps:     ", dynamic.is_adaptive ? "about " : "", clock.final_step() - solver_.step(), " of ", size,
                 stable ? text(" (", dynamic.name_of_step_limit(), ": about ", std::setprecision(3), *stable, ')')
                        : " (no interaction limits the step)"));
}

void ParticleSimulation::inspect(const std::filesystem::path& prefix) { describe_start(solver_, prefix); }

int ParticleSimulation::advance() {
  solver_.advance();
  return solver_.stop_signal();
}

void ParticleSimulation::write_failed_state(const std::filesystem::path& prefix) {
  sluice::write_failed_state(prefix, file_.particles.dynamic, file_.vtk, solver_.particles(), solver_.step(),
                             solver_.time());
}

void ParticleSimulation::count(Report& report) const {
  report.precision = precision_of(file_.particles.dynamic);
  report.particles = count_particles(solver_, file_.particles.dynamic);
}

void ParticleSimulation::conclude(Report& report) {
  if (NeighbourList* lists = solver_.neighbours()) {
    report.is_streamed = solver_.streams();
    report.search = lists->walks_cells() ? "Cells" : "Lists";
    report.decomposition = lists->decomposition().conclude();
  }
  if (const Interaction* interaction = solver_.scene().interaction)
    std::ranges::copy(interaction->conclude(), std::back_inserter(report.iterations));
  warn_of_departures(solver_.departures());
  report.state_hash += state_hash(solver_.particles());
}

void ParticleSimulation::find_results(std::vector<std::optional<double>>& values) {
  std::vector<ResultCheck> own;
  for (const AnyCheck& check : file_.checks) {
    if (!check.of_solid) own.push_back(check.of_particles);
  }
  const std::vector<std::optional<double>> found = sluice::find_results(solver_.scene(), own);
  for (std::size_t k = 0, next = 0; k < values.size(); ++k) {
    if (!file_.checks[k].of_solid) values[k] = found[next++];
  }
}

}  // namespace sluice
