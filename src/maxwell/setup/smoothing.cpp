#include "maxwell/setup/smoothing.hpp"

namespace sluice::maxwell {

/// Over the part of a cube that is not metal.
struct Smoothing::Means {
  double share = 0;
  std::complex<double> arithmetic, of_inverse;
  double of_real_inverse = 0;
  double least = HUGE_VAL, most = 0, loss_tangent = 0;
  std::map<const Medium*, double> dispersive;

  /// The tensor overheats a lossy body of high contrast, and cannot hold poles.
  bool suits_tensor() const {
    return dispersive.empty() && (loss_tangent <= 0.02 || (loss_tangent <= 0.5 && most <= 6 * least));
  }
};

EdgeMedium Smoothing::inside(const Body* body) const {
  if (body == nullptr) return {};
  const Medium& medium = body->medium();
  if (medium.is_metal) return {.is_metal = true};
  const std::complex<double> whole = medium.at(frequency_);
  if (medium.poles.empty() || !keeps_poles_) return {.permittivity = whole.real(), .loss_factor = whole.imag()};
  return {.permittivity = medium.permittivity.front(),
          .loss_factor = medium.without_poles_at(frequency_).imag(),
          .dispersive = &medium,
          .share_of_poles = 1};
}

Smoothing::Means Smoothing::means_of(const Scene::Contents& contents) const {
  Means means;
  for (const auto& [body, share] : contents.shares) means.share += inside(body).is_metal ? 0 : share;
  for (const auto& [body, whole_share] : contents.shares) {
    const EdgeMedium own = inside(body);
    if (own.is_metal) continue;
    const double share = whole_share / means.share;
    const std::complex<double> value(own.permittivity, own.loss_factor);
    means.arithmetic += share * value;
    means.of_inverse += share / value;
    means.of_real_inverse += share / value.real();
    means.least = std::min(means.least, value.real());
    means.most = std::max(means.most, value.real());
    means.loss_tangent = std::max(means.loss_tangent, value.imag() / value.real());
    if (own.dispersive != nullptr) means.dispersive[own.dispersive] += share;
  }
  return means;
}

EdgeMedium Smoothing::of_edge(const Scene::Contents& contents, const Body* middle, int axis) const {
  if (contents.shares.size() == 1 && !inside(contents.shares.front().first).is_metal)
    return inside(contents.shares.front().first);
  const Means means = means_of(contents);
  if (means.share == 0) return {};
  const double across = contents.normal[axis] * contents.normal[axis], real = means.arithmetic.real();
  if (means.suits_tensor()) {
    // The permittivity is that of Farjadpour and others (2006). The loss is such that each medium gets its own heat
    // from a field that has no favoured direction in it, though the mean field across the surface is another.
    EdgeMedium edge{.permittivity = 1 / (across * means.of_real_inverse + (1 - across) / real)};
    for (const auto& [body, share] : contents.shares) {
      const EdgeMedium own = inside(body);
      const double jump = own.permittivity * means.of_real_inverse;
      edge.loss_factor += share / means.share * own.loss_factor / (1 - across + across * jump * jump);
    }
    return edge;
  }
  // The field along a surface is continuous, so the plain mean is right for it at any contrast.
  if (across < (means.dispersive.empty() ? nearly_along_surface : 1e-6) && means.dispersive.size() <= 1) {
    EdgeMedium mean{.permittivity = real, .loss_factor = means.arithmetic.imag()};
    if (!means.dispersive.empty()) std::tie(mean.dispersive, mean.share_of_poles) = *means.dispersive.begin();
    return mean;
  }
  if (across > 1 - 1e-6 && means.dispersive.empty()) {
    const std::complex<double> harmonic = 1.0 / means.of_inverse;
    return {.permittivity = harmonic.real(), .loss_factor = harmonic.imag()};
  }
  return inside(middle);
}

Vec3d Smoothing::off_diagonal(const Scene::Contents& contents) const {
  const Means means = means_of(contents);
  if (means.share < 1 - 1e-6 || means.least == means.most || !means.suits_tensor()) return {};
  const Vec3d& n = contents.normal;
  return (means.of_real_inverse - 1 / means.arithmetic.real()) * Vec3d{n.y * n.z, n.z * n.x, n.x * n.y};
}

}  // namespace sluice::maxwell
