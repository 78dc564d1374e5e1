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

bool has_materials_by_shape(const Parameters& parameters) {
  return parameters.material_pairs() != nullptr && !parameters.material_pairs()->places_of_parts().empty();
}

std::optional<Extent> read_extent(const Restart* restart) {
  if (restart == nullptr || !restart->first_part().has("grains")) return std::nullopt;
  const std::vector<double> extent = restart->first_part().read<double>("grains", 2);
  return Extent{.largest_radius = extent[0], .smallest_mass = extent[1]};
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
  return {{.name = "grains",
           .used_at = input != nullptr ? std::optional(input->dynamic.origin.of("INTERACTION")) : std::nullopt,
           .traits = {trait::keeps_contacts}},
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
  for (const Phase phase : parameters_.phases()) properties_.densities[phase] = parameters_.material(phase).density;
  properties_.typical_mass = parameters_.extent().smallest_mass;
  properties_.grains = &parameters_;
  properties_.sampling_radius = 3 * properties_.size;
  properties_.feels_mesh_walls = true;
  properties_.draws_random_numbers = settings.radius_source > RadiusSource::Input || settings.draws_surface_energy ||
                                     std::ranges::any_of(input.shapes, &ShapeSettings::is_scattered);
  properties_.writes_energy = settings.writes_energy;
  properties_.writes_wall_contacts = settings.writes_wall_contacts;
  if (restart != nullptr && restart->first_part().has(materials_by_shape) && settings.is_mindlin() &&
      !has_materials_by_shape(parameters_))
    restart->refuse_as_unfit("its grains take their materials from their shapes, so PARTICLE GEOMETRY must stay");
  if (input.place_of_turnover()) turnover_.emplace(input, parameters_, restart);
}

Needs GrainModel::needs() const {
  return {.reach = parameters_.reach(),
          .partnerships = parameters_.partnerships(),
          .remembers_pairs = true,
          .record_bytes = 2 * sizeof(Quad<double>),
          .pair_bytes = bytes_of_contacts(parameters_.settings()),
          .allows_speculative_launch = true,
          .features = features_of(&input_)};
}

/// 4C's own walls may lack a material as long as no grain meets them.
void GrainModel::check(const Domain& /*domain*/, const wall::Mesh* walls, Mistakes& mistakes) const {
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
  return [this, radii, masses](int i, const ParticleSeed& seed) {
    const ShapeSettings* shape = input_.shape_of(seed);
    radii[i] = seed.radius;
    masses[i] =
        (shape != nullptr ? parameters_.material(*shape) : parameters_.material(seed.phase)).mass_of(seed.radius);
  };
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
  if (turnover_) turnover_->write_restart(part);
}

std::vector<StepLimit> GrainModel::step_limits(const Extremes& /*extremes*/) const {
  return {{"contact", parameters_.critical_step()}, {"light walls", step_on_walls_}};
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
