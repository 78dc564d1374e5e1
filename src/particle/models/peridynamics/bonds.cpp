// Finds the bonds, at the start and after each list build.

#include "core/memory/upload.hpp"
#include "particle/models/peridynamics/history.hpp"
#include "particle/models/peridynamics/sweeps.hpp"
#include "particle/search/pair_list_building.hpp"
#include "particle/stepping/alarm.hpp"

namespace sluice::pd {
namespace detail {

std::vector<Phase> partner_phases(const ParticleContainer& particles) {
  if (particles.carries(Phase::boundary, State::position)) return {Phase::boundary, Phase::pd};
  return {Phase::pd};
}

struct BondTest {
  const Origin* origins;
  LostPartners lost;
  Domain domain;
  double longest;

  explicit BondTest(const Sweeps& sweeps)
      : origins(sweeps.work.origins.read(MemorySpace::Device)),
        lost(read<State::first_contact_record>(sweeps.particles), read<State::contact_record_count>(sweeps.particles),
             sweeps.particles.contact_records()),
        domain(sweeps.work.housekeeping.domain()),
        longest(sweeps.parameters.longest_bond) {}

  SLUICE_INLINE Vec3d bond(int i, int j) const { return domain.difference(origins[j].position, origins[i].position); }

  /// Negative without an intact bond.
  SLUICE_INLINE double length(int i, int j) const {
    if (origins[i].body < 0 || origins[i].body != origins[j].body) return -1;
    // Whether a partner at the very horizon is bonded must not depend on the backend.
    const double length = std::sqrt(unfused_square(bond(i, j)));
    return length <= longest && !lost.include(i, origins[j].identifier) ? length : -1;
  }

  /// Calls `visit(slot, partner, length)`.
  template <class Visit>
  SLUICE_INLINE void for_each_bond(const PairList::Rows& rows, int i, const Visit& visit) const {
    rows.for_each_pair(i, [&](int slot, std::uint32_t entry) {
      const int j = PairList::Rows::partner_in(entry);
      if (const double found = length(i, j); found >= 0) visit(slot, j, found);
    });
  }
};

struct IsBondedOrNear {
  BondTest test;
  const Quad<double>* places;
  double near;

  SLUICE_INLINE bool operator()(int i, int j) const {
    if (test.length(i, j) >= 0) return true;
    const Vec3d offset = test.domain.difference(places[j].xyz(), places[i].xyz());
    return dot(offset, offset) < near * near;
  }
};

/// The states that hold a Weighting.
struct WeightingStates {
  VectorView shape[Quartic::size / 3];
  ScalarView scale;

  explicit WeightingStates(const Sweeps& sweeps)
      : scale(write_scalars(sweeps.particles, sweeps.states.weighting_scale)) {
    for (int k = 0; k < Quartic::size / 3; ++k)
      shape[k] = write_vectors(sweeps.particles, sweeps.states.weighting_shape[k]);
  }

  SLUICE_INLINE Weighting get(int i) const {
    Weighting weighting{{}, scale(i)};
    for (int k = 0; k < Quartic::size; ++k) weighting.shape.terms[k] = shape[k / 3](i, k % 3);
    return weighting;
  }

  SLUICE_INLINE void set(int i, const Weighting& weighting) const {
    scale(i) = weighting.scale;
    for (int k = 0; k < Quartic::size; ++k) shape[k / 3](i, k % 3) = weighting.shape.terms[k];
  }
};

struct SetUpBonds {
  BondTest test;
  PairList::Rows rows;
  BondLaw law;
  double moment;
  Quartic isotropic, guess;
  bool calibrates;
  ScalarView bond_count;
  WeightingStates weightings;
  Alarm alarm;

  SLUICE_INLINE void operator()(int i) const {
    int count = 0;
    bool is_crowded = false;
    test.for_each_bond(rows, i, [&](int /*slot*/, int j, double length) {
      ++count;
      if (length > (calibrates ? law.spacing / 10 : 0)) return;
      is_crowded = true;
      alarm.raise({fault::StartsOverlapping, test.origins[i].identifier, test.origins[j].identifier});
    });
    bond_count(i) = count;
    const auto for_each_bond = [&](const auto& visit) {
      test.for_each_bond(rows, i, [&](int /*slot*/, int j, double length) {
        visit(1 / length * test.bond(i, j), law.weight_at(length) * length / moment);
      });
    };
    weightings.set(i, calibrates && !is_crowded ? fit_weighting(for_each_bond, isotropic, guess) : Weighting{});
  }
};

struct MeasureBonds {
  BondTest test;
  PairList::Rows rows;
  BondLaw law;
  const Weighting* weightings;
  const Quad<double>* motions;
  const Substance* substances;
  double *lengths, *stiffnesses;

  SLUICE_INLINE double young_of(int i) const { return substances[static_cast<int>(motions[i].w)].young; }

  SLUICE_INLINE void operator()(int i) const {
    rows.for_each_pair(i, [&](int slot, std::uint32_t entry) {
      const int j = PairList::Rows::partner_in(entry);
      const double length = lengths[slot] = test.length(i, j);
      stiffnesses[slot] = 0;
      if (length <= 0) return;
      const Quartic direction = Quartic::of_direction(1 / length * test.bond(i, j));
      // A bond without any stiffness would count as broken.
      const double factor = at_least((weightings[i](direction) + weightings[j](direction)) / 2, 1e-6);
      stiffnesses[slot] = in_series(young_of(i), young_of(j)) * law.weight_at(length) * factor / length;
    });
  }
};

struct CutBonds {
  BondTest test;
  PairList::Rows rows;
  View<const PreCrack*> cracks;
  View<int*> has_cut;
  double per_spacing;
  double* stiffnesses;

  SLUICE_INLINE void operator()(int i) const {
    test.for_each_bond(rows, i, [&](int slot, int j, double /*length*/) {
      // Both partners must come to the same end, and a bond through a periodic side meets the cracks on either.
      const Vec3d bond = per_spacing * test.bond(i, j);
      for (int k = 0; k < static_cast<int>(cracks.size()); ++k) {
        if (!cracks(k).cuts(per_spacing * test.origins[i].position, bond) &&
            !cracks(k).cuts(per_spacing * test.origins[j].position, -1 * bond))
          continue;
        raise_to(&has_cut(k), 1);
        stiffnesses[slot] = 0;
        rows.entries[slot] |= PairList::Rows::first_mark;
      }
    });
  }
};

}  // namespace detail

void Sweeps::record() const {
  const TimedRegion timer("pd::records");
  work.places.resize_for_overwrite(work.neighbours.record_count());
  work.motions.resize_for_overwrite(work.neighbours.record_count());
  const auto place = overwrite(work.places);
  const auto motion = overwrite(work.motions);
  const auto position = read<State::position>(particles);
  const auto velocity = read<State::velocity>(particles);
  const auto material = read_scalars(particles, states.material);
  const auto substance = read(work.substances);
  for (const Phase phase : detail::partner_phases(particles)) {
    const bool is_wall = phase != Phase::pd;
    for_each(
        "pd::records::states", particles.range_of(phase), KOKKOS_LAMBDA(int i) {
          place(i) = {position(i, 0), position(i, 1), position(i, 2),
                      is_wall ? 0 : substance(static_cast<int>(material(i))).critical_stretch};
          motion(i) = {velocity(i, 0), velocity(i, 1), velocity(i, 2), is_wall ? -1 : material(i)};
        });
  }
  work.neighbours.halo().start(detail::partner_phases(particles), {&work.places, &work.motions});
}

void Sweeps::list_pairs(double margin) const {
  record();
  work.origins.resize_for_overwrite(work.neighbours.record_count());
  const auto origin = overwrite(work.origins);
  const auto reference = read_vectors(particles, states.reference);
  const auto body = read_scalars(particles, states.body);
  const auto identifier = read(particles.identifiers());
  const auto phase = read(particles.phases());
  for_each(
      "pd::records::origins", {0, particles.size()},
      KOKKOS_LAMBDA(int i) { origin(i) = {load(reference, i), phase(i) == Phase::pd ? body(i) : -1, identifier(i)}; });
  work.neighbours.halo().start(detail::partner_phases(particles), {&work.origins});
  work.neighbours.halo().finish();
  work.pairs.build(particles, detail::IsBondedOrNear{detail::BondTest(*this), work.places.read(MemorySpace::Device),
                                                     parameters.has_contact ? parameters.law.spacing + margin : 0});
}

void Sweeps::set_up_bonds() const {
  const TimedRegion timer("pd::calibration");
  for_each_receiver<Occupancy::Low>("pd::bonds::set_up", particles.range_of(Phase::pd),
                                    detail::SetUpBonds{.test = detail::BondTest(*this),
                                                       .rows = work.pairs.rows(),
                                                       .law = parameters.law,
                                                       .moment = parameters.moment,
                                                       .isotropic = parameters.isotropic,
                                                       .guess = parameters.of_lattice.shape,
                                                       .calibrates = parameters.is_calibrated,
                                                       .bond_count = write_scalars(particles, states.bond_count),
                                                       .weightings = detail::WeightingStates(*this),
                                                       .alarm = Alarm(work.housekeeping)});
}

void Sweeps::measure_bonds() const {
  const TimedRegion timer("pd::bonds");
  work.weightings.resize_for_overwrite(work.neighbours.record_count());
  const auto weighting = overwrite(work.weightings);
  const detail::WeightingStates stored(*this);
  for_each(
      "pd::records::weightings", particles.range_of(Phase::pd), KOKKOS_LAMBDA(int i) { weighting(i) = stored.get(i); });
  work.neighbours.halo().start({Phase::pd}, {&work.weightings});
  work.neighbours.halo().finish();

  // The last pack of a row may reach beyond it.
  work.lengths.resize_for_overwrite(work.pairs.slot_count() + lanes<Pack<double>>);
  work.stiffnesses.resize_for_overwrite(work.lengths.size());
  const detail::MeasureBonds measure{.test = detail::BondTest(*this),
                                     .rows = work.pairs.rows(),
                                     .law = parameters.law,
                                     .weightings = work.weightings.read(MemorySpace::Device),
                                     .motions = work.motions.read(MemorySpace::Device),
                                     .substances = work.substances.read(MemorySpace::Device),
                                     .lengths = work.lengths.overwrite(MemorySpace::Device),
                                     .stiffnesses = work.stiffnesses.overwrite(MemorySpace::Device)};
  for (const Phase phase : detail::partner_phases(particles))
    for_each_receiver<Occupancy::Low>("pd::bonds::measure", particles.range_of(phase), measure);
}

std::vector<int> Sweeps::cut_pre_cracks() const {
  DualArray<PreCrack> cracks("pd::cracks");
  upload(cracks, parameters.cracks);
  DualArray<int> has_cut("pd::cracks::has_cut", cracks.size());
  for_each_receiver<Occupancy::Low>(
      "pd::bonds::cut", particles.range_of(Phase::pd),
      detail::CutBonds{detail::BondTest(*this), work.pairs.rows(), read(cracks), write(has_cut),
                       1 / parameters.law.spacing, work.stiffnesses.write(MemorySpace::Device)});
  return {has_cut.read(), has_cut.read() + has_cut.size()};
}

}  // namespace sluice::pd
