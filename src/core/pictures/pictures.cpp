#include "core/pictures/pictures.hpp"

#include <iomanip>

#include "core/memory/array_operations.hpp"
#include "core/parallel/mpi.hpp"
#include "core/pictures/painting.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"

namespace sluice {
namespace {

/// The same in every frame and after a restart, wherever the matter is.
Box framed_box(const PictureSettings& picture, const Box& domain) {
  return {picture.origin.has("LOWER") ? picture.region.lower : domain.lower,
          picture.origin.has("UPPER") ? picture.region.upper : domain.upper};
}

/// Afterwards the host has the Fragments of all ranks.
Legend expose(const Drawing& draw, Canvas canvas) {
  canvas.samples.resize_for_overwrite(static_cast<std::size_t>(canvas.camera.width) * canvas.camera.height);
  clear_on_device(canvas.samples);
  draw(canvas);
  mpi::combine(std::span(canvas.samples.write(), canvas.samples.size()), mpi::Combine::Max);
  return canvas.legend;
}

}  // namespace

Pictures::Pictures(const std::deque<PictureSettings>& settings, const Scenery& scenery,
                   const std::filesystem::path& prefix)
    : folder_(prefix.string() + "-pictures") {
  for (const PictureSettings& picture : settings)
    series_.push_back({&picture, {picture, framed_box(picture, scenery.domain), scenery.occupied, scenery.gravity}});
}

void Pictures::write(const Drawing& draw, const Moment& now) {
  for (Series& series : series_) {
    if (!series.settings->cadence.is_due(now)) continue;
    const TimedRegion timer("output::pictures");
    if (series.writing.valid()) series.writing.get();
    const Legend legend = expose(draw, {*series.settings, series.camera, series.samples});
    if (!mpi::is_root()) continue;
    const std::span samples(series.samples.read(), series.samples.size());
    const auto path = folder_ / text(series.settings->name, '-', std::setfill('0'), std::setw(8), now.step, ".png");
    series.writing = std::async(std::launch::async, [&series, samples, legend, now, path] {
      paint_picture(samples, series.camera, *series.settings, legend, now.time).save_png(path);
    });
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

void write_overview(const Drawing& draw, const Scenery& scenery, double time, const std::filesystem::path& path) {
  const PictureSettings picture;
  const double margin = 0.02 * norm(scenery.with_walls.size()) + scenery.detail;
  const Camera camera(picture, margin > 0 ? scenery.with_walls.widened(margin) : scenery.domain, scenery.occupied,
                      scenery.gravity);
  DualArray<std::uint64_t> samples("pictures::samples");
  const Legend legend = expose(draw, {picture, camera, samples});
  mpi::on_root([&] { paint_picture({samples.read(), samples.size()}, camera, picture, legend, time).save_png(path); });
}

}  // namespace sluice
