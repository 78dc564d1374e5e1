#include "particle/models/peridynamics/model.hpp"

#include "core/log.hpp"
#include "core/memory/array_operations.hpp"
#include "core/memory/upload.hpp"
#include "core/parallel/mpi.hpp"
#include "particle/models/peridynamics/sweeps.hpp"

namespace sluice::pd {
namespace {

const char* const restart_table = "peridynamics";

class Peridynamics : public Model {
 public:
  Peridynamics(const Input& input, const Restart* restart) : input_(input), parameters_(input) {
    if (restart == nullptr || !restart->first_part().has(restart_table)) return;
    const std::vector<double> now = defining_numbers();
    if (restart->first_part().read<double>(restart_table, now.size()) != now) {
      restart->refuse_as_unfit(
          "its bonds were made for another INTERACTION_HORIZON or PD_DIMENSION, or for shapes of another MAT or "
          "MOTION");
    }
  }

  Needs needs() const override {
    constexpr double bytes_of_bond = sizeof(std::uint32_t) + 2 * sizeof(double), bytes_of_row = 72;
    return {.reach = parameters_.reach,
            .has_costly_lists = true,
            .record_bytes = 2 * sizeof(Quad<double>) + sizeof(Origin) + sizeof(Weighting) + bytes_of_row,
            .bond_bytes = parameters_.bonds_in_lattice * bytes_of_bond,
            .allows_speculative_launch = true};
  }

  void add_states(ParticleContainer& particles) const override {
    const States& own = input_.states;
    particles.add_states(Phase::pd, {own.reference, own.body, own.material, own.bond_count, own.damage, own.energy,
                                     own.weighting_scale, State::first_contact_record, State::contact_record_count});
    for (const State state : own.weighting_shape) particles.add_states(Phase::pd, {state});
  }

  Initialiser initialiser(ParticleContainer& particles) const override {
    double* references = particles.get_ptr_to_state_writable(input_.states.reference);
    double* bodies = particles.get_ptr_to_state_writable(input_.states.body);
    double* materials = particles.get_ptr_to_state_writable(input_.states.material);
    return [=, this](int i, const ParticleSeed& seed) {
      if (seed.phase != Phase::pd) return;
      store(references, i, seed.position);
      bodies[i] = seed.body;
      materials[i] = seed.part > 0 ? parameters_.substance_of_shape[seed.part - 1] : 0;
    };
  }

  void connect(ParticleContainer& /*particles*/, const Surroundings& surroundings) override {
    Partnerships partnerships;
    partnerships[Phase::pd][Phase::pd] = true;
    partnerships[Phase::pd][Phase::boundary] = partnerships[Phase::boundary][Phase::pd] = parameters_.has_contact;
    work_ = std::make_unique<Workspace>(*surroundings.neighbours, surroundings.housekeeping, partnerships);
    upload(work_->substances, parameters_.substances);
    has_bonds_ = surroundings.is_continued;
    if (surroundings.walls == nullptr || !parameters_.has_contact) return;
    PerPhase<bool> includes;
    includes[Phase::pd] = true;
    work_->touching.emplace(*surroundings.walls,
                            wall::ContactSet::Rules{.name = "pdparticle-wall-contact",
                                                    .includes = includes,
                                                    .beyond_radius = parameters_.law.spacing / 2 - input_.support});
  }

  void introduce() const override {
    std::vector<std::string> stretches;
    for (const Substance& substance : parameters_.substances) {
      const double stretch = substance.critical_stretch;
      const std::string words = std::isinf(stretch) ? "none" : text(std::setprecision(4), stretch);
      if (std::ranges::count(stretches, words) == 0) stretches.push_back(words);
    }
    log::info(text("bonds:     up to ", parameters_.bonds_in_lattice, " for a particle; critical stretch ",
                   joined(stretches, ", ")));
  }

  std::vector<StepLimit> step_limits(const Extremes& /*extremes*/) const override { return parameters_.step_limits(); }

  void pack_history(ParticleContainer& particles) override { sweeps(particles).pack_history(); }

  std::vector<wall::ContactSet*> wall_contacts() override {
    return work_->touching ? std::vector{&*work_->touching} : std::vector<wall::ContactSet*>();
  }

  void follow_lists(ParticleContainer& particles, double margin) override {
    const bool is_first = !std::exchange(has_bonds_, true);
    sweeps(particles).list_pairs(margin);
    if (is_first) sweeps(particles).set_up_bonds();
    sweeps(particles).measure_bonds();
    if (is_first && !parameters_.cracks.empty()) cut_pre_cracks(particles);
  }

  void evaluate(ParticleContainer& particles, const ForceStage& stage) override {
    sweeps(particles).record();
    sweeps(particles).sum_forces(stage);
    if (work_->touching) sweeps(particles).add_wall_contacts(stage);
  }

  void write_restart(Hdf5File& part) const override { part.write(restart_table, defining_numbers()); }

  std::optional<std::string> describe(const Fault& fault) const override {
    const std::string who = text("particle ", fault.particle);
    const std::string partner = fault.partner == fault.particle ? "a mesh wall" : text("particle ", fault.partner);
    const double stiffness =
        std::ranges::max(parameters_.substances, {}, &Substance::contact_stiffness).contact_stiffness;
    switch (fault.kind) {
      case fault::Overstretched:
        return text("the bond between ", who, " and ", partner, " has grown beyond 1.25 horizons without breaking; ",
                    "peridynamic bodies are for small strains, so give the material a higher YOUNG, or a ",
                    "CRITICAL_STRETCH of at most 0.25");
      case fault::Passes:
        return text(who, " would pass ", partner, ", since the contact is too soft for its speed or its load; give ",
                    "PARTICLE DYNAMIC/PD a NORMAL_STIFF of about ", std::setprecision(2), 4 * stiffness, " or more");
      case fault::StartsOverlapping:
        return text(who, " overlaps ", partner, "; a particle of a peridynamic body must keep a spacing from those of ",
                    "other bodies and of walls, and half a spacing from a mesh wall, so move them apart");
      default: return std::nullopt;
    }
  }

  void add_forces_on_walls(ParticleContainer& particles, DualArray<double>& forces) override {
    sweeps(particles).add_forces(forces);
  }

  void add_internal_energy(ParticleContainer& particles, DualArray<double>& energies) override {
    add(energies, 1, particles.array(input_.states.energy));
  }

 private:
  Sweeps sweeps(ParticleContainer& particles) const { return {parameters_, input_.states, particles, *work_}; }

  std::vector<double> defining_numbers() const {
    return {parameters_.law.horizon, static_cast<double>(input_.settings.dimension),
            input_.particles.has_moving_shape(Phase::pd) ? 1.0 : 0, static_cast<double>(parameters_.substances.size())};
  }

  void cut_pre_cracks(ParticleContainer& particles) const {
    std::vector<int> has_cut = sweeps(particles).cut_pre_cracks();
    mpi::combine(std::span<int>(has_cut), mpi::Combine::Max);
    const auto idle = std::ranges::find(has_cut, 0);
    if (idle == has_cut.end()) return;
    throw InputError(parameters_.places_of_cracks[idle - has_cut.begin()],
                     "the crack cuts no bond, since it lies outside all peridynamic bodies or beside their plane");
  }

  Input input_;
  Parameters parameters_;
  std::unique_ptr<Workspace> work_;
  bool has_bonds_ = false;
};

}  // namespace

std::unique_ptr<Model> make_model(const Input& input, const Restart* restart) {
  return std::make_unique<Peridynamics>(input, restart);
}

}  // namespace sluice::pd
