#include "particle/models/bodies/reshaping.hpp"

#include "core/memory/selection_kernels.hpp"
#include "core/parallel/combined_arrays.hpp"
#include "particle/models/bodies/body_sums.hpp"
#include "particle/quantity.hpp"

namespace sluice::rigid {
namespace {

constexpr int body_bits = 26;

/// Holds every old particle of a body against every frozen one; there are few of those in a step. The first pass finds
/// the least distance, and the second the lowest identifier at that distance. Both are kept with their bits inverted,
/// so that zero stands for none and a maximum merges threads and ranks.
struct SearchAdopters {
  View<const Vec3d*> frozen;
  ConstVectorView position;
  ConstScalarView body;
  View<const Identifier*> identifier;
  Domain domain;
  double radius;
  std::uint64_t* nearness;
  std::uint64_t* adopters;  ///< null in the first pass

  SLUICE_INLINE void operator()(int i) const {
    if (body(i) == no_body) return;
    const Vec3d x = load(position, i);
    for (std::size_t k = 0; k < frozen.size(); ++k) {
      const Vec3d offset = domain.difference(frozen(k), x);
      const double distance_squared = dot(offset, offset);
      if (distance_squared >= radius * radius) continue;
      const std::uint64_t own = ~bit_cast<std::uint64_t>(distance_squared);
      if (adopters == nullptr) {
        raise_to(nearness + k, own);
      } else if (own == nearness[k]) {
        raise_to(adopters + k,
                 ~(static_cast<std::uint64_t>(identifier(i)) << body_bits | static_cast<std::uint64_t>(body(i))));
      }
    }
  }
};

void list_frozen(const ParticleContainer& particles, Selection& selection, DualArray<int>& frozen,
                 GatheredArray<Vec3d>& positions) {
  const IndexRange range = particles.range_of(Phase::rigid);
  const auto body = read<State::body_index>(particles);
  selection.fill(
      "rigid::reshape::frozen", range.size(), 1, KOKKOS_LAMBDA(int k, int) { return body(range.begin + k) == no_body; },
      frozen);
  const auto index = write(frozen);
  const auto position = read<State::position>(particles);
  Vec3d* own = positions.overwrite_own(frozen.indices().end);
  for_each(
      "rigid::reshape::frozen", frozen.indices(), KOKKOS_LAMBDA(int k) {
        index(k) += range.begin;
        own[k] = load(position, index(k));
      });
}

void join_bodies(ParticleContainer& particles, const DualArray<Body>& all, const DualArray<int>& frozen,
                 const std::uint64_t* adopters) {
  const auto bodies = read(all);
  const auto index = read(frozen);
  const auto body = write<State::body_index>(particles);
  const auto colour = write<State::body_colour>(particles);
  for_each(
      "rigid::reshape::join", frozen.indices(), KOKKOS_LAMBDA(int k) {
        const int number = adopters[k] == 0 ? 0 : static_cast<int>(~adopters[k] % (1U << body_bits));
        body(index(k)) = number;
        colour(index(k)) = bodies(number).identifier;
      });
}

/// The units in which sums are taken.
struct Units {
  double mass, length;
};

void find_centres(ParticleContainer& particles, DualArray<Body>& all, DualArray<std::int64_t>& words,
                  const Domain& domain, Units units, bool shifts_acceleration) {
  const auto bodies = write(all);
  const QuantityReader mass(particles, Phase::rigid, {State::mass});
  const auto position = read<State::position>(particles);
  const auto offset = write<State::relative_position>(particles);
  const Vec3d middle = 0.5 * (domain.lower + domain.upper);
  BodySums* sums = sum_by_body(
      "rigid::reshape::mass", particles, words, KOKKOS_LAMBDA(int i, int k) {
        // A body may lie across a periodic side. The offset of a frozen particle is zero.
        const Vec3d centre = bodies(k).is_empty() ? middle : bodies(k).position;
        store(offset, i, domain.image_next_to(centre + load(offset, i), load(position, i)) - centre);
        const double share = mass(i) / units.mass;
        return Terms{share / units.length * load(offset, i), {share, 0, 0}};
      });
  const auto index = read<State::body_index>(particles);
  for_each(
      "rigid::reshape::offsets", particles.range_of(Phase::rigid), KOKKOS_LAMBDA(int i) {
        const Terms total = BodySums(sums[static_cast<int>(index(i))]).take();
        store(offset, i, load(offset, i) - units.length / total.second.x * total.first);
      });
  for_each(
      "rigid::reshape::centres", all.indices(), KOKKOS_LAMBDA(int k) {
        const Terms total = sums[k].take();
        Body& body = bodies(k);
        if (total.second.x == 0) {
          const double identifier = body.identifier;
          body = {};
          body.identifier = identifier;
          return;
        }
        const Vec3d shift = units.length / total.second.x * total.first;
        body.position = (body.is_empty() ? middle : body.position) + shift;
        body.velocity += cross(body.spin, shift);
        if (shifts_acceleration) body.acceleration += cross(body.driven_spin_rate, shift);
        body.mass = units.mass * total.second.x;
        body.orientation = {};
      });
}

void find_inertias(const ParticleContainer& particles, DualArray<Body>& all, DualArray<std::int64_t>& words,
                   Units units, double spacing) {
  const QuantityReader mass(particles, Phase::rigid, {State::mass});
  const auto own_inertia = read<State::inertia>(particles);
  const auto offset = read<State::relative_position>(particles);
  const double unit = units.mass * units.length * units.length;
  BodySums* sums = sum_by_body(
      "rigid::reshape::inertia", particles, words, KOKKOS_LAMBDA(int i, int) {
        const Vec3d s = load(offset, i), squares{s.y * s.y + s.z * s.z, s.z * s.z + s.x * s.x, s.x * s.x + s.y * s.y};
        return Terms{1 / unit * (mass(i) * squares + own_inertia(i) * Vec3d{1, 1, 1}),
                     -mass(i) / unit * Vec3d{s.y * s.z, s.z * s.x, s.x * s.y}};
      });
  const auto bodies = write(all);
  for_each(
      "rigid::reshape::inertias", all.indices(), KOKKOS_LAMBDA(int k) {
        const Terms total = sums[k].take();
        const Vec3d d = unit * total.first, p = unit * total.second;
        Tensor inertia{{{d.x, p.z, p.y}, {p.z, d.y, p.x}, {p.y, p.x, d.z}}};
        // Frozen particles have no inertia of their own, so one or a row of them needs that of their cells.
        const bool can_turn =
            inertia.trace() > 1e-12 * bodies(k).mass * spacing * spacing && inertia.relative_determinant() > 1e-12;
        for (int axis = 0; axis < 3 && !can_turn; ++axis)
          inertia.rows[axis][axis] += bodies(k).mass * spacing * spacing / 6;
        bodies(k).inertia = inertia;
      });
}

SLUICE_INLINE bool is_among(const View<const int*>& ascending, int i) {
  int low = 0, high = static_cast<int>(ascending.size());
  while (low < high) {
    const int middle = (low + high) / 2;
    if (ascending(middle) == i) return true;
    if (ascending(middle) < i)
      low = middle + 1;
    else
      high = middle;
  }
  return false;
}

/// Gives the bodies what the frozen particles have beyond their rigid motion, as in a plastic impact. That is needed
/// for the velocities, and for the accelerations with which the next step begins.
void absorb(const ParticleContainer& particles, const DualArray<int>& all_frozen, DualArray<Body>& all,
            DualArray<std::int64_t>& words, Units units, double unit_of_rate, bool of_velocities) {
  const auto bodies = write(all);
  const auto frozen = read(all_frozen);
  const QuantityReader mass(particles, Phase::rigid, {State::mass});
  const auto offset = read<State::relative_position>(particles);
  const auto own = of_velocities ? read<State::velocity>(particles) : read<State::acceleration>(particles);
  const double unit = units.mass * unit_of_rate;
  BodySums* sums = sum_by_body(
      "rigid::reshape::momentum", particles, words, KOKKOS_LAMBDA(int i, int k) {
        if (!is_among(frozen, i)) return Terms{};
        const Body& body = bodies(k);
        const Vec3d s = load(offset, i);
        const Vec3d field = of_velocities ? body.velocity_at(s) : body.acceleration + cross(body.driven_spin_rate, s);
        const Vec3d excess = mass(i) / unit * (load(own, i) - field);
        return Terms{excess, 1 / units.length * cross(s, excess)};
      });
  for_each(
      "rigid::reshape::absorb", all.indices(), KOKKOS_LAMBDA(int k) {
        const Terms total = sums[k].take();
        Body& body = bodies(k);
        if (body.is_empty()) return;
        (of_velocities ? body.velocity : body.acceleration) += unit / body.mass * total.first;
        (of_velocities ? body.spin : body.driven_spin_rate) += body.inertia.solve(unit * units.length * total.second);
      });
}

void attach_particles(ParticleContainer& particles, const DualArray<Body>& all) {
  const auto bodies = read(all);
  const auto index = read<State::body_index>(particles);
  const auto offset = read<State::relative_position>(particles);
  const auto first_offset = write<State::body_frame_position>(particles);
  const auto velocity = write<State::velocity>(particles);
  for_each(
      "rigid::reshape::attach", particles.range_of(Phase::rigid), KOKKOS_LAMBDA(int i) {
        store(first_offset, i, load(offset, i));
        store(velocity, i, bodies(static_cast<int>(index(i))).velocity_at(load(offset, i)));
      });
}

}  // namespace

void Reshaping::run(ParticleContainer& particles, DualArray<Body>& bodies, DualArray<std::int64_t>& sums,
                    double usual_step, bool keeps_momentum) {
  adopt_frozen(particles, bodies);
  const Units units{power_of_two_near(usual_mass_), power_of_two_near(norm(domain_.length))};
  find_centres(particles, bodies, sums, domain_, units, keeps_momentum);
  find_inertias(particles, bodies, sums, units, spacing_);
  if (keeps_momentum) {
    const double speed = spacing_ / usual_step;
    absorb(particles, frozen_, bodies, sums, units, power_of_two_near(speed), true);
    absorb(particles, frozen_, bodies, sums, units, power_of_two_near(speed / usual_step), false);
  }
  attach_particles(particles, bodies);
}

void Reshaping::adopt_frozen(ParticleContainer& particles, const DualArray<Body>& bodies) {
  list_frozen(particles, selection_, frozen_, frozen_positions_);
  const DualArray<Vec3d>& frozen = frozen_positions_.gather();
  if (frozen.size() == 0) return;
  for (DualArray<std::uint64_t>* found : {&nearness_, &adopters_}) {
    found->resize_for_overwrite(frozen.size());
    clear_on_device(*found);
    if (bodies.size() == 1) continue;
    for_each("rigid::reshape::search", particles.range_of(Phase::rigid),
             SearchAdopters{.frozen = read(frozen),
                            .position = read<State::position>(particles),
                            .body = read<State::body_index>(particles),
                            .identifier = read(particles.identifiers()),
                            .domain = domain_,
                            .radius = adoption_radius_,
                            .nearness = nearness_.write(MemorySpace::Device),
                            .adopters = found == &adopters_ ? adopters_.write(MemorySpace::Device) : nullptr});
    mpi::combine(*found, mpi::Combine::Max);
  }
  join_bodies(particles, bodies, frozen_, adopters_.read(MemorySpace::Device) + frozen_positions_.own_begin());
}

}  // namespace sluice::rigid
