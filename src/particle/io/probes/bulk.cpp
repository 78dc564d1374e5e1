#include "particle/io/probes/bulk.hpp"

#include <numbers>

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "particle/contact_sums.hpp"
#include "particle/io/probes/watched.hpp"

namespace sluice {
namespace detail {

DualArray<double> find_contact_sums(const Scene& scene) {
  DualArray<double> sums("probes::contacts", scene.particles.size(), ContactSums::width);
  for (const std::unique_ptr<Model>& model : scene.set.models()) model->add_contact_stress(scene.particles, sums);
  return sums;
}

/// The share of a sphere that lies below a plane at this height over its centre, in radii.
SLUICE_INLINE double share_below(double height) {
  const double h = at_most(at_least(height, -1.0), 1.0);
  return 0.5 + h * (3 - h * h) / 4;
}

/// It is exact at the faces of the box, and an estimate at its edges.
SLUICE_INLINE double share_inside(const Watched& watched, int i) {
  const Vec3d centre = watched.position(i);
  double share = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const int images = watched.domain.periodic[axis] ? 1 : 0;
    double along = 0;
    for (int image = -images; image <= images; ++image) {
      const double x = centre[axis] + image * watched.domain.length[axis];
      along += share_below((watched.region.upper[axis] - x) / watched.radius(i)) -
               share_below((watched.region.lower[axis] - x) / watched.radius(i));
    }
    share *= along;
  }
  return share;
}

constexpr int place_of_contacts = 6, place_of_grains = 7, place_of_volume = 8;

/// The members of ContactSums and then the volume of the grains, each over the volume of the box.
std::array<double, 9> densities_in_box(const Scene& scene, const ProbeSettings& probe) {
  const DualArray<double> of_grains = find_contact_sums(scene);
  const double* own = of_grains.read(MemorySpace::Device);
  const Vec3d size = probe.region.size();
  const double per_volume = 1 / (size.x * size.y * size.z);
  std::vector<std::array<double, 9>> terms;
  for (const Phase phase : probe.phases_among(scene.input.dynamic.phases())) {
    const Watched watched(scene, probe.region, phase);
    const auto body = KOKKOS_LAMBDA(int i, double* sums) {
      const double share = per_volume * share_inside(watched, i);
      for (int k = 0; k < ContactSums::width; ++k) sums[k] += share * own[long{ContactSums::width} * i + k];
      sums[place_of_volume] += share * watched.mass(i) / watched.density_of(i);
    };
    terms.push_back(sum_up<9>("probes::bulk", scene.particles.range_of(phase), body));
  }
  return summed_over_ranks(terms);
}

/// The grains of a heap, in a frame whose z is up. Those that fly, or lie on the floor alone, do not belong to it.
struct Heap {
  Watched watched;
  const ContactSums* sums;
  Vec3d along, across, up;

  SLUICE_INLINE bool has(int i) const { return watched.includes(i) && sums[i].contacts >= 2; }
  SLUICE_INLINE Vec3d place(int i) const {
    const Vec3d x = watched.position(i);
    return {dot(x, along), dot(x, across), dot(x, up)};
  }
};

/// The top of a heap over square columns.
struct Relief {
  Vec3d corner, middle;  ///< the lowest coordinates, and the centre of mass
  double edge = 0;
  int side = 0;
  std::vector<double> tops;  ///< below the corner where there is no grain
};

Relief find_relief(const Scene& scene, const std::vector<std::pair<IndexRange, Heap>>& parts) {
  std::array<double, 5> bounds;
  bounds.fill(-HUGE_VAL);
  std::vector<std::array<double, 3>> moments;
  for (const auto& part : parts) {
    const Heap heap = part.second;
    const auto own = find_largest<5, double>(
        "probes::repose::bounds", part.first, KOKKOS_LAMBDA(int i, double* largest) {
          if (!heap.has(i)) return;
          const Vec3d x = heap.place(i);
          const double values[] = {-x.x, -x.y, heap.watched.radius(i) - x.z, x.x, x.y};
          for (int k = 0; k < 5; ++k) largest[k] = at_least(largest[k], values[k]);
        });
    std::ranges::transform(bounds, own, bounds.begin(), [](double a, double b) { return std::max(a, b); });
    moments.push_back(sum_up<3>(
        "probes::repose::middle", part.first, KOKKOS_LAMBDA(int i, double* sums) {
          const double mass = heap.has(i) ? heap.watched.mass(i) : 0;
          sums[0] += mass * heap.place(i).x;
          sums[1] += mass * heap.place(i).y;
          sums[2] += mass;
        }));
  }
  mpi::combine(std::span<double>(bounds), mpi::Combine::Max);
  const auto [x, y, mass] = summed_over_ranks(moments);
  if (mass == 0) return {};

  constexpr double most_columns = 200;
  const Vec3d corner = -1 * load(bounds.data(), 0);
  const double width = std::max(bounds[3] - corner.x, bounds[4] - corner.y);
  const double edge = std::max(scene.matter.size, width / most_columns);
  const int side = static_cast<int>(width / edge) + 1;
  DualArray<double> tops("probes::repose", static_cast<std::size_t>(side) * side);
  double* top = tops.write(MemorySpace::Device);
  fill(tops, corner.z - edge);
  for (const auto& part : parts) {
    const Heap heap = part.second;
    for_each(
        "probes::repose::tops", part.first, KOKKOS_LAMBDA(int i) {
          if (!heap.has(i)) return;
          const Vec3d own = heap.place(i);
          const auto column = [&](int axis) {
            return at_most(static_cast<int>((own[axis] - corner[axis]) / edge), side - 1);
          };
          Kokkos::atomic_fetch_max(&top[column(0) + side * column(1)], own.z + heap.watched.radius(i));
        });
  }
  Relief relief{corner, {x / mass, y / mass, 0}, edge, side, {tops.read(), tops.read() + tops.size()}};
  mpi::combine(std::span<double>(relief.tops), mpi::Combine::Max);
  return relief;
}

}  // namespace detail

namespace {

struct Band {
  double distance = 0, height = 0, columns = 0;
};

/// The mean top over rings around the middle, or over strips along x.
std::vector<Band> profile_of(const detail::Relief& relief, bool is_cone) {
  std::vector<Band> bands(2L * relief.side + 1);
  for (int k = 0; k < std::ssize(relief.tops); ++k) {
    if (relief.tops[k] < relief.corner.z) continue;
    const int row = k / relief.side;
    const Vec3d place = relief.edge * Vec3d{k % relief.side + 0.5, row + 0.5, 0},
                arm = relief.corner + place - relief.middle;
    const double distance = is_cone ? std::hypot(arm.x, arm.y) : place.x;
    Band& band = bands[static_cast<std::size_t>(distance / relief.edge)];
    band = {band.distance + distance, band.height + relief.tops[k], band.columns + 1};
  }
  std::erase_if(bands, [](const Band& band) { return band.columns == 0; });
  for (Band& band : bands) band = {band.distance / band.columns, band.height / band.columns, band.columns};
  return bands;
}

/// Of the flank beyond the peak, without its rounded top and its foot.
std::optional<double> slope_of(std::vector<Band> bands) {
  bands.erase(bands.begin(), std::ranges::max_element(bands, {}, &Band::height));
  const double top = bands.front().height, foot = std::ranges::min(bands, {}, &Band::height).height;
  const auto first_below = [&](double share) {
    return std::ranges::find_if(bands, [&](const Band& band) { return band.height < foot + share * (top - foot); });
  };
  const std::span flank(first_below(0.8), first_below(0.2));
  if (flank.size() < 3) return std::nullopt;
  Band mean;
  for (const Band& band : flank) mean = {mean.distance + band.distance, mean.height + band.height, mean.columns + 1};
  double covariance = 0, variance = 0;
  for (const Band& band : flank) {
    const double distance = band.distance - mean.distance / mean.columns;
    covariance += distance * band.height;
    variance += distance * distance;
  }
  return std::atan(-covariance / variance) * 180 / std::numbers::pi;
}

}  // namespace

CsvRow find_packing(const Scene& scene, const ProbeSettings& probe) {
  const std::array<double, 9> sums = detail::densities_in_box(scene, probe);
  const double grains = sums[detail::place_of_grains];
  return {sums[detail::place_of_volume],
          grains > 0 ? std::optional(sums[detail::place_of_contacts] / grains) : std::nullopt};
}

CsvRow find_stress(const Scene& scene, const ProbeSettings& probe) {
  const std::array<double, 9> sums = detail::densities_in_box(scene, probe);
  CsvRow row{0 - (sums[0] + sums[1] + sums[2]) / 3};
  row.insert(row.end(), sums.begin(), sums.begin() + detail::place_of_contacts);
  return row;
}

CsvRow find_repose(const Scene& scene, const ProbeSettings& probe) {
  const DualArray<double> sums = detail::find_contact_sums(scene);
  const Vec3d up = unit_vector(-1 * scene.input.dynamic.gravity);
  const Vec3d any = probe.direction.value_or(std::abs(up.x) < 0.9 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0});
  const Vec3d across = unit_vector(cross(up, any));
  std::vector<std::pair<IndexRange, detail::Heap>> parts;
  for (const Phase phase : probe.phases_among(scene.input.dynamic.phases())) {
    parts.emplace_back(scene.particles.range_of(phase),
                       detail::Heap{{scene, probe.region, phase},
                                    reinterpret_cast<const ContactSums*>(sums.read(MemorySpace::Device)),
                                    cross(across, up),
                                    across,
                                    up});
  }
  const detail::Relief relief = detail::find_relief(scene, parts);
  if (relief.tops.empty()) return CsvRow(2);
  return {slope_of(profile_of(relief, !probe.direction)), std::ranges::max(relief.tops) - relief.corner.z};
}

}  // namespace sluice
