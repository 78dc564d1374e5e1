#include "app/run_output.hpp"

#include "core/log.hpp"
#include "core/text.hpp"

namespace sluice {

RunOutput::RunOutput(ParticleSolver& solver, const InputFile& file, const std::filesystem::path& prefix,
                     const std::optional<RestartPlace>& earlier)
    : solver_(solver),
      input_(file.particles),
      vtk_(prefix, input_.dynamic, file.vtk, earlier),
      probes_(input_.probes, prefix, earlier),
      pictures_(solver.scene(), prefix) {
  std::vector<std::string> names;
  if (input_.dynamic.results.is_ever_due()) names.push_back(prefix.string() + "-particle-*.pvd");
  if (!input_.probes.empty()) names.push_back(prefix.string() + "-probe-*.csv");
  if (!input_.pictures.empty()) names.push_back(prefix.string() + "-pictures/");
  if (!names.empty()) log::info("output:    " + joined(names, "\n           "));
}

void RunOutput::write() {
  const Moment& now = solver_.clock().now();
  if (input_.dynamic.results.is_due(now)) {
    NeighbourList* lists = solver_.neighbours();
    vtk_.write(solver_.particles(), lists != nullptr ? &lists->halo() : nullptr, now.step, now.time);
  }
  if (input_.probes.empty() && input_.pictures.empty()) return;
  const Scene scene = solver_.scene();
  probes_.write(scene, now);
  pictures_.write(scene, now);
}

void RunOutput::wait() {
  vtk_.wait();
  pictures_.wait();
}

}  // namespace sluice
