#include "particle/models/fluid/model.hpp"

#include <algorithm>
#include <iomanip>

#include "core/log.hpp"
#include "core/text.hpp"
#include "particle/engine/particle_set.hpp"
#include "particle/models/fluid/setup/features.hpp"
#include "particle/models/fluid/sweeps/internal_energy.hpp"
#include "particle/models/fluid/sweeps/stiffening.hpp"
#include "particle/models/fluid/sweeps/viscous_step.hpp"
#include "particle/search/close_pairs.hpp"

namespace sluice::sph {
namespace {

/// Those of sweeps/records.hpp.
int record_count(const Parameters& parameters) {
  const bool diffuses = !parameters.mixture().diffusing().empty();
  const int of_heat = parameters.settings().thermal.is_on() ? 2 : 0;
  return 2 + int{parameters.settings().transport != Transport::None} + int{parameters.has_individual_sizes()} +
         int{parameters.is_porous()} + of_heat + int{diffuses} + (parameters.settings().has_viscous_stages ? 4 : 0);
}

double first_density(const ParticleSeed& seed, const Input& input, const Parameters& parameters) {
  if (!is_mobile(seed.phase)) return 0;
  const double rest_density = parameters.material(seed.phase).density;
  if (seed.potential_below_surface == 0) return rest_density;
  // Every particle has the mass of its cell at the rest density, so that is what the column weighs.
  const double load = input.shape_of(seed)->surface_pressure + rest_density * seed.potential_below_surface;
  const EquationOfState law = parameters.equation_of_state(seed.phase);
  return law.density(law.pressure(rest_density) + load);
}

}  // namespace

FluidModel::FluidModel(const Input& input, const Restart* restart) : input_(input), parameters_(input) {
  if (restart != nullptr && restart->first_part().has("undiffused time"))
    undiffused_time_ = restart->first_part().read_one<double>("undiffused time");
  const Settings& settings = parameters_.settings();
  properties_.size = settings.spacing;
  properties_.size_name = "spacings";
  properties_.reach_name = "support radii";
  properties_.precision = input.dynamic.precision;
  for (const Phase phase : parameters_.phases()) {
    properties_.densities[phase] = parameters_.material(phase).density;
    properties_.is_heated[phase] = parameters_.is_heated(phase);
    if (parameters_.is_heated(phase) && !input.conditions.prescribes_temperature(phase))
      properties_.heat_capacities[phase] = parameters_.material(phase).heat_capacity;
  }
  properties_.typical_mass = parameters_.mass(parameters_.phases().front());
  properties_.lattice = {.spacing = settings.spacing,
                         .reach = parameters_.reach(),
                         .dimension = settings.dimension,
                         .clearance = settings.wall_clearance()};
  properties_.sampling_kernel = settings.kernel;
  properties_.sampling_radius = parameters_.reach();
  properties_.feels_mesh_walls = settings.has_virtual_walls || input.dynamic.declares(Phase::pd);
  properties_.wall_force_factor = settings.wall_force_factor;
  properties_.writes_wall_contacts = settings.writes_wall_contacts;
  if (!parameters_.reshapes_bodies()) return;
  const PhaseChangeSettings& change = settings.phase_change;
  properties_.melting = {.heaviest_particle = std::max(parameters_.mass(change.below), parameters_.mass(change.above)),
                         .may_freeze = change.leads_to(Phase::rigid)};
}

Needs FluidModel::needs() const {
  const double record = properties_.precision == Precision::Mixed ? sizeof(Quad<float>) : sizeof(Quad<double>);
  // A virtual wall averages around a point that itself lies up to a radius away.
  return {.reach = parameters_.reach(),
          .partnerships = parameters_.partnerships(),
          .lookup_reaches = parameters_.settings().has_virtual_walls ? 2 : 1,
          .chained_sweeps = parameters_.sweep_depth(),
          .record_bytes = record_count(parameters_) * record,
          .allows_speculative_launch = !parameters_.is_incompressible(),
          .may_refuse_step = parameters_.is_incompressible(),
          .features = features_of(input_, parameters_.has_individual_sizes() && !parameters_.is_porous())};
}

void FluidModel::check(const Domain& domain, const wall::Mesh* /*walls*/, Mistakes& mistakes) const {
  if (parameters_.reshapes_bodies() && input_.dynamic.adoption_radius > domain.bin_size) {
    mistakes.add({input_.dynamic.origin.of("RIGID_BODY_PHASECHANGE_RADIUS"),
                  text("expected at most the bin size, ", domain.bin_size)});
  }
  for (const OpenBoundary& boundary : parameters_.open_boundaries()) {
    for (int axis = 0; axis < 3; ++axis) {
      if (domain.periodic[axis] && boundary.opening.normal[axis] != 0)
        mistakes.add(
            {boundary.normal_place, text("an open boundary cannot face along ", "xyz"[axis], ", which is periodic")});
    }
  }
}

void FluidModel::add_states(ParticleContainer& particles) const {
  parameters_.add_states(particles);
  for (const Phase phase : parameters_.phases()) {
    if (input_.has_temperature() && input_.conditions.prescribes_temperature(phase))
      particles.add_states(phase, {State::reference_position});
  }
}

Matter::Initialiser FluidModel::initialiser(ParticleContainer& particles) const {
  const auto if_stored = [&](State state) {
    return particles.stores(state) ? particles.get_ptr_to_state_overwrite(state) : nullptr;
  };
  double *densities = if_stored(State::density), *radii = if_stored(State::radius), *masses = if_stored(State::mass);
  double *temperatures = if_stored(State::temperature), *open_boundaries = if_stored(State::open_boundary);
  PerPhase<const Material*> of_phase;
  for (const Phase phase : parameters_.phases()) of_phase[phase] = material_in(input_.material(phase));
  return [=, this](int i, const ParticleSeed& seed) {
    const ShapeSettings* shape = input_.shape_of(seed);
    const Material& material =
        *(shape != nullptr && input_.has_own_material(*shape) ? material_in(input_.material(*shape))
                                                              : of_phase[seed.phase]);
    if (densities != nullptr) densities[i] = first_density(seed, input_, parameters_);
    if (radii != nullptr) radii[i] = parameters_.radius(seed.phase);
    if (masses != nullptr) masses[i] = parameters_.mass(material);
    if (temperatures != nullptr) temperatures[i] = material.temperature;
    if (open_boundaries != nullptr) open_boundaries[i] = seed.open_boundary;
  };
}

void FluidModel::set_initial_values(ParticleContainer& particles) const {
  parameters_.mixture().set_initial_values(particles);
  if (!particles.stores(State::transport_velocity)) return;
  std::copy_n(particles.get_ptr_to_state(State::velocity), 3L * particles.size(),
              particles.get_ptr_to_state_overwrite(State::transport_velocity));
}

void FluidModel::introduce() const {
  for (const Phase fluid : parameters_.fluids()) {
    const FluidMaterial& material = parameters_.material(fluid);
    log::info(text(std::setprecision(3), name_of(fluid), ":    speed of sound ", material.sound_speed(),
                   material.rheology.varies() ? "; in fast shear, viscosity " : "; viscosity ",
                   material.shear_viscosity, ", effective viscosity ", parameters_.effective_viscosity(fluid)));
  }
  if (parameters_.settings().subtracts_hydrostatic)
    log::info("pressure:  its hydrostatic part is left out, also of the forces on walls");
  if (const std::optional<Flow>& flow = parameters_.flow(); flow && !parameters_.fluids().empty())
    log::info(text(std::setprecision(3), "flow:      up to about ", flow->speed,
                   flow->has_free_surface ? ", with" : ", without", " a free surface"));
}

void FluidModel::inspect(ParticleSet& set) {
  if ((input_.has_other_sets && !input_.is_slurry) || input_.dynamic.declares(Phase::pd)) {
    set.start();  // which finds particles of another set or body that are in the way
  } else {
    set.arrange();
  }
  const auto survey = [&](double spacings, bool counts_walls, const char* relation) {
    const double distance = std::min(spacings * parameters_.settings().spacing, parameters_.reach());
    std::int64_t count = 0;
    for (const Phase phase : parameters_.phases()) {
      for (const Phase partner : parameters_.phases()) {
        if (partner < phase || (!is_mobile(phase) && !is_mobile(partner) && !counts_walls)) continue;
        const CloseParticles close =
            find_close_particles(set.particles(), set.neighbours()->cells(), phase, partner, distance);
        count += close.count;
        if (close.count == 0) continue;
        log::warning(text(close.count, " particles of ", name_of(phase), ' ', relation, " one of ", name_of(partner),
                          "; the first is particle ", close.first, " at ", close.position));
      }
    }
    return count;
  };
  const std::int64_t coincident = survey(0.01, true, "are coincident with");
  const std::int64_t overlapping = survey(0.49, false, "overlap, by half a spacing or more,");
  log::info(text("distances: ", coincident, " particles are coincident with another; ", overlapping, " overlap one"));
}

void FluidModel::write_restart(Hdf5File& part) const {
  if (undiffused_time_ > 0) part.write("undiffused time", std::vector{undiffused_time_});
  if (const std::optional<Flow>& flow = parameters_.flow()) {
    part.write("flow", std::vector<double>{flow->frame.x, flow->frame.y, flow->frame.z, flow->speed, flow->head,
                                           flow->has_free_surface ? 1.0 : 0.0, static_cast<double>(flow->stiffenings)});
    part.write("rheology", std::vector<double>{flow->shear_rate, flow->duration, flow->viscosity_ceiling});
  }
}

std::optional<Flow> read_flow(const Restart& restart) {
  if (!restart.first_part().has("flow")) return std::nullopt;
  const std::vector<double> values = restart.first_part().read<double>("flow", 7);
  const std::vector<double> shear =
      restart.first_part().has("rheology") ? restart.first_part().read<double>("rheology", 3) : std::vector<double>(3);
  return Flow{.frame = load(values.data(), 0),
              .speed = values[3],
              .head = values[4],
              .has_free_surface = values[5] != 0,
              .stiffenings = static_cast<int>(values[6]),
              .shear_rate = shear[0],
              .duration = shear[1],
              .viscosity_ceiling = shear[2]};
}

bool FluidModel::adapt(ParticleContainer& particles, const Extremes& extremes, const Moment& now) {
  const bool is_thicker = parameters_.has_varying_viscosity() && (follow_viscosity(particles) || now.step == 0);
  const bool is_stiffer =
      expected_pressure_ > 0 && stiffen_for(parameters_, particles, std::exchange(expected_pressure_, 0));
  return stiffen_if_outrun(parameters_, particles, extremes.speed, now) || is_thicker || is_stiffer;
}

/// In most liquids a species takes thousands of steps to reach the next particle, so one sweep can serve several.
double FluidModel::take_time_to_diffuse(const ForceStage& stage) {
  // Eight steps at most. The half keeps rounding from deciding.
  constexpr double most_steps = 8.5, share_of_limit = 1.0 / 16, share_of_run = 0.01;
  if (parameters_.mixture().diffusing().empty() || stage.time_step == 0) return 0;
  if (parameters_.is_incompressible()) return stage.time_step;  // it may take a step back
  if (stage.time == last_diffusion_.time) return last_diffusion_.duration;
  double longest = std::min(most_steps * stage.time_step, share_of_run * stage.time);
  for (const Phase phase : parameters_.phases())
    longest = std::min(longest, share_of_limit * parameters_.species_limit(phase));
  undiffused_time_ += stage.time_step;
  last_diffusion_ = {stage.time, undiffused_time_ + stage.time_step > longest ? std::exchange(undiffused_time_, 0) : 0};
  return last_diffusion_.duration;
}

bool FluidModel::follow_viscosity(const ParticleContainer& particles) {
  const double highest = highest_kinematic_viscosity(parameters_, particles),
               ceiling = parameters_.flow()->viscosity_ceiling;
  if (highest == 0 || (1.1 * highest < ceiling && 2 * highest > ceiling)) return false;
  parameters_.set_viscosity_ceiling(1.3 * highest);
  return true;
}

void FluidModel::follow_written_densities(ParticleContainer& particles) {
  if (parameters_.is_incompressible()) return;
  const double* densities = particles.get_ptr_to_state(State::density);
  double* pressures = particles.get_ptr_to_state_writable(State::pressure);
  for (const Phase fluid : parameters_.fluids()) {
    const EquationOfState law = parameters_.equation_of_state(fluid);
    const IndexRange range = particles.range_of(fluid);
    for (int i = range.begin; i < range.end; ++i) pressures[i] = law.pressure(densities[i]);
  }
}

void FluidModel::set_yielding_nodes(const std::vector<YieldingNode>& nodes) {
  double mass_per_area = HUGE_VAL;
  for (const YieldingNode& node : nodes) mass_per_area = std::min(mass_per_area, node.mass / node.area);
  parameters_.set_wall_inertia(mpi::combined(mass_per_area, mpi::Combine::Min));
}

void FluidModel::add_internal_energy(ParticleContainer& particles, DualArray<double>& energies) {
  if (parameters_.is_incompressible()) return;
  for (const Phase fluid : parameters_.wet())
    add_compression_energy(particles, fluid, parameters_.equation_of_state(fluid), energies);
}

bool FluidModel::accounts_for_energy() const {
  return parameters_.settings().transport == Transport::None && parameters_.settings().wall_force_factor == 1;
}

std::string FluidModel::find_weakness(const ParticleContainer& particles) const {
  if (parameters_.fluids().empty()) return "";
  const double *velocities = particles.get_ptr_to_state(State::velocity),
               *densities = particles.get_ptr_to_state(State::density);
  std::array<double, 2> counts{};  // all, and those in distress
  for (const Phase fluid : parameters_.fluids()) {
    const FluidMaterial& material = parameters_.material(fluid);
    const IndexRange range = particles.range_of(fluid);
    counts[0] += range.size();
    for (int i = range.begin; i < range.end; ++i)
      counts[1] +=
          norm(load(velocities, i)) > material.sound_speed() / 3 || densities[i] > 1.2 * material.density ? 1 : 0;
  }
  mpi::combine(std::span<double>(counts), mpi::Combine::Sum);
  if (counts[1] <= 0.1 * counts[0]) return "";
  return text(std::setprecision(3), "a fluid that is too soft for this flow: ", 100 * counts[1] / counts[0],
              " % of it is faster than a third of the speed of sound, which is ", parameters_.fastest_sound(),
              ", or compressed by a fifth; raise BULK_MODULUS");
}

}  // namespace sluice::sph
