#include "particle/models/fluid/transitions/open_boundaries.hpp"

#include "core/memory/selection_kernels.hpp"
#include "core/timers.hpp"
#include "particle/models/fluid/laws/faults.hpp"
#include "particle/models/fluid/sweeps/density_states.hpp"
#include "particle/stepping/alarm.hpp"
#include "particle/transitions/conversion.hpp"

namespace sluice {
namespace {

/// What becomes of a particle. The numbers are those of lists.
enum Crossing : std::uint8_t { enters_fluid, leaves, joins_layer, stays };

class CrossingTest {
 public:
  CrossingTest(const OpenBoundary& boundary, const ParticleContainer& particles, const sph::Parameters& parameters,
               const Domain& domain)
      : opening_(boundary.opening),
        domain_(domain),
        layer_(boundary.phase),
        identifier_(boundary.identifier),
        innermost_(-0.1 * parameters.settings().spacing),
        outermost_(parameters.reach()),
        phase_(read(particles.phases())),
        position_(read<State::position>(particles)),
        boundary_(read<State::open_boundary>(particles)) {}

  /// With a `lag`, a particle stays until it is so much further.
  SLUICE_INLINE Crossing of(int i, double lag = 0) const {
    const bool is_fluid = phase_(i) == Phase::phase1;
    if (!is_fluid && (phase_(i) != layer_ || boundary_(i) != identifier_)) return stays;
    const Vec3d x = load(position_, i);
    const double outside = opening_.distance_outside(x);
    if (lag > 0 && domain_.may_have_left(x)) lag = 0;
    if (is_fluid) return outside > lag && opening_.covers(domain_.wrapped(x)) ? joins_layer : stays;
    return outside < innermost_ - lag ? enters_fluid : outside > outermost_ + lag ? leaves : stays;
  }

  SLUICE_INLINE bool operator()(int i, int list) const { return of(i) == list; }

  /// An outlet would return another fluid as phase1, and an inlet's layer does not feel that fluid's pressure.
  SLUICE_INLINE bool meets_other_fluid(int i) const {
    if (!is_bulk(phase_(i)) || phase_(i) == Phase::phase1) return false;
    const Vec3d x = load(position_, i);
    const double outside = opening_.distance_outside(x);
    return outside > (layer_ == Phase::dirichlet ? -outermost_ : 0) &&
           opening_.covers(domain_.wrapped(x - at_most(outside, 0.0) * opening_.normal));
  }

 private:
  Opening opening_;
  Domain domain_;
  Phase layer_;
  double identifier_, innermost_, outermost_;
  View<const Phase*> phase_;
  ConstVectorView position_;
  ConstScalarView boundary_;
};

/// Some particles, on the device.
struct Chosen {
  const int* indices;
  int count;
};

const DualArray<Identifier>& gather_identifiers(const ParticleContainer& particles, Chosen chosen,
                                                GatheredArray<Identifier>& gathered) {
  const auto identifier = read(particles.identifiers());
  Identifier* own = gathered.overwrite_own(chosen.count);
  for_each(
      "transitions::open::identifiers", {0, chosen.count},
      KOKKOS_LAMBDA(int k) { own[k] = identifier(chosen.indices[k]); });
  return gathered.gather();
}

void mark_removed(ParticleContainer& particles, Chosen chosen) {
  const auto phase = write(particles.phases_writable());
  for_each(
      "transitions::open::remove", {0, chosen.count}, KOKKOS_LAMBDA(int k) { phase(chosen.indices[k]) = no_phase; });
}

void take_into_layer(ParticleContainer& particles, Chosen chosen, const OpenBoundary& boundary) {
  const Conversion conversion(particles, Phase::phase1, boundary.phase);
  const auto owner = write<State::open_boundary>(particles);
  const double identifier = boundary.identifier;
  for_each(
      "transitions::open::join", {0, chosen.count}, KOKKOS_LAMBDA(int k) {
        conversion(chosen.indices[k]);
        owner(chosen.indices[k]) = identifier;
      });
}

/// A copy of each becomes fluid, and the original goes to the back of its layer.
void feed_fluid(ParticleContainer& particles, Chosen chosen, Phase layer, const Identifier* new_identifiers,
                const Vec3d& way_back) {
  const int first = particles.size();
  particles.append_copies(chosen.indices, chosen.count);
  const Conversion conversion(particles, layer, Phase::phase1);
  const auto identifier = write(particles.identifiers());
  const auto position = write<State::position>(particles);
  const auto remembered = write<State::position_at_housekeeping>(particles);
  for_each(
      "transitions::open::feed", {0, chosen.count}, KOKKOS_LAMBDA(int k) {
        conversion(first + k);
        identifier(first + k) = new_identifiers[k];
        const int original = chosen.indices[k];
        store(position, original, load(position, original) + way_back);
        store(remembered, original, load(position, original));  // or the jump would count as a blow-up
      });
}

}  // namespace

OpenBoundaries::OpenBoundaries(const sph::Parameters& parameters, const Functions& functions)
    : parameters_(parameters) {
  for (const OpenBoundary& boundary : parameters.open_boundaries())
    functions_.push_back(boundary.function > 0 ? &functions.get(boundary.function, 1, boundary.function_place)
                                               : nullptr);
}

void OpenBoundaries::prescribe(ParticleContainer& particles, double time) const {
  const TimedRegion timer("transitions::open_boundaries");
  for (std::size_t k = 0; k < functions_.size(); ++k) {
    const OpenBoundary& boundary = parameters_.open_boundaries()[k];
    const FunctionAtTime function =
        functions_[k] != nullptr ? functions_[k]->at(time, MemorySpace::Device) : FunctionAtTime{};
    const double constant = boundary.value, identifier = boundary.identifier;
    const Vec3d normal = boundary.opening.normal;
    const bool gives_speed = boundary.phase == Phase::dirichlet;
    const auto owner = read<State::open_boundary>(particles);
    const auto position = read<State::position>(particles);
    const auto velocity = write<State::velocity>(particles);
    const sph::DensityStates states(particles, parameters_, boundary.phase);
    for_each(
        "transitions::open::prescribe", particles.range_of(boundary.phase), KOKKOS_LAMBDA(int i) {
          if (owner(i) != identifier) return;
          const double value = function.code != nullptr ? function.scalar(load(position, i)).value : constant;
          if (gives_speed) {
            store(velocity, i, -value * normal);
          } else {
            states.set_pressure(i, value);
          }
        });
  }
}

void OpenBoundaries::watch(const ParticleContainer& particles, Housekeeping& housekeeping) const {
  const TimedRegion timer("transitions::open_boundaries");
  const Alarm alarm(housekeeping);
  const auto phase = read(particles.phases());
  const auto identifier = read(particles.identifiers());
  const double lag = parameters_.settings().open_boundary_lag * parameters_.settings().spacing;
  const std::vector<OpenBoundary>& boundaries = parameters_.open_boundaries();
  // Most runs have an inlet and an outlet, and a small one waits for every launch.
  for (std::size_t k = 0; k < boundaries.size(); k += 2) {
    const CrossingTest first(boundaries[k], particles, parameters_, housekeeping.domain());
    const CrossingTest second(boundaries[std::min(k + 1, boundaries.size() - 1)], particles, parameters_,
                              housekeeping.domain());
    for_each(
        "transitions::open::watch", {0, particles.size()}, KOKKOS_LAMBDA(int i) {
          if (first.of(i, lag) != stays || second.of(i, lag) != stays) alarm.raise(alarm.flags().has_crossed);
          if (first.meets_other_fluid(i) || second.meets_other_fluid(i))
            alarm.raise(Fault{sph::fault::OtherFluidAtOpening, identifier(i), static_cast<int>(phase(i))});
        });
  }
}

bool OpenBoundaries::exchange(ParticleContainer& particles, const Housekeeping& housekeeping) {
  const std::int64_t departures = housekeeping.departures.total();
  if (std::exchange(departures_at_survey_, departures) != departures) pool_.survey(particles);
  bool has_changed = false;
  for (const OpenBoundary& boundary : parameters_.open_boundaries())
    has_changed |= exchange_at(boundary, particles, housekeeping.domain());
  return has_changed;
}

bool OpenBoundaries::exchange_at(const OpenBoundary& boundary, ParticleContainer& particles, const Domain& domain) {
  const std::vector<int> starts = selection_.fill("transitions::open::test", particles.size(), stays,
                                                  CrossingTest(boundary, particles, parameters_, domain), crossing_);
  const auto those_that = [&](Crossing kind) {
    return Chosen{crossing_.read(MemorySpace::Device) + starts[kind], starts[kind + 1] - starts[kind]};
  };
  pool_.release(gather_identifiers(particles, those_that(leaves), identifiers_));
  const DualArray<Identifier>& originals = gather_identifiers(particles, those_that(enters_fluid), identifiers_);
  if (originals.size() > 0) {
    const Identifier* drawn = pool_.draw_for(originals).read(MemorySpace::Device) + identifiers_.own_begin();
    const double depth = layer_depth(parameters_.settings().spacing, parameters_.reach());
    if (those_that(enters_fluid).count > 0)
      feed_fluid(particles, those_that(enters_fluid), boundary.phase, drawn, depth * boundary.opening.normal);
  }
  if (starts.back() == 0) return false;
  mark_removed(particles, those_that(leaves));
  take_into_layer(particles, those_that(joins_layer), boundary);
  return true;
}

}  // namespace sluice
