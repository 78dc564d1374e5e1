#include "particle/models/grains/settings.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice::dem {
namespace {

void declare_radii(input::Keys& keys, Settings& settings) {
  keys.choice("INITIAL_RADIUS", settings.radius_source,
              {{"RadiusFromParticleMaterial", RadiusSource::Material},
               {"RadiusFromParticleInput", RadiusSource::Input},
               {"NormalRadiusDistribution", RadiusSource::Normal},
               {"LogNormalRadiusDistribution", RadiusSource::LogNormal},
               {"UniformRadiusDistribution", RadiusSource::Uniform}},
              "Where the radii come from. If particles bring their own, those are the default.");
  keys.add("MIN_RADIUS", settings.smallest_radius, "The smallest radius allowed.").at_least(0);
  keys.add("MAX_RADIUS", settings.largest_radius,
           "The largest radius allowed. Default: the largest that the input gives.")
      .above(0)
      .default_value.clear();
  keys.add("RADIUSDISTRIBUTION_SIGMA", settings.radius_deviation,
           "Standard deviation of the radius, or of its logarithm.");
}

void declare_contact(input::Keys& keys, Settings& settings) {
  keys.choice("NORMALCONTACTLAW", settings.normal_law,
              {{"NormalLinearSpring", NormalLaw::Linear},
               {"NormalLinearSpringDamp", NormalLaw::DampedLinear},
               {"NormalHertz", NormalLaw::Hertz},
               {"NormalLeeHerrmann", NormalLaw::LeeHerrmann},
               {"NormalKuwabaraKono", NormalLaw::KuwabaraKono},
               {"NormalTsuji", NormalLaw::Tsuji},
               {"HertzMindlin", NormalLaw::HertzMindlin}},
              "The normal force. The default is [`HertzMindlin`](hertz-mindlin.md) with a modulus, or else "
              "`NormalLinearSpringDamp` with a `COEFF_RESTITUTION`.");
  keys.add("NORMAL_STIFF", settings.stiffness, "The normal stiffness.");
  keys.add("REL_PENETRATION", settings.relative_overlap,
           "In its place, the overlap at `MAX_VELOCITY`, in largest radii. Without either key: 0.1.");
  keys.add("MAX_VELOCITY", settings.fastest_impact,
           "The fastest impact expected. Default: from the initial velocities and the height of a fall.");
  keys.add("COEFF_RESTITUTION", settings.restitution,
           "The speed of a rebound over that of the impact. It sets the dashpots.")
      .at_most(1);
  keys.add("DAMP_REG_FAC", settings.damping_ramp, "The overlap, in radii, over which the linear damping sets in.");
  keys.add("NORMAL_DAMP", settings.damping,
           "Damping of the non-linear laws. `NormalTsuji` can take a restitution instead.");
  keys.add("TENSION_CUTOFF", settings.cuts_off_tension, "Keeps the damping from pulling.");
  keys.choice("TANGENTIALCONTACTLAW", settings.has_friction,
              {{"NoTangentialContact", false}, {"TangentialLinSpringDamp", true}},
              "Sliding friction, which a coefficient of grains or walls switches on. It is for the linear laws; "
              "`HertzMindlin` has its own.");
  keys.add("FRICT_COEFF_TANG", settings.friction, "Its coefficient between grains.");
  keys.choice("ROLLINGCONTACTLAW", settings.rolling_law,
              {{"NoRollingContact", RollingLaw::None},
               {"RollingViscous", RollingLaw::Viscous},
               {"RollingCoulomb", RollingLaw::Coulomb}},
              "Rolling resistance. A coefficient of grains or walls switches `RollingCoulomb` on.");
  keys.add("FRICT_COEFF_ROLL", settings.rolling_friction, "Its coefficient between grains.");
  keys.add("POISSON_RATIO", settings.poisson_ratio, "For friction, rolling, and adhesion by pressure. Default: 0.3.")
      .default_value.clear();
  keys.add("YOUNG_MODULUS", settings.young_modulus, "For `HertzMindlin`, `RollingViscous`, and adhesion by pressure.");
  keys.add("FRICT_COEFF_TWIST", settings.twisting_friction, "For `HertzMindlin`: the resistance to twisting.")
      .at_least(0);
  keys.list("PAIRS", settings.pairs, "For `HertzMindlin`: the coefficients of single pairs of materials.");
}

void declare_adhesion(input::Keys& keys, Settings& settings) {
  keys.choice("ADHESIONLAW", settings.adhesion,
              {{"NoAdhesion", AdhesionTail::None},
               {"AdhesionVdWDMT", AdhesionTail::VanDerWaals},
               {"AdhesionRegDMT", AdhesionTail::Linear}},
              "Attraction, with a van der Waals tail or a linear one. A surface energy switches it on.");
  keys.add("ADHESION_DISTANCE", settings.adhesion_distance,
           "The largest gap that attracts. Default: where a van der Waals tail has fallen to 1 %, or else 1 % of "
           "`MAX_RADIUS`.");
  keys.add("ADHESION_SURFACE_ENERGY", settings.surface_energy, "Between grains.");
  keys.add("ADHESION_SURFACE_ENERGY_FACTOR", settings.first_contact_share,
           "The share of the full force on first contact.")
      .at_least(0)
      .at_most(1);
  keys.add("ADHESION_HAMAKER", settings.hamaker_constant, "The Hamaker constant.");
  keys.add("ADHESION_VDW_CURVE_SHIFT", settings.shifts_tail, "Lets the tail begin at a gap of zero.");
  keys.add("ADHESION_USE_MAX_CONTACT_FORCE", settings.saturates_by_force, "Which of the next two keys counts.");
  keys.add("ADHESION_MAX_CONTACT_FORCE", settings.saturating_force, "The load, negative, that brings the full force.")
      .at_most(0);
  keys.add("ADHESION_MAX_CONTACT_PRESSURE", settings.saturating_pressure, "The same as a pressure.").at_most(0);
  keys.choice("ADHESION_SURFACE_ENERGY_DISTRIBUTION", settings.draws_surface_energy,
              {{"Constant", false},
               {"Normal", true},
               {"ConstantSurfaceEnergy", false},
               {"NormalSurfaceEnergyDistribution", true}},
              "Whether each pair draws its surface energy. The long names are older ones.")
      .refusing("LogNormalSurfaceEnergyDistribution", "log-normal surface energies");
  keys.add("ADHESION_SURFACE_ENERGY_DISTRIBUTION_STDDEV", settings.energy_deviation, "Its standard deviation.");
  keys.add("ADHESION_SURFACE_ENERGY_DISTRIBUTION_VAR", settings.energy_deviation, "The older name of that key.");
  keys.add("ADHESION_SURFACE_ENERGY_DISTRIBUTION_CUTOFF_FACTOR", settings.energy_cutoff, "As in 4C, it has no effect.");
}

void declare_coefficients(input::Keys& keys, ContactProperties& contact) {
  keys.add("COEFF_RESTITUTION", contact.restitution, "The speed of a rebound over that of the impact.")
      .at_least(0)
      .at_most(1);
  keys.add("FRICT_COEFF_TANG", contact.friction, "The coefficient of sliding friction.").at_least(0);
  keys.add("FRICT_COEFF_ROLL", contact.rolling_friction, "That of rolling.").at_least(0);
  keys.add("FRICT_COEFF_TWIST", contact.twisting_friction, "That of twisting.").at_least(0);
  keys.add("ADHESION_SURFACE_ENERGY", contact.surface_energy, "That of each surface, for cohesion.").at_least(0);
}

void check_mindlin(const Settings& settings) {
  Mistakes mistakes;
  for (const char* key :
       {"NORMAL_STIFF", "REL_PENETRATION", "DAMP_REG_FAC", "NORMAL_DAMP", "TANGENTIALCONTACTLAW", "ROLLINGCONTACTLAW",
        "ADHESIONLAW", "ADHESION_DISTANCE", "ADHESION_SURFACE_ENERGY_FACTOR", "ADHESION_HAMAKER",
        "ADHESION_VDW_CURVE_SHIFT", "ADHESION_USE_MAX_CONTACT_FORCE", "ADHESION_MAX_CONTACT_FORCE",
        "ADHESION_MAX_CONTACT_PRESSURE", "ADHESION_SURFACE_ENERGY_DISTRIBUTION",
        "ADHESION_SURFACE_ENERGY_DISTRIBUTION_STDDEV", "ADHESION_SURFACE_ENERGY_DISTRIBUTION_VAR",
        "ADHESION_SURFACE_ENERGY_DISTRIBUTION_CUTOFF_FACTOR"}) {
    if (settings.origin.has(key))
      mistakes.add({settings.origin.of(key),
                    "is not for HertzMindlin, whose forces follow from the moduli and coefficients of the materials"});
  }
  if (settings.origin.has("POISSON_RATIO") && settings.poisson_ratio <= -1)
    mistakes.add({settings.origin.of("POISSON_RATIO"), "expected a value above -1"});
  mistakes.throw_if_any();
}

/// A key that only some laws read.
struct Need {
  const char* key;
  double value;
  std::string reader;  ///< what reads it in this run; empty if nothing does
  double bound = 0;    ///< that it must lie above
  bool may_equal = false;
  bool is_optional = false;
};

std::vector<Need> needs_of(const Settings& s, const Numerics& numerics) {
  const auto when = [](bool condition, const char* reader) { return std::string(condition ? reader : ""); };
  const auto first = [](std::initializer_list<std::string> readers) {
    const auto* found = std::ranges::find_if_not(readers, &std::string::empty);
    return found == readers.end() ? std::string() : *found;
  };
  const std::string sliding = when(s.has_friction, "TangentialLinSpringDamp"),
                    adhesion = when(s.adheres(), "an ADHESIONLAW");
  const std::string rolling = when(s.rolling_law != RollingLaw::None, "a ROLLINGCONTACTLAW");
  const std::string viscous = when(s.rolling_law == RollingLaw::Viscous, "RollingViscous");
  const std::string by_pressure =
      when(s.adheres() && !s.saturates_by_force, "adhesion without ADHESION_USE_MAX_CONTACT_FORCE");
  const std::string dashpot = when(s.normal_law == NormalLaw::DampedLinear, "NormalLinearSpringDamp");
  const bool derives_damping = s.normal_law == NormalLaw::Tsuji && s.damping < 0 && s.restitution >= 0 &&
                               !numerics.follows_4c(Switch::restitution);
  // A law that a wall's coefficient has switched on need not act between grains.
  const auto is_chosen = [&](const char* law) { return !s.origin.has(law); };
  const std::string drawing = when(s.adheres() && s.draws_surface_energy, "a Normal surface energy");
  const std::string speed = first({when(s.relative_overlap > 0, "REL_PENETRATION"), viscous});
  const bool draws_radii = s.radius_source == RadiusSource::Normal || s.radius_source == RadiusSource::LogNormal;
  const bool has_old_name = s.origin.has("ADHESION_SURFACE_ENERGY_DISTRIBUTION_VAR");
  const Need deviation{"RADIUSDISTRIBUTION_SIGMA", s.radius_deviation, when(draws_radii, "this INITIAL_RADIUS")};
  const Need smallest{
      "MIN_RADIUS", s.smallest_radius, "UniformRadiusDistribution", 0, false, s.radius_source != RadiusSource::Uniform};
  if (s.is_mindlin()) return {deviation, smallest};
  return {deviation,
          smallest,
          {"MAX_VELOCITY", s.fastest_impact, first({speed, when(!s.is_linear(), "the critical step")}), 0, false,
           speed.empty()},
          {"COEFF_RESTITUTION", s.restitution, first({dashpot, when(derives_damping, "NormalTsuji"), sliding, rolling}),
           0, true, dashpot.empty()},
          {"DAMP_REG_FAC", s.damping_ramp, dashpot, 0, false, true},
          {"NORMAL_DAMP", s.damping, when(!s.is_linear() && s.normal_law != NormalLaw::Hertz, "this NORMALCONTACTLAW"),
           0, true, derives_damping},
          {"FRICT_COEFF_TANG", s.friction, sliding, 0, false, is_chosen("TANGENTIALCONTACTLAW")},
          {"FRICT_COEFF_ROLL", s.rolling_friction, rolling, 0, false, is_chosen("ROLLINGCONTACTLAW")},
          {"POISSON_RATIO", s.poisson_ratio, first({sliding, rolling, by_pressure}), -1},
          {"YOUNG_MODULUS", s.young_modulus, first({viscous, by_pressure})},
          {"ADHESION_DISTANCE", s.adhesion_distance, adhesion, 0, true},
          {"ADHESION_SURFACE_ENERGY", s.surface_energy, adhesion, 0, false, is_chosen("ADHESIONLAW")},
          {"ADHESION_SURFACE_ENERGY_FACTOR", s.first_contact_share < 1 ? 1.0 : 0.0, adhesion, 0, false, true},
          {"ADHESION_HAMAKER", s.hamaker_constant, when(s.adhesion == AdhesionTail::VanDerWaals, "AdhesionVdWDMT")},
          {"ADHESION_VDW_CURVE_SHIFT", s.shifts_tail ? 1.0 : 0.0, adhesion, 0, false, true},
          {"ADHESION_MAX_CONTACT_FORCE", -s.saturating_force, when(s.adheres() && s.saturates_by_force, "adhesion"), 0,
           false, true},
          {"ADHESION_MAX_CONTACT_PRESSURE", -s.saturating_pressure, by_pressure, 0, false, true},
          {has_old_name ? "ADHESION_SURFACE_ENERGY_DISTRIBUTION_VAR" : "ADHESION_SURFACE_ENERGY_DISTRIBUTION_STDDEV",
           s.energy_deviation, drawing, 0, true},
          {"ADHESION_SURFACE_ENERGY_DISTRIBUTION_CUTOFF_FACTOR", s.energy_cutoff, ""}};
}

}  // namespace

void check(const Settings& settings, const Numerics& numerics) {
  const input::Origin& origin = settings.origin;
  Mistakes mistakes;
  const auto require = [&](bool condition, const char* key, const std::string& message) {
    if (!condition) mistakes.add({origin.of(key), message});
  };
  if (settings.largest_radius <= 0) origin.fail("MAX_RADIUS", "is missing; expected the largest radius, above 0");
  if (settings.is_mindlin()) check_mindlin(settings);
  if (settings.relative_overlap > 0 && !origin.has("REL_PENETRATION") && settings.fastest_impact <= 0) {
    origin.fail("NORMAL_STIFF",
                "is missing, and the file does not tell how fast the grains will get; give it, or the fastest impact "
                "as MAX_VELOCITY");
  }
  for (const Need& need : needs_of(settings, numerics)) {
    const bool is_set = need.value > need.bound || (need.may_equal && need.value == need.bound);
    if (need.reader.empty() && is_set) origin.warn(need.key, "has no effect with the chosen laws");
    require(is_set || need.reader.empty() || need.is_optional, need.key,
            text(need.reader, " needs a value ", need.may_equal ? "from " : "above ", need.bound));
  }
  require(settings.is_mindlin() || (settings.stiffness > 0) != (settings.relative_overlap > 0), "NORMAL_STIFF",
          "expected exactly one of NORMAL_STIFF and REL_PENETRATION above 0");
  require(settings.smallest_radius <= settings.largest_radius, "MIN_RADIUS", "lies above MAX_RADIUS");
  require(settings.poisson_ratio <= 0.5, "POISSON_RATIO", "expected at most 0.5");
  require(!settings.has_friction || settings.is_linear(), "TANGENTIALCONTACTLAW",
          "friction needs NormalLinearSpring, NormalLinearSpringDamp or HertzMindlin");
  require(!origin.has("ADHESION_SURFACE_ENERGY_DISTRIBUTION_VAR") ||
              !origin.has("ADHESION_SURFACE_ENERGY_DISTRIBUTION_STDDEV"),
          "ADHESION_SURFACE_ENERGY_DISTRIBUTION_VAR",
          "is the older name of ADHESION_SURFACE_ENERGY_DISTRIBUTION_STDDEV; give one");
  mistakes.throw_if_any();
}

void declare(input::Keys& keys, Settings& settings) {
  keys.remember(settings.origin);
  declare_radii(keys, settings);
  declare_contact(keys, settings);
  declare_adhesion(keys, settings);
  keys.add("SOFTENING", settings.softening,
           "How many times stiffer the real grains are than those of the run. [Heat](grain-heat.md) then flows through "
           "contacts of the real size.")
      .at_least(1);
  keys.add("WRITE_PARTICLE_ENERGY", settings.writes_energy, "Writes the energies as CSV with every result.");
  keys.add("WRITE_PARTICLE_WALL_INTERACTION", settings.writes_wall_contacts,
           "Writes the contacts with mesh walls as VTK.");
}

void declare(input::Keys& keys, Material& material) {
  keys.remember(material.origin);
  keys.add("INITRADIUS", material.radius, "The radius of a grain, or the median of a distribution.")
      .at_least(0)
      .required();
  keys.add("INITDENSITY", material.density, "Its density.").above(0).required();
  keys.add("YOUNG", material.contact.young,
           "Its Young's modulus, which chooses [`HertzMindlin`](hertz-mindlin.md). This and the next keys are for that "
           "law, and default to those of `PARTICLE DYNAMIC/DEM`.")
      .above(0);
  keys.add("NUE", material.contact.poisson, "Its Poisson's ratio.").above(-1).at_most(0.5);
  declare_coefficients(keys, material.contact);
  keys.add("THERMALCAPACITY", material.heat_capacity,
           "Heat capacity per mass, which switches [heat](grain-heat.md) on.")
      .above(0)
      .default_value.clear();
  keys.add("THERMALCONDUCTIVITY", material.conductivity,
           "Thermal conductivity of the solid, which grains with heat need.")
      .at_least(0)
      .default_value.clear();
  keys.add("INITTEMPERATURE", material.temperature, "The temperature that a grain starts with.");
}

States::States(StateTable& table)
    : heat_flow(table.add("heat flow")),
      wall_heating(table.add("heating by walls", 1, StateKind::internal)),
      clump(table.add("clump", 1, StateKind::label)),
      clump_kind(table.add("clump kind", 1, StateKind::internal)),
      clump_mass(table.add("clump mass", 1, StateKind::internal)),
      clump_radius(table.add("clump radius", 1, StateKind::internal)),
      clump_centre(table.add("clump centre", 3, StateKind::bookkeeping)),
      clump_velocity(table.add("clump velocity", 3, StateKind::bookkeeping)),
      clump_acceleration(table.add("clump acceleration", 3, StateKind::bookkeeping)),
      clump_momentum(table.add("clump angular momentum", 3, StateKind::bookkeeping)),
      clump_torque(table.add("clump torque", 3, StateKind::bookkeeping)),
      clump_orientation(table.add("clump orientation", 3, StateKind::bookkeeping)),
      clump_orientation_w(table.add("clump orientation w", 1, StateKind::bookkeeping)) {}

std::optional<Place> Input::place_of_clumps() const {
  for (const ShapeSettings& shape : shapes) {
    if (!shape.clump.empty()) return shape.origin.of("CLUMP");
  }
  return std::nullopt;
}

std::optional<Place> Input::place_of_heat() const {
  for (const MaterialEntry& entry : materials) {
    const auto* grain = entry.as<Material>();
    if (grain != nullptr && grain->heat_capacity > 0 && uses_material(entry.number))
      return grain->origin.of("THERMALCAPACITY");
  }
  return std::nullopt;
}

void declare(input::Keys& keys, SinkSettings& sink) {
  keys.remember(sink.origin);
  keys.add("NAME", sink.name, "For its columns in the probe `TOTALS`.").required();
  keys.add("LOWER", sink.box.lower, "The lower corner of its box.").required();
  keys.add("UPPER", sink.box.upper, "The upper one.").required();
}

std::optional<Place> Input::place_of_turnover() const {
  for (const ShapeSettings& shape : shapes) {
    if (shape.source) return shape.origin.of("SOURCE");
  }
  return sinks.empty() ? std::nullopt : std::optional(sinks.front().origin.section);
}

void declare(input::Keys& keys, PairSettings& pair) {
  keys.remember(pair.origin);
  keys.custom("MATS", "list", "The numbers of two materials, one of which may be a wall's.",
              [&pair](const input::Value& list) {
                for (const input::Value& entry : list.words()) pair.materials.push_back(entry.integer());
              })
      .required();
  declare_coefficients(keys, pair.contact);
}

}  // namespace sluice::dem
