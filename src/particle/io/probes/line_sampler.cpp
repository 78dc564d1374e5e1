#include "particle/io/probes/line_sampler.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/parallel/combined_arrays.hpp"
#include "particle/extent.hpp"
#include "particle/views.hpp"
#include "particle/walls/contact_search.hpp"
#include "particle/walls/line_of_sight.hpp"
#include "particle/walls/walls.hpp"

namespace sluice {
namespace detail {

/// In support radii.
constexpr double on_wall = 1e-4;

struct LineSums {
  static constexpr int most_fields = 32;

  Moments* moments;
  FieldMoments* field_moments;
  int point_count, field_count;
  bool is_wall;
  QuantityReader fields[most_fields];

  static SLUICE_INLINE void add_to(Vec3d& sum, const Vec3d& term) {
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) Kokkos::atomic_add(&sum[axis], term[axis]);
  }

  SLUICE_FUNCTION void add(int point, int i, double weight, const Vec3d& d) const {
    Moments& sums = moments[point];
    Kokkos::atomic_add(is_wall ? &sums.wall_volume : &sums.volume, weight);
    if (field_count == 0) return;
    add_to(is_wall ? sums.wall_offset : sums.offset, weight * d);
    if (is_wall) return;
    add_to(sums.squares, weight * Vec3d{d.x * d.x, d.y * d.y, d.z * d.z});
    add_to(sums.products, weight * Vec3d{d.y * d.z, d.z * d.x, d.x * d.y});
    for (int field = 0; field < field_count; ++field) {
      FieldMoments& of_field = field_moments[field * point_count + point];
      const double value = weight * fields[field](i);
      Kokkos::atomic_add(&of_field.value, value);
      Kokkos::atomic_add(&of_field.value_squared, value * fields[field](i));
      add_to(of_field.times_offset, value * d);
    }
  }
};

/// The volume that a particle stands for. That of a grain includes its share of the pores of a packed bed.
struct Room {
  QuantityReader mass, density, radius;
  int dimension_of_grains = 0;

  SLUICE_INLINE double operator()(int i) const {
    if (dimension_of_grains == 0) return mass(i) / density(i);
    const double diameter = 2 * radius(i);
    // A disc or a ball over the solid fraction of a random packing: (pi / 4) / 0.85, and (pi / 6) / 0.60.
    constexpr double of_disc = 0.92, of_ball = 0.87;
    return diameter * (dimension_of_grains == 1   ? 1
                       : dimension_of_grains == 2 ? of_disc * diameter
                                                  : of_ball * diameter * diameter);
  }
};

/// The share of a kernel that lies behind a plane at some distance.
double share_behind_plane(const KernelShape& shape, double distance) {
  constexpr int shells = 24;
  const double width = (shape.radius - distance) / shells;
  double share = 0;
  with_kernel<double>(shape, [&](const auto& kernel) {
    for (int k = 0; k < shells; ++k) {
      const double r = distance + (k + 0.5) * width;
      const double cap = shape.dimension == 1   ? 1
                         : shape.dimension == 2 ? 2 * r * std::acos(distance / r)
                                                : 2 * std::numbers::pi * r * (r - distance);
      share += width * cap * kernel.value(r);
    }
  });
  return share;
}

void add_mesh_walls(const wall::WallView& walls, const KernelShape& shape, const SampleLine& line, Moments* moments) {
  for (int k = 0; k < line.count; ++k) {
    Moments& sums = moments[k];
    wall::FoundContacts found;
    wall::ContactSearch(walls, line.point(k), on_wall * shape.radius).find(found);
    // Right in a corner, both walls would be one contact.
    const bool steps_aside = found.count > 0 && sums.offset != Vec3d{};
    const Vec3d aside = steps_aside ? 10 * on_wall * shape.radius * unit_vector(sums.offset) : Vec3d{};
    found = {};
    wall::ContactSearch(walls, line.point(k) + aside, shape.radius).find(found);
    for (const wall::Candidate& contact : std::span(found.contacts.items).first(found.count)) {
      const double share = (1 - sums.wall_volume) * share_behind_plane(shape, norm(contact.offset));
      // A point right on a wall looks to the side with more fluid.
      const Vec3d normal = walls.part_of(contact.facet).turned(walls.facet(contact.facet).normal_at(0));
      const bool is_on_it = norm(contact.offset) <= on_wall * shape.radius;
      sums.wall_offset += share / 4 *
                          unit_vector(!is_on_it                      ? contact.offset
                                      : dot(normal, sums.offset) < 0 ? normal
                                                                     : -1 * normal);
      sums.wall_volume += share;
    }
  }
}

template <class Kernel>
struct SpreadToLine {
  LineSums sums;
  SampleLine line;
  Box surroundings;  ///< of the line
  Domain domain;
  Kernel kernel;
  double radius;
  ConstVectorView position;
  Room room;
  wall::WallView screens;  ///< without parts if nothing hides particles

  SLUICE_INLINE void operator()(int i) const {
    const Vec3d x = domain.wrapped(load(position, i));
    const Vec3<int> most = convert<int>(domain.periodic);
    for (int a = -most.x; a <= most.x; ++a) {
      for (int b = -most.y; b <= most.y; ++b) {
        for (int c = -most.z; c <= most.z; ++c) {
          const Vec3d image = x + Vec3d{a * domain.length.x, b * domain.length.y, c * domain.length.z};
          if (surroundings.contains(image)) spread(i, image);
        }
      }
    }
  }

  SLUICE_FUNCTION void spread(int i, const Vec3d& x) const {
    const double step = line.count > 1 ? norm(line.step) : radius;
    const double nearest = dot(x - line.first, line.step) / (step * step);
    const int last = static_cast<int>(at_most(nearest + radius / step, line.count - 1.0));
    for (int k = static_cast<int>(at_least(nearest - radius / step, 0.0)); k <= last; ++k) {
      const Vec3d offset = x - line.point(k);
      if (dot(offset, offset) >= radius * radius) continue;
      if (wall::LineOfSight(screens, line.point(k), offset, on_wall * radius).is_blocked()) continue;
      sums.add(k, i, room(i) * kernel.value(norm(offset)), (1 / radius) * offset);
    }
  }
};

}  // namespace detail

int dimension_of(const Scene& scene) {
  return scene.matter.lattice ? scene.matter.lattice->dimension
                              : std::max(1, dimension_of(find_occupied_box(scene.particles)));
}

void LineSampler::sample(const Scene& scene, const SampleLine& line, const std::vector<Phase>& fluids,
                         const std::vector<Quantity>& fields) {
  if (fields.size() > detail::LineSums::most_fields) throw std::length_error("too many fields for one probe");
  moments_.resize_for_overwrite(line.count);
  field_moments_.resize_for_overwrite(line.count * fields.size());
  for (DualArray<double>* sums : {&moments_, &field_moments_}) clear_on_device(*sums);
  const KernelShape shape{scene.matter.sampling_kernel, dimension_of(scene), scene.matter.sampling_radius};
  Box bounds{line.first, line.first};
  bounds.include(line.point(line.count - 1));

  if (!scene.wall_contacts().empty()) scene.walls->fetch_far_nodes();
  const wall::WallView screens = scene.wall_contacts().empty() ? wall::WallView{} : scene.walls->view();
  std::vector<Phase> phases = fluids;
  const auto is_wall = [&](Phase phase) { return !is_mobile(phase) && std::ranges::count(fluids, phase) == 0; };
  std::ranges::copy_if(scene.input.dynamic.phases(), std::back_inserter(phases), is_wall);
  for (const Phase phase : phases) {
    detail::LineSums sums{reinterpret_cast<Moments*>(moments_.write(MemorySpace::Device)),
                          reinterpret_cast<FieldMoments*>(field_moments_.write(MemorySpace::Device)),
                          line.count,
                          static_cast<int>(fields.size()),
                          is_wall(phase),
                          {}};
    for (std::size_t k = 0; k < fields.size(); ++k) sums.fields[k] = {scene.particles, phase, fields[k]};
    detail::Room room{{scene.particles, phase, {State::mass}},
                      {scene.particles, phase, {State::density}},
                      {scene.particles, phase, {State::radius}},
                      scene.matter.grains != nullptr ? shape.dimension : 0};
    room.density.constant = scene.matter.densities[phase];
    if (scene.matter.lattice && !is_mobile(phase)) {  // bodies may differ in their mass, but not in their volume
      room.mass = {};
      room.mass.constant = room.density.constant * std::pow(scene.matter.size, shape.dimension);
    }
    with_kernel<double>(shape, [&](auto kernel) {
      for_each("probes::line::spread", scene.particles.range_of(phase),
               detail::SpreadToLine<decltype(kernel)>{.sums = sums,
                                                      .line = line,
                                                      .surroundings = bounds.widened(shape.radius),
                                                      .domain = scene.domain,
                                                      .kernel = kernel,
                                                      .radius = shape.radius,
                                                      .position = read<State::position>(scene.particles),
                                                      .room = room,
                                                      .screens = screens});
    });
  }
  for (DualArray<double>* sums : {&moments_, &field_moments_}) mpi::combine(*sums, mpi::Combine::Sum);
  if (!scene.wall_contacts().empty())
    detail::add_mesh_walls(scene.walls->view(MemorySpace::Host), shape, line,
                           reinterpret_cast<Moments*>(moments_.write()));
}

}  // namespace sluice
