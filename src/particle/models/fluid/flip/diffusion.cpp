#include "particle/models/fluid/flip/diffusion.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/simd/pack.hpp"
#include "grid/scatter.hpp"
#include "particle/views.hpp"

namespace sluice::flip {
namespace detail {

template <class Visit>
SLUICE_INLINE void for_each_centre(const Frame& frame, const Vec3d& x, const Visit& visit) {
  const Spot spot = frame.locate(x);
  if (!frame.holds(spot.cell, solid_margin)) return;
  const Spline a = Spline::at(spot.within.x, frame.is_flat.x), b = Spline::at(spot.within.y, frame.is_flat.y),
               c = Spline::at(spot.within.z, frame.is_flat.z);
  SLUICE_UNROLL
  for (int k = 0; k < 27; ++k) {
    const double weight = a.weights[k % 3] * b.weights[k / 3 % 3] * c.weights[k / 9];
    if (weight > 0) visit(frame.index(spot.cell + Cell{k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1}), weight);
  }
}

/// Without values it spreads only the weights.
void spread(const ParticleContainer& particles, Phase phase, const Frame& frame, const ConstScalarView& value,
            double factor, const grid::Scatter& sums) {
  const auto position = read<State::position>(particles);
  for_each(
      "flip::diffusion::spread", particles.range_of(phase), KOKKOS_LAMBDA(int i) {
        const double own = value.data() != nullptr ? factor * value(i) : factor;
        for_each_centre(frame, load(position, i), [&](int cell, double weight) { sums.add(cell, weight * own); });
      });
}

void relax(ParticleContainer& particles, Phase phase, State state, const Frame& frame, const double* weights,
           const double* sums, double share) {
  const auto position = read<State::position>(particles);
  const ScalarView value = write_scalars(particles, state);
  for_each(
      "flip::diffusion::relax", particles.range_of(phase), KOKKOS_LAMBDA(int i) {
        double difference = 0;
        for_each_centre(frame, load(position, i), [&](int cell, double weight) {
          if (weights[cell] > 0) difference += weight * (sums[cell] / weights[cell] - value(i));
        });
        value(i) += share * difference;
      });
}

double largest_size(const ParticleContainer& particles, Phase phase, State state) {
  const ConstScalarView value = read_scalars(particles, state);
  return find_largest<1, double>(
      "flip::diffusion::size", particles.range_of(phase),
      KOKKOS_LAMBDA(int i, double* largest) { *largest = at_least(*largest, std::abs(value(i))); })[0];
}

}  // namespace detail

Diffusion::Diffusion(Layout& layout)
    : layout_(layout), weights_(layout.make_array("diffusion::weights")), sums_(layout.make_array("diffusion::sums")) {}

void Diffusion::apply(ParticleContainer& particles, const Diffusing& what, double duration) {
  const Frame& frame = layout_.frame;
  std::vector<Phase> phases;
  const PerPhase<double>& weights = what.conductivity;
  PerPhase<double> shares;
  double size = 0;
  for (const Phase phase : all_phases) {
    if (what.conductivity[phase] == 0) continue;
    phases.push_back(phase);
    const bool is_given = what.capacity[phase] == 0;
    // To the grid and back, a value spreads with a variance of half a cell's square.
    shares[phase] =
        is_given ? 0 : 4 * duration * what.conductivity[phase] / (what.capacity[phase] * frame.size * frame.size);
    size = std::max(size, detail::largest_size(particles, phase, what.state));
  }
  size = mpi::combined(size, mpi::Combine::Max);
  const double heaviest = std::ranges::max(weights.values);
  const auto spread = [&](const ConstScalarView& values, double largest, DualArray<double>& sums) {
    clear_on_device(sums);
    for (const Phase phase : phases) detail::spread(particles, phase, frame, values, weights[phase], {sums, largest});
    layout_.halo.collect(sums);
  };
  spread({}, heaviest, weights_);
  constexpr double largest_share = 0.7;
  const int count = 1 + static_cast<int>(std::ranges::max(shares.values) / largest_share);
  for (int substep = 0; substep < count; ++substep) {
    spread(read_scalars(particles, what.state), heaviest * size, sums_);
    for (const Phase phase : phases) {
      if (shares[phase] == 0) continue;
      detail::relax(particles, phase, what.state, frame, weights_.read(MemorySpace::Device),
                    sums_.read(MemorySpace::Device), shares[phase] / count);
    }
  }
}

void add_heat(ParticleContainer& particles, const Parameters& parameters, const FunctionAtTime& source,
              double duration) {
  const auto position = read<State::position>(particles);
  const auto temperature = write<State::temperature>(particles);
  for (const Phase phase : parameters.input.dynamic.phases()) {
    const sph::Material& material = parameters.materials[phase];
    if (material.absorptivity == 0 || parameters.input.conditions.prescribes_temperature(phase)) continue;
    const double factor = duration * material.absorptivity / (material.density * material.heat_capacity);
    for_each(
        "flip::heat::source", particles.range_of(phase),
        KOKKOS_LAMBDA(int i) { temperature(i) += factor * source.scalar(load(position, i)).value; });
  }
}

}  // namespace sluice::flip
