#include "particle/models/fluid/sweeps/beam.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/parallel/combined_arrays.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/quantity.hpp"
#include "particle/views.hpp"
#include "particle/walls/wall_heat_kernels.hpp"

namespace sluice::sph {
namespace detail {

constexpr double rays_per_spacing = 2;
/// Keeps the rays off the faces between the cells of any usual lattice.
constexpr double ray_offset = 0.4142;

/// A hit holds the nearness in its high bits, then whether it is on a facet, and the identifier.
constexpr int identifier_bits = 31;
constexpr std::uint64_t on_facet = 1ULL << identifier_bits;

struct Tracer : Rays {
  std::uint64_t* hits;

  SLUICE_INLINE std::uint64_t hit_at(const Vec3d& point, std::uint64_t identifier) const {
    const double depth = at_most(at_least(per_depth * (dot(point, direction) - nearest), 0.0), 1.0);
    return (1 + static_cast<std::uint64_t>((1 - depth) * 0x1p31)) << (identifier_bits + 1) | identifier;
  }

  SLUICE_INLINE double place(const Vec3d& point, int k) const {
    return count[k] == 1 ? 0 : dot(point, to_ray[k]) - ray_offset;
  }

  /// Calls `visit(ray, point)` for the rays in a rectangle of places, with their points at the depth of `near`.
  template <class Visit>
  SLUICE_INLINE void for_each_ray(const double (&lower)[2], const double (&upper)[2], const Vec3d& near,
                                  const Visit& visit) const {
    int begin[2], end[2];
    for (int k = 0; k < 2; ++k) {
      const auto clamped = [&](double own) {
        return static_cast<int>(at_most(at_least(std::ceil(own) - first[k], 0.0), 1.0 * count[k]));
      };
      begin[k] = count[k] == 1 ? 0 : clamped(lower[k]);
      end[k] = count[k] == 1 ? 1 : clamped(upper[k]);
    }
    for (int b = begin[1]; b < end[1]; ++b) {
      for (int a = begin[0]; a < end[0]; ++a)
        visit(b * count[0] + a,
              near + (first[0] + a - place(near, 0)) * across[0] + (first[1] + b - place(near, 1)) * across[1]);
    }
  }

  /// A particle at the surface covers just its cell, so that a body has its true outline. Those behind it are wider,
  /// and catch what slips through.
  template <class Visit>
  SLUICE_INLINE void for_each_ray_through(const Vec3d& centre, bool is_outer, const Visit& visit) const {
    const double half = (is_outer ? 0.5 : 0.9) * rays_per_spacing, a = place(centre, 0), b = place(centre, 1);
    const double lower[2] = {a - half, b - half}, upper[2] = {a + half, b + half};
    for_each_ray(lower, upper, centre, visit);
  }

  /// A quadrilateral counts as two triangles.
  template <class Visit>
  SLUICE_INLINE void for_each_ray_through(const wall::WallView& walls, int number, const Visit& visit) const {
    const wall::Facet facet = walls.facet(number);
    const wall::PartView& part = walls.part_of(number);
    const auto corner = [&](int k) {
      return part.movement == wall::Movement::Rigid ? part.pose.placement().to_world(facet.corners[k])
                                                    : facet.corners[k];
    };
    for (int k = 2; k < facet.corner_count; ++k) {
      const Vec3d p = corner(0), q = corner(k - 1), r = corner(k), normal = cross(q - p, r - p);
      const double slope = dot(normal, direction);
      if (std::abs(slope) <= 1e-9 * norm(normal)) continue;
      double lower[2], upper[2];
      for (int side = 0; side < 2; ++side) {
        lower[side] = at_most(place(p, side), at_most(place(q, side), place(r, side)));
        upper[side] = at_least(place(p, side), at_least(place(q, side), place(r, side)));
      }
      for_each_ray(lower, upper, anchor_of(p), [&](int ray, const Vec3d& start) {
        const Vec3d x = start + dot(p - start, normal) / slope * direction;
        const auto is_inside = [&](const Vec3d& from, const Vec3d& to) {
          return dot(cross(to - from, x - from), normal) >= -1e-12 * dot(normal, normal);
        };
        // A ray on the diagonal belongs to the first triangle.
        if (is_inside(p, q) && is_inside(q, r) && is_inside(r, p) && (k == 2 || !is_inside(q, p))) visit(ray, x);
      });
    }
  }

  /// The point of the flow's plane or line next to this one.
  SLUICE_INLINE Vec3d anchor_of(const Vec3d& point) const {
    return plane + dot(point - plane, direction) * direction + dot(point - plane, to_ray[0]) * across[0] +
           dot(point - plane, to_ray[1]) * across[1];
  }
};

struct StruckParticles {
  Tracer tracer;
  ConstVectorView position;
  const Identifier* identifiers;
  const std::uint8_t* is_outer;
  Domain domain;
  Vec3<int> images;  ///< to either side, along each axis

  template <class Visit>
  SLUICE_INLINE void for_each_ray(int i, const Vec3d& shift, const Visit& visit) const {
    const Vec3d centre = domain.wrapped(load(position, i)) + shift;
    const std::uint64_t hit = tracer.hit_at(centre, identifiers[i] & (on_facet - 1));
    tracer.for_each_ray_through(centre, is_outer[i] != 0,
                                [&](int ray, const Vec3d& point) { visit(tracer.hits[ray], hit, point); });
  }

  SLUICE_INLINE void operator()(int i) const {
    // Periodic images only cast shadows. Without them the beam would heat the cut at the side of the domain.
    for (int x = -images.x; x <= images.x; ++x) {
      for (int y = -images.y; y <= images.y; ++y) {
        for (int z = -images.z; z <= images.z; ++z) {
          for_each_ray(
              i, {x * domain.length.x, y * domain.length.y, z * domain.length.z},
              [](std::uint64_t& nearest, std::uint64_t hit, const Vec3d& /*point*/) { raise_to(&nearest, hit); });
        }
      }
    }
  }
};

/// A beam that never leaves the periodic directions starts at the side of the domain that it mostly runs from.
Vec3<int> count_images(const Domain& domain, const Vec3d& direction) {
  Vec3<int> images;
  bool comes_from_outside = false;
  for (int axis = 0; axis < 3; ++axis) {
    images[axis] = domain.periodic[axis] ? 1 : 0;
    comes_from_outside = comes_from_outside || (!domain.periodic[axis] && direction[axis] != 0);
  }
  if (!comes_from_outside)
    images[largest_axis(Vec3d{std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)})] = 0;
  return images;
}

void warm_particles(ParticleContainer& particles, Phase phase, const StruckParticles& struck,
                    const FunctionAtTime& source, double factor) {
  const QuantityReader mass(particles, phase, {State::mass});
  const auto temperature = write<State::temperature>(particles);
  for_each(
      "sph::beam::warm", particles.range_of(phase), KOKKOS_LAMBDA(int i) {
        double power = 0;
        struck.for_each_ray(i, {}, [&](std::uint64_t nearest, std::uint64_t hit, const Vec3d& point) {
          if (nearest == hit) power += source.scalar(point).value;
        });
        temperature(i) += factor * power / mass(i);
      });
}

void strike_walls(const Tracer& tracer, const wall::WallView& walls, int facet_count) {
  for_each(
      "sph::beam::walls", {0, facet_count}, KOKKOS_LAMBDA(int facet) {
        tracer.for_each_ray_through(walls, facet, [&](int ray, const Vec3d& point) {
          raise_to(tracer.hits + ray, tracer.hit_at(point, on_facet | facet));
        });
      });
}

void warm_walls(const Tracer& tracer, const wall::WallView& walls, int facet_count, const FunctionAtTime& source,
                double factor, const wall::NodeHeat::View& nodes) {
  const int rank = mpi::rank(), ranks = mpi::size();
  for_each(
      "sph::beam::warm_walls", {0, facet_count}, KOKKOS_LAMBDA(int facet) {
        if (facet % ranks != rank) return;
        tracer.for_each_ray_through(walls, facet, [&](int ray, const Vec3d& point) {
          if ((tracer.hits[ray] & (2 * on_facet - 1)) != (on_facet | facet)) return;
          const double power = source.scalar(point).value;
          if (power != 0)
            wall::add_heat(nodes, walls.facets[facet],
                           walls.facet(facet).closest_to(walls.part_of(facet).to_local(point)), factor * power);
        });
      });
}

}  // namespace detail

Beam::Beam(const Input& input, const Parameters& parameters, const wall::Walls* walls)
    : parameters_(parameters), walls_(parameters.settings().thermal.wall_absorptivity > 0 ? walls : nullptr) {
  const Settings& settings = parameters.settings();
  const Box whole{input.domain.lower, input.domain.upper}, &described = input.domain.described;
  const Box lit = described.is_empty() ? whole : described.widened(norm(described.size()) / 4).within(whole);
  const Vec3d size = (input.domain.matter.is_empty() ? lit : input.domain.matter).size();
  Vec3d d = unit_vector(settings.thermal.beam);
  // The second direction across the beam is the axis that is least along it, or in 2D the one that the flow lacks.
  const Vec3d preference = settings.dimension == 2 ? -1 * size : Vec3d{-std::abs(d.x), -std::abs(d.y), -std::abs(d.z)};
  Vec3d axis;
  axis[largest_axis(preference)] = 1;
  // Of a beam that is oblique to a flat case, only the part in its plane crosses the surface.
  if (settings.dimension == 2) d = d - dot(axis, d) * axis;
  const double in_plane = norm(d);
  if (in_plane < 1e-9)
    settings.origin.fail("HEATSOURCE_DIRECTION", "is across the plane of the flow, and heats nothing");
  d = rays_.direction = 1 / in_plane * d;
  const Vec3d sideways = unit_vector(cross(d, axis));
  const double pitch = settings.spacing / detail::rays_per_spacing;
  rays_.plane = input.domain.matter.is_empty() ? Vec3d{} : input.domain.matter.lower;
  rays_.area = in_plane * std::pow(pitch, settings.dimension - 1);
  const auto span = [&](const Vec3d& along) {
    std::pair range(HUGE_VAL, -HUGE_VAL);
    for (int k = 0; k < 8; ++k)
      range = {std::min(range.first, dot(lit.corner(k), along)), std::max(range.second, dot(lit.corner(k), along))};
    return range;
  };
  double total = 1;
  for (int k = 0; k < 2; ++k) {
    rays_.count[k] = 1;
    if (k + 1 >= settings.dimension) continue;
    const Vec3d unit = k == 0 ? sideways : cross(d, sideways);
    rays_.across[k] = pitch * unit;
    rays_.to_ray[k] = 1 / pitch * unit;
    const auto [lower, upper] = span(rays_.to_ray[k]);
    constexpr double most_rays = 0x1p28;
    total *= upper - lower + 3;
    if (total > most_rays || std::max(-lower, upper) > 4 * most_rays)
      settings.origin.fail("HEATSOURCE_DIRECTION",
                           text("the case is wider than ", most_rays, " rays, which are half a spacing apart"));
    rays_.first[k] = static_cast<int>(std::floor(lower)) - 1;
    rays_.count[k] = static_cast<int>(upper - lower) + 3;
  }
  const auto [nearest, farthest] = span(d);
  rays_.nearest = nearest;
  rays_.per_depth = 1 / (farthest - nearest + settings.spacing);
  hits_.resize_for_overwrite(static_cast<std::size_t>(rays_.count[0]) * rays_.count[1]);
  clear_on_device(hits_);
}

void Beam::heat(ParticleContainer& particles, const Domain& domain, const DualArray<std::uint8_t>& is_outer,
                const Function& source, const ForceStage& stage, wall::NodeHeat* nodes) {
  const TimedRegion timer("sph::beam");
  clear_on_device(hits_);
  detail::StruckParticles struck{{rays_, hits_.write(MemorySpace::Device)},
                                 read<State::position>(particles),
                                 particles.identifiers().read(MemorySpace::Device),
                                 is_outer.read(MemorySpace::Device),
                                 domain,
                                 detail::count_images(domain, rays_.direction)};
  std::vector<Phase> absorbing = parameters_.phases();
  std::erase_if(absorbing, [&](Phase phase) { return parameters_.material(phase).absorptivity <= 0; });
  for (const Phase phase : absorbing) for_each("sph::beam::strike", particles.range_of(phase), struck);
  const int facet_count = walls_ != nullptr ? static_cast<int>(walls_->mesh().facets.size()) : 0;
  if (walls_ != nullptr) detail::strike_walls(struck.tracer, walls_->view(), facet_count);
  mpi::combine(hits_, mpi::Combine::Max);
  struck.tracer.hits = hits_.write(MemorySpace::Device);

  const FunctionAtTime power = source.at(stage.time, MemorySpace::Device);
  const double dose = rays_.area * stage.time_step;
  for (const Phase phase : absorbing) {
    const Material& material = parameters_.material(phase);
    detail::warm_particles(particles, phase, struck, power, dose * material.absorptivity / material.heat_capacity);
  }
  if (walls_ != nullptr && nodes != nullptr)
    detail::warm_walls(struck.tracer, walls_->view(), facet_count, power,
                       dose * parameters_.settings().thermal.wall_absorptivity, nodes->view());
}

}  // namespace sluice::sph
