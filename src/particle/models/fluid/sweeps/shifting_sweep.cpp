#include "particle/models/fluid/sweeps/density_states.hpp"
#include "particle/models/fluid/sweeps/individual_sizes.hpp"

namespace sluice::sph {
namespace detail {

/// Particle shifting by Fick's law (Lind, Xu, Stansby & Rogers 2012). Every particle counts with the volume of a cell.
///
/// Disorder raises the density as the flow builds it up, so a shift that undoes it must lower the density again, or the
/// pressure would rise for ever. A particle takes the change of all its pairs upon itself, that of its partners too.
/// That has the sum of the continuity equation, and needs no second sweep.
///
/// Particles would be driven out through a free surface, so with one the shift fades out where neighbours are missing.
/// The density is then left alone: the surface sets the level of the pressure, and near it the change would be noise.
template <class R, class Kernel>
struct ShiftingSweep {
  using Real = R;
  template <class T>
  struct Sum {
    Vec3<T> gradient, of_fluid;
    T concentration;
  };
  struct Partner {
    Real cutoff, is_fluid;
  };
  struct Receiver {};

  Kernel kernel;
  VectorView position;
  DensityStates states;
  const Quad<double>* of_mesh_walls;  ///< may be null
  double spread, per_unit, cell;
  double per_rest_density;  ///< 0 if sluice chooses the modulus, and so keeps the fluid from being compressed
  bool has_free_surface;
  bool is_incompressible;  ///< PCISPH holds the level itself, and its pressure does not follow from the density
  bool is_porous;          ///< a particle then counts with the volume that it shares with grains
  PerPhase<Partner> partners{};

  SLUICE_INLINE Receiver receiver(int /*i*/, Real /*w*/) const { return {}; }

  template <class T, template <class> class AnyPair>
  SLUICE_INLINE void add(Sum<T>& sum, const Receiver& /*own*/, const Partner& partner, const AnyPair<T>& pair) const {
    const auto sized = [&](T value) { return is_porous ? with_partner_mass(pair, value) : value; };
    const Vec3<T> term = sized(gradient_of(pair, kernel)) * pair.offset;
    sum.gradient += term;
    sum.of_fluid += broadcast<T>(partner.is_fluid) * term;
    if (has_free_surface) sum.concentration += sized(weight_of(pair, kernel));
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    const Quad<double> of_walls = of_mesh_walls != nullptr ? of_mesh_walls[i] : Quad<double>{};
    const Vec3d gradient = per_unit * (cell * total(sum.gradient) + of_walls.xyz());
    if (has_free_surface) {
      const double concentration = cell * (total(sum.concentration) + kernel.value(Real{0})) + of_walls.w;
      const double fade = at_most(at_least((concentration - 0.99) / 0.01, 0.0), 1.0);
      return store(position, i, load(position, i) - fade * spread * gradient);
    }
    // A compressed fluid is more crowded than the walls, and would be shifted into them.
    const double strain = per_rest_density * states.density(i) - 1;
    const Vec3d shift = -at_most(at_least((0.03 - strain) / 0.01, 0.0), 1.0) * spread * gradient;
    store(position, i, load(position, i) + shift);
    if (is_incompressible) return;
    // The estimate of the change of density is of first order, and some per cent too large. Applying less of it under
    // tension keeps the mean pressure from falling.
    const double share = states.pressure(i) < 0 ? 0.8 : 1;
    states.advance(i, share * dot(shift, gradient + per_unit * cell * total(sum.of_fluid)), 1);
  }
};

}  // namespace detail

template <class Real>
void Sweeps<Real>::shift(Phase fluid, double spread, const DualArray<Quad<double>>* of_mesh_walls) const {
  const double unit = parameters.length_unit(),
               cell = std::pow(parameters.settings().spacing / unit, parameters.settings().dimension);
  const bool has_free_surface =
      !parameters.settings().has_boundary_suction || (parameters.flow() && parameters.flow()->has_free_surface);
  const FluidMaterial& material = parameters.material(fluid);
  with_kernel_of<Real>(parameters, fluid, [&](auto kernel) {
    detail::ShiftingSweep<Real, decltype(kernel)> sweep{
        .kernel = kernel,
        .position = write<State::position>(particles),
        .states = {particles, parameters, fluid},
        .of_mesh_walls = of_mesh_walls != nullptr ? of_mesh_walls->read(MemorySpace::Device) : nullptr,
        .spread = spread,
        .per_unit = 1 / unit,
        .cell = cell,
        .per_rest_density = material.origin.has("BULK_MODULUS") ? 1 / material.density : 0,
        .has_free_surface = has_free_surface,
        .is_incompressible = parameters.is_incompressible(),
        .is_porous = parameters.is_porous()};
    for (const Phase partner : parameters.phases())
      sweep.partners[partner] = {static_cast<Real>(parameters.scaled_cutoff(fluid, partner)),
                                 is_mobile(partner) ? Real{1} : Real{0}};
    run_sweep("sph::shifting::sum", records, fluid, sweep);
  });
}

template void Sweeps<float>::shift(Phase, double, const DualArray<Quad<double>>*) const;
template void Sweeps<double>::shift(Phase, double, const DualArray<Quad<double>>*) const;

}  // namespace sluice::sph
