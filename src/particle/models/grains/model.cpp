#include "particle/models/grains/model.hpp"

#include <algorithm>
#include <iomanip>

#include "core/log.hpp"
#include "core/text.hpp"
#include "particle/engine/particle_set.hpp"
#include "particle/models/grains/faults.hpp"

namespace sluice::dem {
namespace {

const char* const wall_needs_material = "friction, rolling and adhesion need a MAT_ParticleWallDEM";

const char* const materials_by_shape = "grain materials by shape";
const char* const usual_radius_table = "usual grain radius";
const char* const clumps_table = "clumps";

bool has_materials_by_shape(const Parameters& parameters) {
  return parameters.material_pairs() != nullptr && !parameters.material_pairs()->places_of_parts().empty();
}

std::optional<Extent> read_extent(const Restart* restart) {
  if (restart == nullptr || !restart->first_part().has("grains")) return std::nullopt;
  const std::vector<double> extent = restart->first_part().read<double>("grains", 2);
  const bool has_levels = restart->first_part().has(usual_radius_table);
  return Extent{.largest_radius = extent[0],
                .smallest_mass = extent[1],
                .usual_radius = has_levels ? restart->first_part().read_one<double>(usual_radius_table) : extent[0]};
}

/// In a dense bed of similar grains, with the arrays for sorting.
double bytes_of_contacts(const Settings& settings) {
  constexpr double listed = 11, touching = 5, work_bytes = 210;
  const int histories =
      int{settings.has_friction} + int{settings.rolling_law == RollingLaw::Coulomb} + int{settings.adheres()};
  return work_bytes + listed * static_cast<double>(sizeof(int) + histories * sizeof(Spring)) +
         touching * static_cast<double>(histories * sizeof(ContactRecord));
}

}  // namespace

std::vector<Feature> features_of(const Input* input) {
  return {
      {.name = "grains",
       .used_at = input != nullptr ? std::optional(input->dynamic.origin.of("INTERACTION")) : std::nullopt,
       .traits = {trait::keeps_contacts}},
      {.name = "clumps",
       .used_at = input != nullptr ? input->place_of_clumps() : std::nullopt,
       .traits = {trait::keeps_contacts},
       .exclusions = {{trait::calls_program, "such a force acts on single particles, and would not reach the clump"}}},
      {.name = "heat in grains",
       .used_at = input != nullptr ? input->place_of_heat() : std::nullopt,
       .traits = {trait::keeps_contacts},
       .exclusions = {{"free bodies", "no heat flows between the spheres of one body; take clumps"}}},
      {.name = "sources and sinks of grains",
       .used_at = input != nullptr ? input->place_of_turnover() : std::nullopt,
       .traits = {trait::changes_particles},
       .exclusions = {
           {"a coupled solid", "a rank knows only the near part of the solid, and every rank draws all new grains"},
           {"several sets", "the identifiers of new grains would be those of another set"}}}};
}

GrainModel::GrainModel(const Input& input, std::uint32_t seed, const Restart* restart)
    : input_(input), parameters_(input, seed, read_extent(restart)) {
  const Settings& settings = parameters_.settings();
  properties_.size = 2 * parameters_.largest_radius();
  properties_.size_name = properties_.reach_name = "diameters";
  properties_.step_limit_name = "critical step";
  for (const Phase phase : parameters_.phases()) {
    properties_.densities[phase] = parameters_.material(phase).density;
    if (is_mobile(phase)) properties_.heat_capacities[phase] = parameters_.material(phase).heat_capacity;
  }
  properties_.typical_mass = parameters_.extent().smallest_mass;
  properties_.grains = &parameters_;
  properties_.is_clumped = parameters_.clumped_phases();
  properties_.sampling_radius = 3 * properties_.size;
  properties_.feels_mesh_walls = true;
  properties_.draws_random_numbers = settings.radius_source > RadiusSource::Input || settings.draws_surface_energy ||
                                     parameters_.has_clumps() ||
                                     std::ranges::any_of(input.shapes, &ShapeSettings::is_scattered);
  properties_.writes_energy = settings.writes_energy;
  properties_.writes_wall_contacts = settings.writes_wall_contacts;
  if (restart != nullptr && restart->first_part().has(materials_by_shape) && settings.is_mindlin() &&
      !has_materials_by_shape(parameters_))
    restart->refuse_as_unfit("its grains take their materials from their shapes, so PARTICLE GEOMETRY must stay");
  if (restart != nullptr && restart->first_part().has(clumps_table)) {
    const Hdf5File& part = restart->first_part();
    if (part.read<double>(clumps_table, part.rows_of(clumps_table)) != numbers_of_clumps())
      restart->refuse_as_unfit("its grains are clumps, so CLUMPS and the shapes that name them must stay as they were");
  }
  if (input.place_of_turnover()) turnover_.emplace(input, parameters_, restart);
}

Needs GrainModel::needs() const {
  return {.reach = parameters_.reach(),
          .partnerships = parameters_.partnerships(),
          .remembers_pairs = true,
          .usual_reach = parameters_.extent().usual_radius < parameters_.largest_radius()
                             ? 2 * parameters_.extent().usual_radius + parameters_.widest_gap()
                             : 0,
          // The halo must hold all spheres of a clump.
          .lookup_reaches =
              std::max(1, static_cast<int>(std::ceil(2 * parameters_.outer_radius_of_clumps() / parameters_.reach()))),
          .record_bytes = 2 * sizeof(Quad<double>),
          .pair_bytes = bytes_of_contacts(parameters_.settings()),
          .allows_speculative_launch = true,
          .features = features_of(&input_)};
}

/// 4C's own walls may lack a material as long as no grain meets them.
void GrainModel::check(const Domain& domain, const wall::Mesh* walls, Mistakes& mistakes) const {
  const double shortest_period = 4 * parameters_.outer_radius_of_clumps();
  for (int axis = 0; axis < 3; ++axis) {
    if (domain.periodic[axis] && domain.length[axis] < shortest_period)
      mistakes.add(
          {input_.domain.origin.of("PERIODICONOFF"),
           text("the period in ", "xyz"[axis], " must be twice as long as the largest clump, ", shortest_period)});
  }
  const Settings& settings = parameters_.settings();
  if (walls == nullptr || settings.is_mindlin() || (!settings.rotates() && !settings.adheres())) return;
  const std::string message = text("the wall has no material; ", wall_needs_material);
  for (std::size_t k = 0; k < walls->parts.size(); ++k) {
    const wall::Part& part = walls->parts[k];
    if (part.material.is_given) continue;
    if (k + input_.walls.shapes.size() >= walls->parts.size() && !input_.has_other_sets) {
      mistakes.add({part.material_place, message});
    } else {
      log::warning(part.material_place.describe(message + ", so the run ends when a grain meets it"));
    }
  }
}

Matter::Initialiser GrainModel::initialiser(ParticleContainer& particles) const {
  double* radii = particles.get_ptr_to_state_overwrite(State::radius);
  double* masses = particles.get_ptr_to_state_overwrite(State::mass);
  double* temperatures = parameters_.conducts() ? particles.get_ptr_to_state_overwrite(State::temperature) : nullptr;
  const Identifier* identifiers = particles.identifiers().read();
  std::optional<ClumpStates> clumps;
  if (parameters_.has_clumps()) clumps.emplace(parameters_.states(), particles, MemorySpace::Host);
  return [=, this](int i, const ParticleSeed& seed) {
    const ShapeSettings* shape = input_.shape_of(seed);
    const Material& material = shape != nullptr ? parameters_.material(*shape) : parameters_.material(seed.phase);
    const auto [member, centre, orientation, radius] =
        seed.clump.value_or(ParticleSeed::InClump{0, seed.position, {}, seed.radius});
    const int kind = shape != nullptr ? parameters_.clump_kind_of(*shape) : 0;
    radii[i] = seed.radius;
    masses[i] = parameters_.clump_templates()[kind].shares[member] * material.mass_of(radius);
    if (temperatures != nullptr) temperatures[i] = material.temperature;
    if (clumps && parameters_.clumped_phases()[seed.phase])
      clumps->set(i, identifiers[i] - member,
                  Clump::at_rest(kind, centre, orientation, material.mass_of(radius), radius));
  };
}

void GrainModel::set_initial_values(ParticleContainer& particles) const {
  if (parameters_.has_clumps()) start_clumps(parameters_, particles);
}

void GrainModel::introduce() const {
  for (const ShapeSettings& shape : input_.shapes) {
    if (shape.clump.empty() || parameters_.takes_radii_from_file(shape)) continue;
    const ClumpTemplate& own = parameters_.clump_templates()[parameters_.clump_kind_of(shape)];
    const double radius = parameters_.material(shape).radius;
    log::info(text("clumps:    ", quote(shape.clump), " has the size of its SPHERES at an INITRADIUS of ",
                   std::setprecision(5), own.given_radius, ", and is scaled by ", radius / own.given_radius, " in ",
                   shape.label()));
  }
}

std::vector<double> GrainModel::numbers_of_clumps() const {
  std::vector<double> numbers(std::begin(properties_.is_clumped.values), std::end(properties_.is_clumped.values));
  for (const ClumpSettings& clump : input_.clumps) {
    numbers.push_back(static_cast<double>(clump.spheres.size()));
    for (const auto& [centre, radius] : clump.spheres)
      numbers.insert(numbers.end(), {centre.x, centre.y, centre.z, radius});
  }
  return numbers;
}

std::vector<Total> GrainModel::totals() const {
  if (!parameters_.conducts()) return {};
  PerPhase<double> capacities, ones;
  for (const Phase phase : parameters_.phases()) {
    capacities[phase] = parameters_.material(phase).heat_capacity;
    ones[phase] = 1;
  }
  return {{"thermal_energy", State::temperature, capacities},
          {"heat_flow_from_walls", parameters_.states().wall_heating, ones}};
}

std::vector<InputNumbers> GrainModel::defining_numbers() const {
  const bool defines_particles = !input_.shapes.empty() || !input_.lines.particles.empty();
  std::vector<InputNumbers> all;
  const auto add = [&](const std::string& owner, Phase phase, const Material& material) {
    const RadiusLaw law = parameters_.radius_law(phase, material);
    all.push_back({"density of " + owner, {material.density}});
    if (defines_particles)
      all.push_back({"radius of " + owner, {static_cast<double>(law.source), law.typical, law.deviation}});
  };
  for (const Phase phase : parameters_.phases()) add(name_of(phase), phase, parameters_.material(phase));
  for (const ShapeSettings& shape : input_.shapes)
    add(text("shape ", shape.part), shape.phase, parameters_.material(shape));
  return all;
}

/// The energy of a grain's contacts tells how deep they are.
void GrainModel::inspect(ParticleSet& set) {
  constexpr double share_of_radius = 0.01;
  set.start();
  ParticleContainer& particles = set.particles();
  DualArray<double> energies("check::energies", particles.size());
  add_internal_energy(particles, energies);
  const double *energy = energies.read(), *radius = particles.get_ptr_to_state(State::radius);
  std::int64_t count = 0, first = std::numeric_limits<Identifier>::max();
  for (int i = 0; i < particles.size(); ++i) {
    if (energy[i] <= parameters_.contact_law().elastic_energy(share_of_radius * radius[i], {}, {}) / 2) continue;
    ++count;
    first = std::min(first, particles.identifiers().read()[i]);
  }
  count = mpi::combined(count, mpi::Combine::Sum);
  first = mpi::combined(first, mpi::Combine::Min);
  const std::string sentence = text(count, " grains overlap others or a wall by more than about 1 % of their radius");
  log::info("distances: " + sentence);
  if (count > 0) log::warning(text(sentence, "; the first is particle ", first));
}

void GrainModel::write_restart(Hdf5File& part) const {
  part.write("grains", std::vector{parameters_.extent().largest_radius, parameters_.extent().smallest_mass});
  if (has_materials_by_shape(parameters_)) part.write(materials_by_shape, std::vector{1.0});
  if (parameters_.extent().usual_radius < parameters_.largest_radius())
    part.write(usual_radius_table, std::vector{parameters_.extent().usual_radius});
  if (parameters_.has_clumps()) part.write(clumps_table, numbers_of_clumps());
  if (turnover_) turnover_->write_restart(part);
}

std::vector<StepLimit> GrainModel::step_limits(const Extremes& /*extremes*/) const {
  return {{"contact", parameters_.critical_step()},
          {"light walls", step_on_walls_},
          {"heat conduction", parameters_.step_of_conduction()}};
}

void GrainModel::set_yielding_nodes(const std::vector<YieldingNode>& nodes) {
  double step = HUGE_VAL;
  for (const YieldingNode& node : nodes) step = std::min(step, parameters_.critical_step_of_node(node.mass, node.area));
  step_on_walls_ = mpi::combined(step, mpi::Combine::Min);
}

/// That of an overlap of about a thousandth of a grain's size.
double GrainModel::settling_speed() const {
  return 1e-4 * properties_.size / std::min(parameters_.critical_step(), step_on_walls_);
}

std::optional<std::string> GrainModel::describe(const Fault& fault) const {
  const std::string who = text("particle ", fault.particle);
  const auto too_soft = [&](const char* what) {
    if (parameters_.settings().is_mindlin())
      return text(
          who, what, ", since the contacts are too soft for its speed or its load; it needs a Young's modulus about ",
          std::setprecision(2), std::max(fault.number() / parameters_.contact_law().stiffness, 2.0), " times as high");
    return text(who, what,
                ", since the contacts are too soft for its speed or its load; it needs a NORMAL_STIFF of about ",
                std::setprecision(2), fault.number(), " or more, and the step that goes with that");
  };
  switch (fault.kind) {
    case fault::SameCentre:
      return text(who, " and particle ", fault.partner, " have the same centre, so their contact has no direction");
    case fault::OutrunsStep:
      return too_soft(" moves further than its radius in one step, and would pass through what it meets");
    case fault::PassesGrain: return too_soft(" would pass through another");
    case fault::PassesWall: return too_soft(" would pass through a wall");
    case fault::AdhesionCurve:
      return text("for a contact of ", who,
                  " the ramp of the adhesion does not meet its tail; raise ADHESION_SURFACE_ENERGY_FACTOR, or the size "
                  "of the largest contact force or pressure");
    case fault::NoWallMaterial: {
      const wall::Mesh& mesh = work_->touching->walls().mesh();
      throw InputError(
          mesh.parts[mesh.facets[fault.partner].part].material_place,
          text(who, " meets wall facet ", fault.partner, ", which has no material; ", wall_needs_material));
    }
    default: return std::nullopt;
  }
}

std::string GrainModel::advise_on_runaway(const ParticleContainer& particles, int i, double speed) const {
  const double mass = particles.get_ptr_to_state(State::mass)[i], radius = particles.get_ptr_to_state(State::radius)[i];
  if (parameters_.settings().is_mindlin()) return ", which its Young's modulus is too low to stop";
  return text(", which a linear contact stops only with a NORMAL_STIFF of about ", std::setprecision(2),
              ContactLaw().stiffness_to_store(mass * speed * speed / 2, radius));
}

}  // namespace sluice::dem
