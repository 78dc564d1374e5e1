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
  const MemoryEstimate estimate = estimate_memory(counts, scene.particles, scene.input.dynamic, scene.sph);
  log::info(text("memory:    about ", byte_size(estimate.usual),
                 scene.sph != nullptr ? ", at least " + byte_size(estimate.least) : "",
                 backend_is_gpu() ? " on the GPU" : "", mpi::size() > 1 ? " for each rank; " : "; ", byte_size(room),
                 " is available"));
}

void print_overlaps(const Scene& scene) {
  if (!mpi::is_root()) return;
  const std::vector<std::string> overlaps = make_geometry(scene.input, scene.sph).describe_overlaps();
  log::info("overlaps:  " + (overlaps.empty() ? "none between shapes" : joined(overlaps, "\n           ")));
}

void print_close_particles(const Scene& scene, const CellTable& cells) {
  const auto survey = [&](double spacings, bool counts_walls, const char* relation) {
    std::int64_t count = 0;
    for (const Phase phase : scene.sph->phases()) {
      for (const Phase partner : scene.sph->phases()) {
        if (partner < phase || (!is_mobile(phase) && !counts_walls)) continue;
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

}  // namespace

void describe_start(ParticleSolver& solver, const std::filesystem::path& prefix) {
  const Scene scene = solver.scene();
  print_memory(scene, room_for_kernels() + (backend_is_gpu() ? 0 : static_cast<double>(memory_ledger().host_bytes)));
  print_overlaps(scene);
  solver.arrange();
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
