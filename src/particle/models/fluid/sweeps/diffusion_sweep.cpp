#include <map>

#include "core/memory/views.hpp"
#include "particle/models/fluid/sweeps/individual_sizes.hpp"
#include "particle/models/fluid/sweeps/thermal_sweeps.hpp"
#include "particle/quantity.hpp"

namespace sluice::sph {
namespace detail {

/// The fourth place holds the volume.
constexpr int species_per_record = 3;

/// Fick's law in the form of Cleary & Monaghan (1999). A pair takes the narrower of its two kernels, so that one
/// particle gains what the other loses.
template <class R, class Kernel>
struct DiffusionSweep {
  using Real = R;
  static constexpr bool vanishes_on_itself = true;
  template <class T>
  struct Sum {
    Vec3<T> gains;
  };
  struct Partner {
    Real cutoff;
    Vec3<Real> conductances;
  };

  Kernel kernel;
  const Quad<Real>* amounts;
  QuantityReader mass;
  double factor;  ///< the time step, and the units
  PerPhase<Partner> partners{};
  double* states[species_per_record]{};  ///< null for a species that does not change here

  SLUICE_INLINE Vec3<Real> receiver(int i, Real /*w*/) const { return load_constant(amounts + i).xyz(); }

  template <class T>
  SLUICE_INLINE T gradient(const Pair<T>& pair) const {
    return gradient_of(pair, kernel);
  }

  template <class T>
  SLUICE_INLINE T gradient(SizedPair<T> pair) const {
    const T narrower = pair.other.radius < pair.own.radius ? pair.other.radius : pair.own.radius;
    pair.own.narrowing *= pair.own.radius / narrower;
    return gradient_of(pair, kernel);
  }

  template <class T, template <class> class AnyPair>
  SLUICE_INLINE void add(Sum<T>& sum, const Vec3<Real>& own, const Partner& partner, const AnyPair<T>& pair) const {
    const Quad<T> theirs = pair.load(amounts);
    const T weight = theirs.w * gradient(pair);
    sum.gains.x += partner.conductances.x * weight * (own.x - theirs.x);
    sum.gains.y += partner.conductances.y * weight * (own.y - theirs.y);
    sum.gains.z += partner.conductances.z * weight * (own.z - theirs.z);
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    const Vec3d change = factor * amounts[i].w / mass(i) * total(sum.gains);
    SLUICE_UNROLL
    for (int k = 0; k < species_per_record; ++k) {
      if (states[k] != nullptr) states[k][i] += change[k];
    }
  }
};

template <class Real>
void record_amounts(const Sweeps<Real>& sweeps, std::span<const int> group) {
  const Parameters& parameters = sweeps.parameters;
  DualArray<Quad<Real>>& amounts = sweeps.records.amounts;
  amounts.resize_for_overwrite(sweeps.records.neighbourhood.list.record_count());
  const auto record = overwrite(amounts);
  const double per_volume = std::pow(parameters.length_unit(), -parameters.settings().dimension);
  for (const Phase phase : parameters.phases()) {
    const auto reader = [&](std::size_t k) {
      return k < group.size() ? QuantityReader(sweeps.particles, phase, {parameters.mixture().state(group[k]).state})
                              : QuantityReader();
    };
    const Vec3<QuantityReader> of{reader(0), reader(1), reader(2)};
    const QuantityReader mass(sweeps.particles, phase, {State::mass});
    QuantityReader density(sweeps.particles, phase, {State::density});
    density.constant = parameters.material(phase).density;
    for_each(
        "sph::records::amounts", sweeps.particles.range_of(phase), KOKKOS_LAMBDA(int i) {
          record(i) = make_record<Real>(Vec3d{of.x(i), of.y(i), of.z(i)}, per_volume * mass(i) / density(i));
        });
  }
  sweeps.records.neighbourhood.list.halo().start(parameters.phases(), {&amounts});
}

template <class Real, class Kernel>
void diffuse_in(const Sweeps<Real>& sweeps, Phase phase, const std::vector<Phase>& partners, const Kernel& kernel,
                std::span<const int> group, double time_step) {
  const Parameters& parameters = sweeps.parameters;
  DiffusionSweep<Real, Kernel> sweep{
      kernel, sweeps.records.amounts.read(MemorySpace::Device), QuantityReader(sweeps.particles, phase, {State::mass}),
      time_step * std::pow(parameters.length_unit(), parameters.settings().dimension - 2)};
  bool has_work = false;
  for (const Phase partner : partners) {
    for (int k = 0; k < std::ssize(group); ++k) {
      const double conductance = parameters.mixture().conductance(group[k], phase, partner);
      if (conductance == 0) continue;
      has_work = true;
      sweep.partners[partner].cutoff = static_cast<Real>(parameters.scaled_cutoff(phase, partner));
      sweep.partners[partner].conductances[k] = static_cast<Real>(conductance);
      sweep.states[k] =
          sweeps.particles.get_ptr_to_state_writable(parameters.mixture().state(group[k]).state, MemorySpace::Device);
    }
  }
  if (has_work) run_sweep("sph::species::diffuse", sweeps.records, phase, sweep);
}

/// The phases by the one whose kernel serves their pairs with the receiver.
std::map<Phase, std::vector<Phase>> partners_by_kernel(const Parameters& parameters, Phase receiver) {
  std::map<Phase, std::vector<Phase>> all;
  for (const Phase partner : parameters.phases()) {
    const bool is_narrower =
        !parameters.has_individual_sizes() && parameters.radius(partner) < parameters.radius(receiver);
    all[is_narrower ? partner : receiver].push_back(partner);
  }
  return all;
}

}  // namespace detail

template <class Real>
void ThermalSweeps<Real>::diffuse_species(double time_step) const {
  const std::vector<int>& all = parameters.mixture().diffusing();
  for (std::size_t first = 0; first < all.size(); first += detail::species_per_record) {
    const auto group =
        std::span(all).subspan(first, std::min<std::size_t>(detail::species_per_record, all.size() - first));
    detail::record_amounts(*this, group);
    for (const Phase phase : parameters.phases()) {
      for (const auto& entry : detail::partners_by_kernel(parameters, phase)) {
        with_kernel_of<Real>(parameters, entry.first, [&](auto kernel) {
          detail::diffuse_in(*this, phase, entry.second, kernel, group, time_step);
        });
      }
    }
  }
}

template void ThermalSweeps<float>::diffuse_species(double) const;
template void ThermalSweeps<double>::diffuse_species(double) const;

}  // namespace sluice::sph
