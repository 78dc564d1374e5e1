#include "app/solid_simulation.hpp"

#include "core/log.hpp"
#include "core/system/signals.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "solid/restart.hpp"
#include "solid/setup/loose_parts.hpp"

namespace sluice {

SolidSimulation::SolidSimulation(const InputFile& file, const Restart* restart)
    : file_(file), model_(file.mesh(), file.solid, file.functions), solver_(model_, restart) {}

void SolidSimulation::introduce_mesh() const {
  std::map<std::string, long> by_cell;
  for (const solid::Block& block : model_.mesh.blocks) by_cell[block.cell->name] += block.size();
  std::vector<std::string> counts;
  for (const auto& [name, count] : by_cell) counts.push_back(text(count, ' ', name));
  log::info(text("solid:     ", joined(counts), "; ", model_.mesh.node_count(), " nodes, ", model_.constraints.size(),
                 " with supports"));
}

void SolidSimulation::check_step(double step, const Place& place) const {
  if (file_.solid.divides_steps()) {
    if (step > model_.stable_step())
      log::info(text("substeps:  ", std::ceil(step / model_.stable_step()),
                     " in each step of the solid, so that it is stable"));
  } else if (file_.solid.dynamic.is_explicit() && step > 2 * model_.stable_step()) {
    log::warning(place.describe(text("the solid's step of ", step, " is above its stable step of about ",
                                     std::setprecision(3), model_.stable_step(), ", so the run may blow up")));
  }
}

void SolidSimulation::introduce() {
  const solid::DynamicSettings& dynamic = file_.solid.dynamic;
  introduce_mesh();
  log::info(text(
      "steps:     ", final_step() - now().step, " of ", dynamic.time_step,
      dynamic.is_explicit() ? text(" (stable step: about ", std::setprecision(3), model_.stable_step(), ')') : ""));
  check_step(dynamic.time_step, dynamic.origin.of("TIMESTEP"));
}

void SolidSimulation::inspect(const std::filesystem::path& /*prefix*/) {
  const solid::DynamicSettings& dynamic = file_.solid.dynamic;
  const std::optional<std::string> loose = solid::find_loose_part(model_.mesh, model_.constraints);
  if (loose && dynamic.is_static()) dynamic.origin.fail("DYNAMICTYPE", *loose);
  log::info("supports:  " + loose.value_or("every body is held"));
}

int SolidSimulation::advance() {
  solver_.advance();
  return mpi::combined(stop_signal(), mpi::Combine::Max);
}

void SolidSimulation::write_restart(const std::filesystem::path& prefix) {
  const TimedRegion timer("output::restart");
  solver_.verify();
  sluice::write_restart(prefix, now().step,
                        [this](Hdf5File& part) { solid::write_solid(part, solver_.structure(), now().time); });
}

void SolidSimulation::count(Report& report) const { report.elements = model_.mesh.element_count(); }

void SolidSimulation::conclude(Report& report) {
  report.state_hash += solid::state_hash(solver_.structure());
  if (solver_.implicit() == nullptr) return;
  const solid::ImplicitScheme::Effort& effort = solver_.implicit()->effort();
  report.iterations.insert(report.iterations.end(), {{"newton", effort.newton_iterations},
                                                     {"linear_solves", effort.linear_solves},
                                                     {"linear", effort.linear_iterations},
                                                     {"step_cuts", effort.cuts}});
  log::info(text("newton:    ", effort.newton_iterations, " iterations, with ", effort.linear_iterations,
                 " of the linear solver; ", effort.cuts, " steps were cut"));
}

void SolidSimulation::find_results(std::vector<std::optional<double>>& values) {
  solid::Readings readings{solver_};
  for (std::size_t k = 0; k < values.size(); ++k) {
    const std::optional<solid::CheckSettings>& check = file_.checks[k].of_solid;
    try {
      if (check)
        values[k] = solid::Gauge(solver_.structure(), check->address, check->quantities, check->origin)
                        .measure(readings)
                        .front();
    } catch (const InputError& error) {  // a check of something that does not exist fails, and the others go on
      log::warning(error.what());
    }
  }
}

}  // namespace sluice
