#include "particle/pictures/pictures.hpp"

#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/extent.hpp"
#include "particle/pictures/depth_buffer.hpp"
#include "particle/pictures/painting.hpp"
#include "particle/wall/walls.hpp"

namespace sluice {
namespace {

/// The same in every frame and after a restart, wherever the particles are.
Box framed_box(const PictureSettings& picture, const Domain& domain) {
  return {picture.origin.has("LOWER") ? picture.region.lower : domain.lower,
          picture.origin.has("UPPER") ? picture.region.upper : domain.upper};
}

}  // namespace

Pictures::Pictures(const Scene& scene, const std::filesystem::path& prefix) : folder_(prefix.string() + "-pictures") {
  if (scene.input.pictures.empty()) return;
  const Box occupied = find_occupied_box(scene.particles);
  for (const PictureSettings& picture : scene.input.pictures)
    series_.push_back({&picture, {picture, framed_box(picture, scene.domain), occupied, scene.input.dynamic.gravity}});
}

void Pictures::write(const Scene& scene, const Moment& now) {
  for (Series& series : series_) {
    if (!series.settings->cadence.is_due(now)) continue;
    const TimedRegion timer("output::pictures");
    if (series.writing.valid()) series.writing.get();
    draw_particles(scene, *series.settings, series.camera, series.samples);
    if (!mpi::is_root()) continue;
    const auto finish = [&series, samples = std::span(series.samples.read(), series.samples.size()),
                         radius = drawn_radius(scene, series.camera), phases = scene.input.dynamic.phases(), now,
                         path = folder_ /
                                text(series.settings->name, '-', std::setfill('0'), std::setw(8), now.step, ".png")] {
      paint_picture(samples, series.camera, radius, *series.settings, phases, now.time).save_png(path);
    };
    series.writing = std::async(std::launch::async, finish);
  }
}

void Pictures::wait() {
  if (series_.empty()) return;
  mpi::together([&] {
    for (Series& series : series_) {
      if (series.writing.valid()) series.writing.get();
    }
  });
}

void write_overview(const Scene& scene, double time, const std::filesystem::path& path) {
  const PictureSettings picture;
  const Box occupied = find_occupied_box(scene.particles);
  Box filled = occupied;
  for (const Vec3d& node : scene.walls != nullptr ? scene.walls->node_positions() : std::vector<Vec3d>())
    filled.include(node);
  const double margin = 0.02 * norm(filled.size()) + scene.physics.particle_size();
  const Box box = margin > 0 ? filled.widened(margin) : Box{scene.domain.lower, scene.domain.upper};
  const Camera camera(picture, box, occupied, scene.input.dynamic.gravity);
  DualArray<std::uint64_t> samples("pictures::samples");
  draw_particles(scene, picture, camera, samples);
  mpi::on_root([&] {
    paint_picture({samples.read(), samples.size()}, camera, drawn_radius(scene, camera), picture,
                  scene.input.dynamic.phases(), time)
        .save_png(path);
  });
}

}  // namespace sluice
