#include "particle/models/fluid/setup/front.hpp"
#include "particle/models/fluid/sweeps/thermal_laws.hpp"
#include "particle/models/fluid/sweeps/thermal_sweeps.hpp"
#include "particle/quantity.hpp"
#include "particle/search/neighbour_loop.hpp"
#include "particle/stepping/alarm.hpp"
#include "particle/views.hpp"

namespace sluice::sph {
namespace detail {

/// What a particle makes of the sums for its temperature.
struct HeatBalance {
  ScalarView temperature;  ///< empty if there is none
  ConstVectorView position;
  FunctionAtTime source;  ///< without code unless the phase absorbs
  bool is_surface_source, evaporates;
  Vec3d beam;
  Vapour vapour;
  SurfaceLoss loss;
  double heat_capacity, absorptivity, time_step;
  Alarm alarm;

  SLUICE_INLINE double exposure(const Vec3d& outward) const {
    if (!is_surface_source) return 1;
    return dot(beam, beam) == 0 ? norm(outward) : at_least(-dot(outward, beam), 0.0);
  }

  /// `power` is per volume, and so are the areas of the interface and of the free surface.
  SLUICE_INLINE double advance(int i, double density, double power, const Vec3d& outward, double area,
                               double bare) const {
    const double before = temperature(i), exposed = source.code != nullptr ? exposure(outward) : 0;
    if (exposed > 0) power += exposed * absorptivity * source.scalar(load(position, i)).value;
    if (evaporates && area > 0) power -= area * vapour.heat_flux(before, heat_capacity);
    double after = before + time_step * power / (heat_capacity * density);
    // This loss is implicit, so that it does not limit the step.
    if (bare > 0) after -= loss.flux(after) / (heat_capacity * density / (time_step * bare) + loss.slope(after));
    alarm.check_temperature(after);
    return temperature(i) = after;
  }
};

template <class Real>
struct HeatPartner {
  Real cutoff;
  Real conductance;  ///< 4 k_i k_j / (k_i + k_j) of Cleary & Monaghan (1999)
  bool is_other_fluid, is_wetted, lets_beam_pass;
  bool shares_front = false;  ///< both phases melt or freeze with a latent heat
};

/// Heat flows down the integral of the conductivity over the temperature (Kirchhoff). Across a front, a mean
/// conductivity would count the side that is at the melting point as a resistance.
template <class Real>
struct Front {
  Real melting_point, below, above;

  template <class T>
  SLUICE_INLINE T potential(T temperature) const {
    return below * at_most(temperature - melting_point, 0) + above * at_least(temperature - melting_point, 0);
  }
};

template <class R>
struct HeatSweep {
  using Real = R;
  static constexpr bool is_large = true;
  template <class T>
  struct Sum {
    T conduction, solid_share;
    Vec3<T> colour, into_solid, outward, filling;
  };
  struct Receiver : Matter<Real> {
    Real narrowing;
  };

  PerPhase<HeatPartner<Real>> partners;
  AnyKernel<Real> kernel;
  Real usual_radius;
  bool beam_goes_by_density;  ///< as in 4C, where the cover's share of the surface is lost
  const Quad<Real>* matter;
  Quad<Real>* surface;
  Ramp<Real> wetting_ramp;
  Wetting wetting;
  VectorView colour_gradient, interface_normal;  ///< empty unless the phase has an interface
  HeatBalance heat;
  double length_unit, density_unit;
  Front<Real> front;
  bool finds_surface, has_free_interface;
  const Quad<double>* of_mesh_walls;  ///< may be null
  std::uint8_t* is_outer;             ///< null without a traced beam

  SLUICE_INLINE Receiver receiver(int i, Real /*w*/) const {
    const Matter<Real> own(load_constant(matter + i));
    return {own, usual_radius / own.radius};
  }

  template <class T>
  SLUICE_INLINE void add(Sum<T>& sum, const Receiver& own, const HeatPartner<Real>& partner, Pair<T> pair) const {
    const Matter<T> other(pair.load(matter));
    pair.is_neighbour = both(pair.is_neighbour, pair.distance_squared < square(at_most(other.radius, own.radius)));
    const T gradient = pair.masked(kernel.slope(pair.distance, own.narrowing) * pair.inverse_distance);
    if (partner.shares_front) {
      sum.conduction +=
          2 * other.volume * (front.potential(own.temperature) - front.potential(other.temperature)) * gradient;
    } else {
      sum.conduction += partner.conductance * other.volume * (own.temperature - other.temperature) * gradient;
    }
    if (finds_surface) sum.filling += (other.volume * gradient) * pair.offset;
    if (!partner.is_other_fluid && !partner.is_wetted && !partner.lets_beam_pass) return;
    const T weight = colour_weight(own.volume, own.density, other.volume, other.density);
    const Vec3<T> towards = (weight * gradient) * pair.offset;
    if (partner.is_other_fluid) sum.colour += towards;
    if (partner.lets_beam_pass)
      sum.outward += beam_goes_by_density ? towards : (1 + other.density * (1 / own.density)) * towards;
    if (!partner.is_wetted) return;
    const T cold = wetting_ramp(other.temperature);
    sum.into_solid += cold * towards;
    sum.solid_share += pair.masked(cold * weight * kernel.value(pair.distance, own.narrowing));
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    const Matter<Real> own(matter[i]);
    const double per_length = 1 / length_unit, threshold = negligible * length_unit * own.radius;
    const Quad<double> walls = of_mesh_walls != nullptr ? of_mesh_walls[i] : Quad<double>{};
    const Vec3d bare =
        finds_surface ? per_length * free_surface_of(total(sum.filling) + walls.xyz(), own.radius) : Vec3d{};
    const Vec3d outward = per_length * total(sum.outward);
    if (is_outer != nullptr) is_outer[i] = norm(outward + bare) * length_unit * own.radius > 0.1 ? 1 : 0;
    double area = 0;
    if (colour_gradient.data() != nullptr) {
      const Vec3d colour = has_free_interface ? bare : per_length * total(sum.colour);
      const bool is_at_interface = norm(colour) > threshold;
      Vec3d normal;
      if (is_at_interface) {
        normal = unit_vector(colour);
        const Vec3d into_solid = unit_or_zero(per_length * (total(sum.into_solid) + walls.xyz()), threshold);
        if (dot(into_solid, into_solid) > 0)
          normal = wetting.corrected(normal, into_solid, total(sum.solid_share) + walls.w, threshold);
        if (dot(normal, normal) > 0) area = norm(colour);
      }
      store(colour_gradient, i, is_at_interface ? colour : Vec3d{});
      store(interface_normal, i, normal);
      surface[i] = make_record<Real>(normal, 0);
    }
    if (heat.temperature.data() == nullptr) return;
    surface[i].w =
        static_cast<Real>(heat.advance(i, density_unit * own.density, per_length * per_length * total(sum.conduction),
                                       outward + bare, area, heat.time_step > 0 ? norm(bare) : 0));
  }
};

template <class Real>
PerPhase<HeatPartner<Real>> heat_partners(const Parameters& parameters, Phase phase) {
  const ThermalSettings& settings = parameters.settings().thermal;
  const Material& own = parameters.material(phase);
  const bool has_interface = settings.has_interface && is_bulk(phase);
  const bool is_irradiated = settings.source == HeatSource::Surface && own.absorptivity > 0;
  PerPhase<HeatPartner<Real>> partners;
  for (const Phase other : parameters.phases()) {
    HeatPartner<Real>& partner = partners[other];
    const double conductance =
        settings.has_temperature ? 2 * harmonic_mean(own.conductivity, parameters.material(other).conductivity) : 0;
    partner = {0, static_cast<Real>(conductance), has_interface && is_bulk(other) && other != phase,
               has_interface && !is_mobile(other),
               is_irradiated && parameters.is_heated(other) && parameters.material(other).absorptivity == 0};
    partner.shares_front = share_front(parameters.settings(), phase, other);
    if (conductance > 0 || partner.is_other_fluid || partner.is_wetted || partner.lets_beam_pass ||
        parameters.finds_surface())
      partner.cutoff = static_cast<Real>(parameters.scaled_cutoff(phase, other));
  }
  return partners;
}

}  // namespace detail

template <class Real>
void ThermalSweeps<Real>::record_matter() const {
  for (DualArray<Quad<Real>>* array : {&records.matter, &records.surface})
    array->resize_for_overwrite(records.neighbourhood.list.record_count());
  if (parameters.traces_beam()) {
    records.is_outer.resize_for_overwrite(particles.size());
    records.is_outer.overwrite(MemorySpace::Device);
  }
  const auto matter = overwrite(records.matter);
  const auto surface = overwrite(records.surface);
  const auto velocity = read<State::velocity>(particles);
  const double per_length = 1 / parameters.length_unit(), per_density = 1 / parameters.density_unit();
  const double per_volume = std::pow(per_length, parameters.settings().dimension);
  for (const Phase phase : parameters.phases()) {
    const QuantityReader temperature(particles, phase, {State::temperature}), mass(particles, phase, {State::mass}),
        radius(particles, phase, {State::radius});
    QuantityReader density(particles, phase, {State::density});
    density.constant = parameters.material(phase).density;
    const bool is_solid = !is_mobile(phase);
    for_each(
        "sph::records::matter", particles.range_of(phase), KOKKOS_LAMBDA(int i) {
          matter(i) =
              make_record<Real>(Vec3d{temperature(i), per_volume * mass(i) / density(i), per_density * density(i)},
                                per_length * radius(i));
          surface(i) = make_record<Real>(is_solid ? load(velocity, i) : Vec3d{}, temperature(i));
        });
  }
}

template <class Real>
void ThermalSweeps<Real>::sum_heat_and_colour(Phase phase, const ForceStage& stage, const Function* source,
                                              const DualArray<Quad<double>>* of_mesh_walls,
                                              Housekeeping& housekeeping) const {
  const ThermalSettings& settings = parameters.settings().thermal;
  const Material& material = parameters.material(phase);
  const bool has_interface = particles.carries(phase, State::colour_gradient);
  const detail::HeatBalance heat{.temperature = write_if<State::temperature>(settings.has_temperature, particles),
                                 .position = read<State::position>(particles),
                                 .source = source != nullptr && material.absorptivity > 0
                                               ? source->at(stage.time, MemorySpace::Device)
                                               : FunctionAtTime{},
                                 .is_surface_source = settings.source == HeatSource::Surface,
                                 .evaporates = settings.vapour.cools && phase == Phase::phase1,
                                 .beam = unit_or_zero(settings.beam, 0),
                                 .vapour = {parameters.vapour()},
                                 .loss = {settings.surroundings},
                                 .heat_capacity = material.heat_capacity,
                                 .absorptivity = material.absorptivity,
                                 .time_step = stage.time_step,
                                 .alarm = Alarm(housekeeping)};
  const PhaseChangeSettings& change = parameters.settings().phase_change;
  const KernelShape shape = parameters.scaled_kernel(phase);
  sum_over_neighbours(
      "sph::thermal::heat", records.neighbourhood, phase,
      detail::HeatSweep<Real>{
          .partners = detail::heat_partners<Real>(parameters, phase),
          .kernel = AnyKernel<Real>(shape),
          .usual_radius = static_cast<Real>(shape.radius),
          .beam_goes_by_density = parameters.follows_4c(Switch::surface_source_by_density),
          .matter = records.matter.read(MemorySpace::Device),
          .surface = records.surface.write(MemorySpace::Device),
          .wetting_ramp =
              Ramp<Real>::down(settings.ramps.melting_point - settings.ramps.wetting, settings.ramps.wetting),
          .wetting = Wetting(settings, phase == Phase::phase1),
          .colour_gradient = write_if<State::colour_gradient>(has_interface, particles),
          .interface_normal = write_if<State::interface_normal>(has_interface, particles),
          .heat = heat,
          .length_unit = parameters.length_unit(),
          .density_unit = parameters.density_unit(),
          .front = {static_cast<Real>(change.threshold),
                    static_cast<Real>(parameters.material(change.below).conductivity),
                    static_cast<Real>(parameters.material(change.above).conductivity)},
          .finds_surface = parameters.finds_surface(),
          .has_free_interface = parameters.has_free_interface(),
          .of_mesh_walls = of_mesh_walls != nullptr ? of_mesh_walls->read(MemorySpace::Device) : nullptr,
          .is_outer = parameters.traces_beam() ? records.is_outer.write(MemorySpace::Device) : nullptr});
}

template void ThermalSweeps<float>::record_matter() const;
template void ThermalSweeps<double>::record_matter() const;
template void ThermalSweeps<float>::sum_heat_and_colour(Phase, const ForceStage&, const Function*,
                                                        const DualArray<Quad<double>>*, Housekeeping&) const;
template void ThermalSweeps<double>::sum_heat_and_colour(Phase, const ForceStage&, const Function*,
                                                         const DualArray<Quad<double>>*, Housekeeping&) const;

}  // namespace sluice::sph
