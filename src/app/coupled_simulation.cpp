#include "app/coupled_simulation.hpp"

#include "core/log.hpp"
#include "core/text.hpp"
#include "coupling/contact_step.hpp"
#include "solid/restart.hpp"

namespace sluice {

CoupledSimulation::CoupledSimulation(const InputFile& file, const Restart* restart)
    : ParticleSimulation(file, restart),
      settings_(file.coupling),
      solid_(file, restart),
      scheme_(settings_, solver(), solid_.solver(), restart) {
  if (settings_.method != coupling::Method::Explicit || file.numerics.follows_4c(Switch::grain_defaults)) return;
  const std::optional<double> critical = coupling::critical_contact_step(solver(), solid_.solver().structure());
  if (!critical || solver().clock().usual_step() <= *critical) return;
  settings_.origin.fail(
      "TIMESTEP",
      text(solver().clock().usual_step(), " is above the critical step of about ", std::setprecision(3), *critical,
           " for the contact of grains with the lightest nodes of the solid, and would create energy; "
           "lower it, or NORMAL_STIFF"));
}

void CoupledSimulation::introduce() {
  solid_.introduce_mesh();
  ParticleSimulation::introduce();
  if (settings_.method == coupling::Method::Explicit)
    log::info(text("substeps:  ", scheme_.substeps(), " of the solid in each"));
  solid_.check_step(settings_.time_step / scheme_.substeps(),
                    settings_.origin.of(settings_.substeps ? "SUBSTEPS" : "TIMESTEP"));
}

int CoupledSimulation::advance() {
  scheme_.advance();
  return solver().stop_signal();
}

void CoupledSimulation::write_restart(const std::filesystem::path& prefix) {
  solid_.verify();
  solver().write_restart(prefix, [this](Hdf5File& part) {
    solid::write_solid(part, solid_.solver().structure(), now().time);
    scheme_.write_restart(part);
  });
}

void CoupledSimulation::count(Report& report) const {
  ParticleSimulation::count(report);
  solid_.count(report);
}

void CoupledSimulation::conclude(Report& report) {
  ParticleSimulation::conclude(report);
  solid_.conclude(report);
  if (!settings_.iterates()) return;
  report.iterations.emplace_back("coupling", scheme_.iteration_count());
  log::info(text("coupling:  ", scheme_.iteration_count(), " iterations"));
}

void CoupledSimulation::inspect(const std::filesystem::path& prefix) {
  ParticleSimulation::inspect(prefix);
  solid_.inspect(prefix);
}

void CoupledSimulation::open_output(const std::filesystem::path& prefix, const std::optional<RestartPlace>& earlier) {
  ParticleSimulation::open_output(prefix, earlier);
  solid_.open_output(prefix, earlier);
}

void CoupledSimulation::write_states() {
  ParticleSimulation::write_states();
  solid_.write_states();
}

void CoupledSimulation::verify() {
  ParticleSimulation::verify();
  solid_.verify();
}

void CoupledSimulation::write_failed_state(const std::filesystem::path& prefix) {
  ParticleSimulation::write_failed_state(prefix);
  solid_.write_failed_state(prefix);
}

void CoupledSimulation::find_results(std::vector<std::optional<double>>& values) {
  ParticleSimulation::find_results(values);
  solid_.find_results(values);
}

}  // namespace sluice
