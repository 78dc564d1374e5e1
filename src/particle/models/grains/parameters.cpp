#include "particle/models/grains/parameters.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "particle/input/extents.hpp"
#include "particle/models/grains/checks.hpp"
#include "particle/models/grains/restitution.hpp"

namespace sluice::dem {
namespace {

using std::numbers::pi;

const Settings& settings_of(const Input& input) {
  if (!input.dem) input.dynamic.origin.fail("INTERACTION", "DEM needs the section PARTICLE DYNAMIC/DEM");
  return *input.dem;
}

Material material_of(const Input& input, Phase phase) {
  const MaterialEntry& entry = input.material(phase);
  if (const auto* grain = entry.as<Material>()) return *grain;
  input.dynamic.origin.fail(
      "PHASE_TO_MATERIAL_ID",
      text("'", name_of(phase), "' needs a MAT_ParticleDEM, which material ", entry.number, " is not"));
}

SizeClass equal_grains(double radius, double count) { return {radius, radius, radius, count}; }

/// Of a shape that is not a set of points.
double rough_count(const Input& input, const ShapeSettings& shape, double radius, const Material& material) {
  const Vec3d size = bounds_of(shape, input.shapes).size();
  const double spacing = shape.spacing.value_or(2 * radius);
  double on_lattice = 1, inserted = 0;
  for (int axis = 0; axis < 3; ++axis) on_lattice *= std::max(size[axis] / spacing, 1.0);
  if (!shape.is_scattered()) return on_lattice;
  if (const std::optional<SourceSettings>& source = shape.source) {
    constexpr double most = 1e8;
    const double duration = std::max(source->end.value_or(input.dynamic.duration()) - source->start, 0.0);
    inserted = std::min(
        std::min(source->mass_rate * duration, source->mass.value_or(HUGE_VAL)) / material.mass_of(radius), most);
  }
  return inserted + shape.count.value_or(0) + shape.solid_fraction.value_or(0) * on_lattice * 6 / pi;
}

/// The longest stable step for x'' + damping x' + stiffness x = 0, if the velocity is half a step old.
double stable_step_of_mode(double stiffness, double damping) {
  return 4 / (std::sqrt(damping * damping + 4 * stiffness) + damping);
}

}  // namespace

Parameters::Parameters(const Input& input, std::uint32_t seed, const std::optional<Extent>& extent)
    : input_(input),
      settings_(settings_of(input)),
      numerics_(input.numerics),
      seed_(seed),
      moves_bodies_(input.dynamic.moves_bodies),
      phases_(input.dynamic.phases()),
      conducts_(input.place_of_heat().has_value()) {
  Mistakes mistakes;
  if (input.dynamic.integrator == IntegratorType::SingleSweepVerlet && !input.has_other_sets)
    mistakes.add(
        {input.dynamic.origin.of("DYNAMICTYPE"), "SingleSweepVerlet is for SPH; DEM has one sweep in any case"});
  for (const Phase phase : phases_) mistakes.attempt([&] { materials_[phase] = material_of(input, phase); });
  mistakes.throw_if_any();
  if (!settings_.is_mindlin()) refuse_keys_of_mindlin(input);
  check(settings_, numerics_);  // after the materials, from which some defaults follow
  for (const Phase phase : phases_) highest_density_ = std::max(highest_density_, materials_[phase].density);
  for (const ShapeSettings& shape : input.shapes)
    mistakes.attempt([&] { highest_density_ = std::max(highest_density_, material(shape).density); });
  mistakes.throw_if_any();
  for (const Phase phase : phases_) {
    is_held_[phase] = is_calibrated() && (!is_driven(phase) || input.conditions.prescribes(phase));
  }
  if (!settings_.is_mindlin()) make_laws();

  make_clumps();
  mistakes.attempt([&] { line_radii_ = radii_of_lines(input, materials_, seed); });
  for (std::size_t k = 0; k < line_radii_.size(); ++k) {
    if (line_radii_[k] > 0)
      include(materials_[input.lines.particles[k].phase], equal_grains(line_radii_[k], 1), clump_templates_[0]);
  }
  for (const ShapeSettings& shape : input.shapes) mistakes.attempt([&] { include(shape); });
  mistakes.throw_if_any();
  if (extent_.largest_radius == 0)
    include(materials_[phases_.front()], equal_grains(settings_.largest_radius, 1), clump_templates_[0]);
  extent_.usual_radius = usual_radius_of(std::exchange(size_classes_, {}));
  extent_ = extent.value_or(extent_);
  settings_.is_mindlin() ? bound_pairs() : check_adhesion_curve();
}

const Material& Parameters::material(const ShapeSettings& shape) const {
  if (!input_.has_own_material(shape)) return materials_[shape.phase];
  const auto* own = input_.material(shape).as<Material>();
  if (own == nullptr)
    shape.origin.fail("MAT", text("'", name_of(shape.phase), "' is of grains, and needs a MAT_ParticleDEM"));
  return *own;
}

bool Parameters::takes_radii_from_file(const ShapeSettings& shape) const {
  return !shape.radii.empty() &&
         (settings_.radius_source == RadiusSource::Input || !settings_.origin.has("INITIAL_RADIUS"));
}

void Parameters::make_clumps() {
  Mistakes mistakes;
  for (const ShapeSettings& shape : input_.shapes) {
    if (shape.clump.empty()) continue;
    mistakes.attempt([&] { find_clump(input_, shape); });
    is_clumped_[shape.phase] = true;
  }
  mistakes.throw_if_any();
  for (const ClumpSettings& clump : input_.clumps) {
    const auto names_it = [&](const ShapeSettings& shape) { return same_word(shape.clump, clump.name); };
    if (std::ranges::none_of(input_.shapes, names_it))
      clump.origin.warn("NAME", "has no effect, since no shape has this CLUMP");
    clump_templates_.emplace_back(clump);
  }
}

int Parameters::clump_kind_of(const ShapeSettings& shape) const {
  const auto is_named = [&](const ClumpSettings& clump) { return same_word(shape.clump, clump.name); };
  return shape.clump.empty()
             ? 0
             : 1 + static_cast<int>(std::ranges::find_if(input_.clumps, is_named) - input_.clumps.begin());
}

const ClumpShape* Parameters::clump_of(const ShapeSettings& shape) const {
  return shape.clump.empty() ? nullptr : &clump_templates_[clump_kind_of(shape)].shape;
}

/// Every sphere of a clump can have contacts, and must bear them with its share of the mass.
void Parameters::include(const Material& material, const SizeClass& grains, const ClumpTemplate& clump) {
  const auto spheres = static_cast<double>(clump.shares.size());
  extent_.largest_radius = std::max(extent_.largest_radius, clump.largest_sphere() * grains.largest);
  extent_.smallest_mass = std::min({extent_.smallest_mass, material.mass_of(clump.smallest_sphere() * grains.smallest),
                                    material.mass_of(grains.smallest) / spheres});
  for (const Sphere& sphere : clump.shape.spheres) {
    size_classes_.push_back({sphere.radius * grains.smallest, sphere.radius * grains.typical,
                             sphere.radius * grains.largest, grains.count});
  }
  if (spheres > 1)
    outer_radius_of_clumps_ = std::max(outer_radius_of_clumps_, clump.shape.outer_radius() * grains.largest);
  // A flat clump of n spheres on the floor has sqrt(n) times the damping of one, and the step allows for sqrt(32).
  crowding_ = std::max(crowding_, std::sqrt(spheres / 32));
}

void Parameters::include(const ShapeSettings& shape) {
  if (std::ranges::count(phases_, shape.phase) == 0) return;
  const ClumpTemplate& clump = clump_templates_[clump_kind_of(shape)];
  const double copies = static_cast<double>(shape.copies.x) * shape.copies.y * shape.copies.z;
  if (takes_radii_from_file(shape)) {
    for (std::size_t k = 0; k < shape.radii.size(); ++k) {
      const double radius = shape.radii[k];
      if (radius <= 0 || radius < settings_.smallest_radius || radius > settings_.largest_radius)
        check_radius(settings_, radius, text("point ", k + 1, " of '", shape.file.string(), "'"),
                     shape.origin.of("FILE"));
      include(material(shape), equal_grains(radius, copies), clump);
    }
    return;
  }
  if (!shape.radii.empty())
    shape.origin.warn("FILE", "its radii have no effect, since INITIAL_RADIUS names another source");
  const RadiusLaw law = radius_law(shape);
  if (law.source == RadiusSource::Input) {
    throw InputError(shape.origin.section,
                     "its particles have no radius: RadiusFromParticleInput takes RAD from PARTICLES, "
                     "and the column 'radius' from POINTS");
  }
  if (law.source == RadiusSource::Material)
    check_radius(settings_, law.typical, shape.label(), material(shape).origin.of("INITRADIUS"));
  if (law.smallest == 0) settings_.origin.fail("MIN_RADIUS", "random radii in PARTICLE GEOMETRY need a value above 0");
  const double typical =
      law.is_normal() ? std::clamp(law.typical, law.smallest, law.largest) : (law.smallest + law.largest) / 2;
  const double count = shape.kind == ShapeKind::Points ? copies * static_cast<double>(shape.points.size())
                                                       : rough_count(input_, shape, typical, material(shape));
  include(material(shape), {law.smallest, typical, law.largest, count}, clump);
}

RadiusLaw Parameters::radius_law(Phase phase, const Material& material) const {
  return dem::radius_law(settings_, material, is_mobile(phase) ? settings_.radius_source : RadiusSource::Material);
}

/// With it, two of the largest grains that meet at the fastest speed overlap by about the given share of their radius.
double Parameters::automatic_stiffness(bool is_linear) const {
  const double energy = pi * highest_density_ * settings_.fastest_impact * settings_.fastest_impact;
  const double share = settings_.relative_overlap, radius = settings_.largest_radius;
  return is_linear ? 2.0 / 3 * energy * radius / (share * share)
                   : 10.0 / 3 * energy * std::sqrt(radius) / std::pow(2 * share, 2.5);
}

void Parameters::make_laws() {
  const Settings& s = settings_;
  const double k = s.stiffness > 0 ? s.stiffness : automatic_stiffness(s.is_linear()), nu = s.poisson_ratio;
  const double decrement = s.restitution > 0 ? std::log(s.restitution) : 0;
  const double eta =
      s.restitution > 0 ? 2 * std::abs(decrement) * std::sqrt(k / (decrement * decrement + pi * pi)) : 2 * std::sqrt(k);
  const double normal_eta =
      s.cuts_off_tension && is_calibrated() ? 2 * damping_ratio_without_tension(s.restitution) * std::sqrt(k) : eta;
  const auto only_for = [&](NormalLaw law, double value) { return s.normal_law == law ? value : 0; };
  contact_law_ = {.is_linear = s.is_linear(),
                  .stiffness = k,
                  .damping = only_for(NormalLaw::DampedLinear, normal_eta) +
                             // Tsuji's law is the linear one in overlap^1.25 and a stretched time.
                             (s.damping < 0 ? only_for(NormalLaw::Tsuji, std::sqrt(1.25) * normal_eta) : 0),
                  .per_ramp = s.damping_ramp > 0 ? 1 / s.damping_ramp : 0,
                  .mass_damping = only_for(NormalLaw::LeeHerrmann, s.damping),
                  .root_damping = only_for(NormalLaw::KuwabaraKono, s.damping),
                  .fourth_root_damping = only_for(NormalLaw::Tsuji, std::max(s.damping, 0.0)),
                  .largest_pull = s.cuts_off_tension ? 0 : HUGE_VAL,
                  .spring_stiffness = k * (1 - nu) / (1 - nu / 2),  // Mindlin (1949)
                  .spring_damping = eta,
                  .resets_spring = follows_4c(Switch::sliding_spring),
                  .rolling_law = s.rolling_law};
  if (s.rolling_law == RollingLaw::Viscous) {
    // Brilliantov & Poeschel (1998) take the dissipation from the restitution, 1 - e = C A k^(2/5) v^(1/5) to first
    // order. The integral over Hertz's impact gives C = Gamma(3/5) sqrt(pi) / (2^(1/5) 5^(2/5) Gamma(21/10)). 4C's
    // digits stay.
    constexpr double loss_in_impact = 1.15344;
    contact_law_.viscous_rolling =
        (1 - s.restitution) /
        (loss_in_impact * std::pow(s.young_modulus / (1 - nu * nu), 0.4) * std::pow(s.fastest_impact, 0.2));
  }
  if (!s.adheres()) return;
  const double modulus = s.saturates_by_force ? 1 : s.young_modulus / (2 * (1 - nu * nu));
  adhesion_law_ = {.tail = s.adhesion,
                   .is_shifted = s.shifts_tail,
                   .range = s.adhesion_distance,
                   .first_contact_share = s.first_contact_share,
                   .hamaker_constant = s.hamaker_constant,
                   .saturating_gap = s.saturates_by_force ? s.saturating_force / k : 0,
                   .saturating_gap_per_area =
                       s.saturates_by_force ? 0 : std::pow(pi * s.saturating_pressure, 3) / (6 * modulus * modulus * k),
                   .energy_deviation = s.draws_surface_energy ? s.energy_deviation : 0};
}

/// Sets the one law whose steps and guards suit all pairs: that of the largest constants, for the smallest grain on a
/// wall.
void Parameters::bound_pairs() {
  const MaterialPair<double>& most = pairs_.emplace(input_).largest();
  settings_.has_friction = true;
  if (most.rolling_friction + most.twisting_friction > 0) settings_.rolling_law = RollingLaw::Coulomb;
  const double k = 4.0 / 3 * most.young * std::sqrt(smallest_radius());
  contact_law_ = {.is_linear = false,
                  .stiffness = k,
                  .damping = most.normal_damping * std::pow(smallest_radius(), 0.25),
                  .largest_pull = settings_.cuts_off_tension ? 0 : HUGE_VAL};
  contact_law_.spring_stiffness = 6 * most.shear / most.young * typical_stiffness();
  contact_law_.spring_damping = most.sliding_damping * std::sqrt(contact_law_.spring_stiffness / (8 * most.shear));
}

double Parameters::widest_gap() const {
  return pairs_ ? -overlap_at_rupture(extent_.largest_radius, pairs_->largest().cohesion) : adhesion_law_.range;
}

/// Force over overlap for the smallest grain, as far as the fastest impact or cohesion press it in. Without a speed
/// that is a twentieth of its radius.
double Parameters::stiffness_of_pairs() const {
  const double k = contact_law_.stiffness, radius = smallest_radius(), speed = settings_.fastest_impact;
  const double of_impact = speed > 0 ? std::pow(5 * extent_.smallest_mass * speed * speed / (8 * k), 0.4) : radius / 20;
  const double of_cohesion = std::pow(1.5 * pairs_->largest().cohesion * radius, 4.0 / 3) / radius;
  return k * std::sqrt(std::max({std::min(of_impact, radius / 2), of_cohesion, radius / 200}));
}

/// Other radii and energies show only when they meet.
void Parameters::check_adhesion_curve() const {
  Bond bond{settings_.surface_energy, 0, 0, 0};
  if (!settings_.adheres() || !std::isnan(adhesion_law_.force(bond, 0, extent_.largest_radius / 2, 0, RandomKey(0))))
    return;
  settings_.origin.warn(
      "ADHESIONLAW",
      "for the largest grains the ramp of the adhesion does not meet its tail, and the run will end if two come close");
}

ContactLaw Parameters::contact_law(double time_step) const {
  ContactLaw law = contact_law_;
  if (time_step == 0 || !is_calibrated()) return law;
  law.compensated_step = time_step;
  law.per_step = 1 / time_step;
  return law;
}

double Parameters::smallest_radius() const {
  return std::cbrt(extent_.smallest_mass / (4.0 / 3 * pi * highest_density_));
}

Friction Parameters::friction() const {
  return {settings_.has_friction ? settings_.friction : 0,
          settings_.rolling_law != RollingLaw::None ? settings_.rolling_friction : 0};
}

/// Of a non-linear law, the linear one with the same overlap in the fastest impact.
double Parameters::typical_stiffness() const {
  const Settings& s = settings_;
  const double k = contact_law_.stiffness;
  if (s.is_linear()) return k;
  if (pairs_) return stiffness_of_pairs();
  if (s.relative_overlap > 0) return automatic_stiffness(true);
  // Without a speed, all that is known is that no overlap exceeds a radius.
  if (s.fastest_impact <= 0 && guards_passage()) return k * std::sqrt(s.largest_radius);
  // Two grains of the mass m overlap by (5 m v^2 / (8 k))^0.4, and under a linear law by v (m / (2 k'))^0.5. The two
  // are equal for k' = (m v^2 k^4 (8/5)^4 / 2^5)^0.2. With m = 4/3 pi rho r^3 the number is (4/3) (8/5)^4 / 2^5, or
  // 512/1875. 4C takes four times that, which gives a k' that is 32 % higher and so a shorter step.
  constexpr double of_equal_overlaps = 4 * 512.0 / 1875;
  const double energy =
      of_equal_overlaps * pi * highest_density_ * s.fastest_impact * s.fastest_impact * std::pow(s.largest_radius, 3);
  return std::pow(energy, 0.2) * std::pow(k, 0.8);
}

/// At the overlap of the fastest impact.
double Parameters::normal_dashpot(double reduced_mass) const {
  const ContactLaw& law = contact_law_;
  const double root_of_overlap = typical_stiffness() / law.stiffness;
  return (law.damping * std::sqrt(reduced_mass) + law.fourth_root_damping) * std::sqrt(root_of_overlap) +
         law.root_damping * root_of_overlap + law.mass_damping * reduced_mass;
}

double Parameters::critical_step() const {
  const Settings& s = settings_;
  const double m = extent_.smallest_mass, k = typical_stiffness(), time = std::sqrt(m / k);
  const double undamped = 0.75 * (s.has_friction ? 0.22 : 0.34) * time;  // after O'Sullivan & Bray (2004)
  if (!is_calibrated()) return undamped;

  // This number of steps in a contact keeps the error of the restitution within 0.02. A contact that can pull ends with
  // a jump of its force.
  const double normal = normal_dashpot(m / 2);
  const double steps_of_contact = normal > 0 && !s.cuts_off_tension ? 32 : s.is_linear() ? 11 : 14;
  const double accurate = pi * time / std::sqrt(2) / steps_of_contact;

  // The fastest modes of a close packing. Its 12 contacts give a translation 8 times the stiffness and damping of one.
  // They give a spin 40 times those of friction, or 10 times those of rolling, since the inertia is 0.4 m r^2.
  const double spring = contact_law_.spring_stiffness / m, dashpot = contact_law_.spring_damping * std::sqrt(m / 2) / m;
  const double sliding = s.has_friction ? 8 : 0, turning = s.has_friction                         ? 40
                                                           : s.rolling_law == RollingLaw::Coulomb ? 10
                                                                                                  : 0;
  const double of_translation =
      stable_step_of_mode(8 * k / m + sliding * spring, crowding_ * (8 * normal / m + sliding * dashpot));
  const double of_spin = turning > 0 ? stable_step_of_mode(turning * spring, turning * dashpot) : HUGE_VAL;
  const double of_wave = pairs_ ? 0.2 * smallest_radius() * pairs_->rayleigh_time() : HUGE_VAL;
  return std::min({undamped, accurate, of_wave, 0.9 * of_translation, 0.95 * of_spin});
}

double Parameters::critical_step_of_node(double mass, double area) const {
  const double radius = smallest_radius(), count = std::max(area / (2 * std::sqrt(3) * radius * radius), 1.0);
  const double heaviest = Material{.density = highest_density_, .origin = {}}.mass_of(extent_.largest_radius);
  const double per_mass = count / mass + 1 / extent_.smallest_mass;
  const double dashpot = std::max(normal_dashpot(heaviest),
                                  settings_.has_friction ? contact_law_.spring_damping * std::sqrt(heaviest) : 0);
  // Nearer to the stable step, contacts that open and close within it create energy.
  constexpr double share = 0.4;
  return share * stable_step_of_mode(typical_stiffness() * per_mass, dashpot * per_mass);
}

/// Twelve contacts with circles of a third of the radius, each on a far better conductor.
double Parameters::step_of_conduction() const {
  double step = HUGE_VAL;
  for (const Phase phase : phases_) {
    const Material& own = materials_[phase];
    if (conducts_ && is_mobile(phase))
      step = std::min(step,
                      own.mass_of(smallest_radius()) * own.heat_capacity / (16 * own.conductivity * smallest_radius()));
  }
  return step;
}

Partnerships Parameters::partnerships() const {
  Partnerships result;
  for (const Phase receiver : phases_) {
    for (const Phase partner : phases_) result[receiver][partner] = is_driven(receiver) || is_driven(partner);
  }
  return result;
}

void Parameters::add_states(ParticleContainer& particles) const {
  for (const Phase phase : phases_) {
    particles.add_states(phase, {State::radius, State::mass, State::force});
    if (pairs_ && !pairs_->places_of_parts().empty()) particles.add_states(phase, {State::part});
    if (settings_.rotates())
      particles.add_states(phase, {State::angular_velocity, State::angular_acceleration, State::moment});
    // A step that is repeated then builds its lists anew, and with them the table of clumps.
    if (settings_.has_history() || has_clumps())
      particles.add_states(phase, {State::first_contact_record, State::contact_record_count});
    const States& own = states();
    if (conducts_) particles.add_states(phase, {State::temperature, own.heat_flow, own.wall_heating});
    if (!is_clumped_[phase]) continue;
    particles.add_states(phase, {State::angular_velocity, own.clump, own.clump_kind, own.clump_mass, own.clump_radius,
                                 own.clump_centre, own.clump_velocity, own.clump_acceleration, own.clump_momentum,
                                 own.clump_torque, own.clump_orientation, own.clump_orientation_w});
  }
}

}  // namespace sluice::dem
