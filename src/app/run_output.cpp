#include "app/run_output.hpp"

#include "core/log.hpp"
#include "core/text.hpp"

namespace sluice {

RunOutput::RunOutput(ParticleSolver& solver, const InputFile& file, const std::filesystem::path& prefix,
                     const std::optional<RestartPlace>& earlier)
    : solver_(solver),
      input_(file.particles),
      vtk_(prefix, input_.dynamic, file.vtk, earlier),
      probes_(input_, prefix, earlier),
      pictures_(solver.scene(), prefix) {
  std::vector<std::string> names;
  if (input_.dynamic.results.is_ever_due()) {
    const Scene scene = solver.scene();
    names.push_back(prefix.string() + "-particle-*.pvd");
    if (scene.walls != nullptr) walls_.emplace(scene, prefix, file.vtk, earlier);
    if (scene.bodies != nullptr) bodies_.emplace(prefix, file.vtk, earlier);
    if (scene.physics.dem && input_.dem->writes_energy) energies_.emplace(prefix, earlier);
    if (walls_) names.push_back(prefix.string() + "-particlewalls.pvd");
    if (bodies_) names.push_back(prefix.string() + "-rigid-bodies.csv");
    if (energies_) names.push_back(prefix.string() + "-particle-energy.csv");
  }
  if (!input_.probes.empty()) names.push_back(prefix.string() + "-probe-*.csv");
  if (!input_.pictures.empty()) names.push_back(prefix.string() + "-pictures/");
  if (!names.empty()) log::info("output:    " + joined(names, "\n           "));
}

void RunOutput::write_contacts() {
  const Moment& now = solver_.clock().now();
  if (input_.dynamic.results.is_due(now)) {
    NeighbourList* lists = solver_.neighbours();
    vtk_.write_ghosts(solver_.particles(), lists != nullptr ? &lists->halo() : nullptr, now.step, now.time);
    if (walls_) walls_->write(solver_.scene(), now);
  }
  if (!input_.probes.empty()) probes_.write(solver_.scene(), now, Probes::Of::Forces);
}

void RunOutput::write_states() {
  const Moment& now = solver_.clock().now();
  if (input_.dynamic.results.is_due(now)) {
    vtk_.write(solver_.particles(), now.step, now.time);
    const Scene scene = solver_.scene();
    if (bodies_) bodies_->write(scene.bodies->with_particles(), now);
    if (energies_) energies_->write(scene, now);
  }
  if (input_.probes.empty() && input_.pictures.empty()) return;
  const Scene scene = solver_.scene();
  probes_.write(scene, now, Probes::Of::States);
  pictures_.write(scene, now);
}

void RunOutput::wait() {
  vtk_.wait();
  pictures_.wait();
}

}  // namespace sluice
