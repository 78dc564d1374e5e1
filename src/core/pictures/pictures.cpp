#include "core/pictures/pictures.hpp"

#include <iomanip>

#include "core/memory/array_operations.hpp"
#include "core/parallel/combined_arrays.hpp"
#include "core/parallel/mpi.hpp"
#include "core/pictures/painting.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"

namespace sluice {
namespace {

Box framed_box(const PictureSettings& picture, const Box& usual) {
  return {picture.origin.has("LOWER") ? picture.region.lower : usual.lower,
          picture.origin.has("UPPER") ? picture.region.upper : usual.upper};
}

/// It depends on nothing but the present state, and so is the same after a restart.
Camera follow(Camera camera, const PictureSettings& picture, const Scenery& scenery, const Box& roaming) {
  Box frame = scenery.frame;
  frame.include(roaming);
  if (frame.size() != scenery.frame.size()) camera.frame(framed_box(picture, frame));
  return camera;
}

/// Only the root gets the picture.
std::optional<ShadedPicture> expose(const Drawing& draw, Canvas canvas, DualArray<Pixel>& work) {
  canvas.samples.resize_for_overwrite(static_cast<std::size_t>(canvas.camera.width) * canvas.camera.height);
  clear_on_device(canvas.samples);
  draw.draw(canvas);
  mpi::combine(canvas.samples, mpi::Combine::Max);
  return mpi::is_root() ? std::optional(shade(canvas, work)) : std::nullopt;
}

}  // namespace

Pictures::Pictures(const std::deque<PictureSettings>& settings, const Scenery& scenery,
                   const std::filesystem::path& prefix)
    : scenery_(scenery), folder_(prefix.string() + "-pictures") {
  for (const PictureSettings& picture : settings)
    series_.push_back({&picture, {picture, framed_box(picture, scenery.frame), scenery.occupied, scenery.gravity}});
}

void Pictures::write(const Drawing& draw, const Moment& now, bool is_last) {
  // A small case on a GPU gets to its next frame several times sooner than one thread compresses the last.
  constexpr std::size_t most_frames_at_once = 8;
  for (const Series& series : series_) {
    const bool ends_series = is_last && !series.settings->has_cadence();
    if (!series.settings->cadence.is_due(now) && !ends_series) continue;
    const TimedRegion timer("output::pictures");
    wait_for_all_but(most_frames_at_once - 1);
    const Camera camera = follow(series.camera, *series.settings, scenery_, draw.roaming(*series.settings));
    std::optional<ShadedPicture> picture = expose(draw, {*series.settings, scenery_, camera, samples_}, pixels_);
    if (!picture) continue;
    const auto path = folder_ / text(series.settings->name, '-', std::setfill('0'), std::setw(8), now.step, ".png");
    writing_.push_back(std::async(std::launch::async, [shaded = std::move(*picture), now, path] {
      paint_picture(shaded, now.time).save_png(path);
    }));
  }
}

void Pictures::wait_for_all_but(std::size_t frames) {
  const auto is_done = [](const std::future<void>& frame) {
    return frame.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  };
  while (!writing_.empty() && (writing_.size() > frames || is_done(writing_.front()))) {
    std::future<void> oldest = std::move(writing_.front());
    writing_.pop_front();
    oldest.get();
  }
}

void Pictures::wait() {
  if (!series_.empty()) mpi::together([&] { wait_for_all_but(0); });
}

void write_overview(const Drawing& draw, const Scenery& scenery, double time, const std::filesystem::path& path) {
  PictureSettings picture;
  picture.is_overview = true;
  const double margin = 0.02 * norm(scenery.with_walls.size()) + scenery.detail;
  const Camera camera(picture, margin > 0 ? scenery.with_walls.widened(margin) : scenery.frame, scenery.occupied,
                      scenery.gravity);
  DualArray<std::uint64_t> samples("pictures::samples");
  DualArray<Pixel> pixels("pictures::pixels");
  const std::optional<ShadedPicture> shaded = expose(draw, {picture, scenery, camera, samples}, pixels);
  mpi::on_root([&] { paint_overview(*shaded, time, camera, scenery.with_walls).save_png(path); });
}

}  // namespace sluice
