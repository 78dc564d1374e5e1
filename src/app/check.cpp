#include "app/check.hpp"

#include "core/log.hpp"
#include "core/runtime.hpp"
#include "core/text.hpp"
#include "particle/pictures/pictures.hpp"
#include "particle/search/close_pairs.hpp"
#include "particle/setup/memory_estimate.hpp"
#include "particle/setup/population.hpp"

namespace sluice {
namespace {

void print_memory(const Scene& scene, double room) {
  PerPhase<double> counts;
  for (const Phase phase : all_phases)
    counts[phase] = mpi::combined<double>(scene.particles.range_of(phase).size(), mpi::Combine::Sum) / mpi::size();
  const MemoryEstimate estimate = estimate_memory(counts, scene.particles, scene.input.dynamic, scene.physics);
  log::info(text("memory:    about ", byte_size(estimate.usual),
                 scene.physics.interacts() ? ", at least " + byte_size(estimate.least) : "",
                 backend_is_gpu() ? " on the GPU" : "", mpi::size() > 1 ? " for each rank; " : "; ", byte_size(room),
                 " is available"));
}

void print_step_limits(const Scene& scene) {
  std::vector<std::string> limits;
  for (const sph::Model::StepLimit& limit : scene.sph->step_limits(norm(scene.input.dynamic.gravity))) {
    if (std::isfinite(limit.step)) limits.push_back(text(limit.cause, ' ', std::setprecision(3), limit.step));
  }
  if (!limits.empty()) log::info("limits:    " + joined(limits));
}

void print_overlaps(const Scene& scene) {
  if (!mpi::is_root()) return;
  const std::vector<std::string> overlaps = make_geometry(scene.input, scene.physics, scene.walls).describe_overlaps();
  log::info("overlaps:  " + (overlaps.empty() ? "none between shapes" : joined(overlaps, "\n           ")));
}

void print_close_particles(const Scene& scene, const CellTable& cells) {
  const auto survey = [&](double spacings, bool counts_walls, const char* relation) {
    std::int64_t count = 0;
    for (const Phase phase : scene.sph->phases()) {
      for (const Phase partner : scene.sph->phases()) {
        if (partner < phase || (!is_mobile(phase) && !is_mobile(partner) && !counts_walls)) continue;
        const double distance = std::min(spacings * scene.sph->settings().spacing, scene.sph->reach());
        const CloseParticles close = find_close_particles(scene.particles, cells, phase, partner, distance);
        count += close.count;
        if (close.count == 0) continue;
        log::warning(text(close.count, " particles of ", name_of(phase), ' ', relation, " one of ", name_of(partner),
                          "; the first is particle ", close.first, " at ", close.position));
      }
    }
    return count;
  };
  const std::int64_t coincident = survey(0.01, true, "are coincident with");
  const std::int64_t overlapping = survey(0.49, false, "overlap, by half a spacing or more,");
  log::info(text("distances: ", coincident, " particles are coincident with another; ", overlapping, " overlap one"));
}

/// The energy of a grain's contacts tells how deep they are.
void print_squeezed_grains(const Scene& scene) {
  constexpr double share_of_radius = 0.01;
  DualArray<double> energies("check::energies", scene.particles.size());
  scene.interaction->add_elastic_energy(scene.particles, energies);
  const double *energy = energies.read(), *radius = scene.particles.get_ptr_to_state(State::radius);
  std::int64_t count = 0, first = std::numeric_limits<Identifier>::max();
  for (int i = 0; i < scene.particles.size(); ++i) {
    if (energy[i] <= scene.physics.dem->contact_law().elastic_energy(share_of_radius * radius[i], {}, {}) / 2) continue;
    ++count;
    first = std::min(first, scene.particles.identifiers().read()[i]);
  }
  count = mpi::combined(count, mpi::Combine::Sum);
  first = mpi::combined(first, mpi::Combine::Min);
  const std::string sentence = text(count, " grains overlap others or a wall by more than about 1 % of their radius");
  log::info("distances: " + sentence);
  if (count > 0) log::warning(text(sentence, "; the first is particle ", first));
}

}  // namespace

void describe_start(ParticleSolver& solver, const std::filesystem::path& prefix) {
  const Scene scene = solver.scene();
  if (scene.sph != nullptr) print_step_limits(scene);
  print_memory(scene, room_for_kernels() + (backend_is_gpu() ? 0 : static_cast<double>(memory_ledger().host_bytes)));
  print_overlaps(scene);
  if (scene.physics.dem) {
    solver.start();
    print_squeezed_grains(scene);
  } else {
    solver.arrange();
  }
  if (scene.sph != nullptr) print_close_particles(scene, solver.neighbours()->cells());
  const std::string picture = prefix.string() + "-check.png";
  try {
    write_overview(scene, solver.time(), picture);
    log::info("picture:   " + picture);
  } catch (const RunError& error) {  // the input is no worse for a folder that cannot be written
    log::warning(text("no picture: ", error.what()));
  }
}

}  // namespace sluice
