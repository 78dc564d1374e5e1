#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <future>

#include "core/pictures/canvas.hpp"

namespace sluice {

/// What all fields together give to a picture.
struct Drawing {
  std::function<void(Canvas&)> draw;
  /// Around what must stay in view although it may leave the frame of the Scenery.
  std::function<Box(const PictureSettings&)> roaming;
};

/// The files PREFIX-pictures/NAME-STEP.png. Other threads compress and write them. All of it is collective.
class Pictures {
 public:
  /// The settings must outlive it.
  Pictures(const std::deque<PictureSettings>& settings, const Scenery& scenery, const std::filesystem::path& prefix);

  /// Draws those that are due.
  void write(const Drawing& draw, const Moment& now, bool is_last);
  /// Waits until the files are written, and throws if they could not be.
  void wait();

 private:
  void wait_for_all_but(std::size_t frames);

  struct Series {
    const PictureSettings* settings;
    Camera camera;
  };

  Scenery scenery_;
  std::filesystem::path folder_;
  std::vector<Series> series_;
  DualArray<std::uint64_t> samples_{"pictures::samples"};
  DualArray<Pixel> pixels_{"pictures::pixels"};
  std::deque<std::future<void>> writing_;  ///< the oldest first
};

/// Collective. One picture of everything, coloured by phase.
void write_overview(const Drawing& draw, const Scenery& scenery, double time, const std::filesystem::path& path);

}  // namespace sluice
