#include "core/memory/views.hpp"
#include "particle/models/fluid/sweeps/thermal_sweeps.hpp"
#include "particle/quantity.hpp"
#include "particle/search/neighbour_loop.hpp"

namespace sluice::sph {
namespace detail {

constexpr int species_per_record = 4;

/// Fick's law in the form of Cleary & Monaghan (1999). A pair takes the narrower of its two kernels, so that one
/// particle gains what the other loses.
template <class R>
struct DiffusionSweep {
  using Real = R;
  static constexpr bool is_large = true;
  template <class T>
  struct Sum {
    T gains[species_per_record];
  };
  struct Partner {
    Real cutoff;
    Real conductances[species_per_record];
  };
  struct Receiver {
    Quad<Real> amounts;
    Real radius;
  };

  AnyKernel<Real> kernel;
  Real usual_radius;
  const Quad<Real>*matter, *amounts;
  QuantityReader mass;
  double factor;  ///< the time step, and the units
  PerPhase<Partner> partners{};
  double* states[species_per_record]{};  ///< null for a species that does not change here

  SLUICE_INLINE Receiver receiver(int i, Real /*w*/) const {
    return {load_constant(amounts + i), Matter<Real>(load_constant(matter + i)).radius};
  }

  template <class T>
  SLUICE_INLINE void add(Sum<T>& sum, const Receiver& own, const Partner& partner, Pair<T> pair) const {
    const Matter<T> other(pair.load(matter));
    const Quad<T> theirs = pair.load(amounts);
    const T radius = at_most(other.radius, own.radius);
    pair.is_neighbour = both(pair.is_neighbour, pair.distance_squared < radius * radius);
    const T weight =
        pair.masked(other.volume * kernel.slope(pair.distance, usual_radius / radius) * pair.inverse_distance);
    sum.gains[0] += partner.conductances[0] * weight * (own.amounts.x - theirs.x);
    sum.gains[1] += partner.conductances[1] * weight * (own.amounts.y - theirs.y);
    sum.gains[2] += partner.conductances[2] * weight * (own.amounts.z - theirs.z);
    sum.gains[3] += partner.conductances[3] * weight * (own.amounts.w - theirs.w);
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    const double per_gain = factor * Matter<Real>(matter[i]).volume / mass(i);
    SLUICE_UNROLL
    for (int k = 0; k < species_per_record; ++k) {
      if (states[k] != nullptr) states[k][i] += per_gain * total(sum.gains[k]);
    }
  }
};

template <class Real>
void record_amounts(const Sweeps<Real>& sweeps, std::span<const int> group) {
  DualArray<Quad<Real>>& amounts = sweeps.records.amounts;
  amounts.resize_for_overwrite(sweeps.records.neighbourhood.list.record_count());
  const auto record = overwrite(amounts);
  for (const Phase phase : sweeps.parameters.phases()) {
    const auto reader = [&](std::size_t k) {
      return k < group.size()
                 ? QuantityReader(sweeps.particles, phase, {sweeps.parameters.mixture().state(group[k]).state})
                 : QuantityReader();
    };
    const Quad<QuantityReader> of{reader(0), reader(1), reader(2), reader(3)};
    for_each(
        "sph::records::amounts", sweeps.particles.range_of(phase),
        KOKKOS_LAMBDA(int i) { record(i) = make_record<Real>(Vec3d{of.x(i), of.y(i), of.z(i)}, of.w(i)); });
  }
  sweeps.records.neighbourhood.list.halo().start(sweeps.parameters.phases(), {&amounts});
}

template <class Real>
void diffuse_in(const Sweeps<Real>& sweeps, Phase phase, std::span<const int> group, double time_step) {
  const Parameters& parameters = sweeps.parameters;
  const KernelShape shape = parameters.scaled_kernel(phase);
  DiffusionSweep<Real> sweep{AnyKernel<Real>(shape),
                             static_cast<Real>(shape.radius),
                             sweeps.records.matter.read(MemorySpace::Device),
                             sweeps.records.amounts.read(MemorySpace::Device),
                             QuantityReader(sweeps.particles, phase, {State::mass}),
                             time_step * std::pow(parameters.length_unit(), parameters.settings().dimension - 2)};
  bool has_work = false;
  for (const Phase partner : parameters.phases()) {
    for (std::size_t k = 0; k < group.size(); ++k) {
      const double conductance = parameters.mixture().conductance(group[k], phase, partner);
      if (conductance == 0) continue;
      has_work = true;
      sweep.partners[partner].cutoff = static_cast<Real>(parameters.scaled_cutoff(phase, partner));
      sweep.partners[partner].conductances[k] = static_cast<Real>(conductance);
      sweep.states[k] = sweeps.particles.get_ptr_to_state_writable(sweeps.parameters.mixture().state(group[k]).state,
                                                                   MemorySpace::Device);
    }
  }
  if (has_work) sum_over_neighbours("sph::species::diffuse", sweeps.records.neighbourhood, phase, sweep);
}

}  // namespace detail

template <class Real>
void ThermalSweeps<Real>::diffuse_species(double time_step) const {
  const std::vector<int>& all = parameters.mixture().diffusing();
  for (std::size_t first = 0; first < all.size(); first += detail::species_per_record) {
    const auto group =
        std::span(all).subspan(first, std::min<std::size_t>(detail::species_per_record, all.size() - first));
    detail::record_amounts(*this, group);
    for (const Phase phase : parameters.phases()) detail::diffuse_in(*this, phase, group, time_step);
  }
}

template void ThermalSweeps<float>::diffuse_species(double) const;
template void ThermalSweeps<double>::diffuse_species(double) const;

}  // namespace sluice::sph
