#pragma once

#include <future>

#include "particle/pictures/camera.hpp"
#include "particle/scene.hpp"

namespace sluice {

/// The files PREFIX-pictures/NAME-STEP.png. Another thread shades and writes them.
class Pictures {
 public:
  /// Collective.
  Pictures(const Scene& scene, const std::filesystem::path& prefix);

  /// Collective. Draws those that are due.
  void write(const Scene& scene, const Moment& now);

  /// Collective. Waits until the files are written, and throws if they could not be.
  void wait();

 private:
  struct Series {
    const PictureSettings* settings;
    Camera camera;
    DualArray<std::uint64_t> samples{"pictures::samples"};
    std::future<void> writing{};  ///< the last member, since its thread uses the others
  };

  std::filesystem::path folder_;
  std::vector<Series> series_;
};

/// Collective. One picture of all particles, coloured by phase.
void write_overview(const Scene& scene, double time, const std::filesystem::path& path);

}  // namespace sluice
