#include "particle/sph/solver.hpp"

#include "core/timers.hpp"
#include "particle/sph/sweeps.hpp"
#include "particle/sph/virtual_walls.hpp"

namespace sluice::sph {
namespace {

template <class Real>
class Solver : public Interaction {
 public:
  Solver(const Model& model, const Surroundings& surroundings)
      : model_(model),
        housekeeping_(surroundings.housekeeping),
        records_{{surroundings.neighbours, housekeeping_.domain(), model.reach()}} {
    if (surroundings.walls == nullptr) return;
    if (model.settings().has_virtual_walls) virtual_walls_.emplace(model, *surroundings.walls);
    PerPhase<bool> is_body;
    is_body[Phase::rigid] = true;
    if (model.moves_bodies() && model.settings().has_body_contact)
      body_contacts_.emplace(*surroundings.walls,
                             wall::ContactSet::Rules{.name = "rigidparticle-wall-contact", .includes = is_body});
  }

  void evaluate(ParticleContainer& particles, const ForceStage& stage) override {
    const Sweeps<Real> sweeps{model_, particles, records_};
    timed("sph::records", [&] { sweeps.record_advection(stage.time_step); });
    sweeps.share_records(model_.phases());
    for (wall::ContactSet* contacts : wall_contacts()) contacts->search(particles, housekeeping_);
    if (model_.moves_bodies()) {
      const TimedRegion timer("sph::bodies");
      sweeps.start_forces_on_bodies();
      if (body_contacts_) add_forces_of_mesh_on_bodies(model_.settings(), particles, *body_contacts_);
    }
    if (model_.has_single_sweep()) {
      // A wall compresses the fluid by its own velocity, which its record holds only until the extrapolation.
      for (const Phase fluid : model_.fluids()) {
        timed("sph::density", [&] { sweeps.sum_compression_by_walls(fluid); });
        if (virtual_walls_) virtual_walls_->add_compression(sweeps, fluid, stage.time_step);
      }
    } else {
      find_density(sweeps, stage);
    }
    // A wall particle that lists no fluid is cleared once after each list build, and nobody reads it until the next.
    const int build = records_.neighbourhood.list.build_count();
    const Receiving wet_walls =
        std::exchange(last_build_, build) == build ? Receiving::AtLeastInContact : Receiving::All;
    for (const Phase fluid : model_.fluids()) {
      const bool extrapolates = model_.settings().extrapolates_to_boundary && fluid == model_.fluids().front();
      for (const Phase wall : model_.walls()) {
        const TimedRegion timer("sph::boundary");
        if (extrapolates) {
          sweeps.extrapolate_to_wall(wall, stage.gravity, wet_walls);
        } else {
          sweeps.record_wall(wall, fluid);
        }
      }
      sweeps.share_records(model_.walls());
      timed("sph::momentum", [&] { sweeps.sum_forces(fluid, stage); });
      if (virtual_walls_) virtual_walls_->add_forces(sweeps, fluid, stage);
      if (model_.moves_bodies())
        timed("sph::bodies", [&] { sweeps.add_forces_on_wall(Phase::rigid, fluid, particles.array(State::force)); });
    }
    records_.neighbourhood.list.halo().finish();
  }

  void follow_lists(ParticleContainer& particles, double /*margin*/) override {
    if (virtual_walls_) virtual_walls_->follow_lists(particles);
  }

  std::vector<wall::ContactSet*> wall_contacts() override {
    std::vector<wall::ContactSet*> sets;
    if (virtual_walls_) sets.push_back(&virtual_walls_->contacts());
    if (body_contacts_) sets.push_back(&*body_contacts_);
    return sets;
  }

  void add_forces_on_walls(ParticleContainer& particles, DualArray<double>& forces) override {
    const Sweeps<Real> sweeps{model_, particles, records_};
    for (const Phase fluid : model_.fluids()) {
      for (const Phase wall : model_.walls()) {
        if (model_.fluids().size() > 1) sweeps.record_wall(wall, fluid);
        sweeps.add_forces_on_wall(wall, fluid, forces);
      }
    }
  }

  void release_memory() override {
    for (DualBuffer* array : records_.in_use(model_)) array->release();
  }

 private:
  void find_density(const Sweeps<Real>& sweeps, const ForceStage& stage) {
    const DensityScheme scheme = model_.settings().density_scheme;
    if (scheme != DensityScheme::Summation) {
      for (const Phase fluid : model_.fluids()) {
        timed("sph::density", [&] { sweeps.integrate_density(fluid, stage); });
        if (virtual_walls_) virtual_walls_->add_compression(sweeps, fluid, stage.time_step);
      }
      record_fluids(sweeps);
    }
    if (scheme != DensityScheme::Integration) {
      for (const Phase fluid : model_.fluids()) {
        const DualArray<double>* of_mesh_walls = virtual_walls_ ? &virtual_walls_->sum_weights(sweeps, fluid) : nullptr;
        timed("sph::density", [&] { sweeps.sum_density(fluid, of_mesh_walls); });
      }
      record_fluids(sweeps);
    }
  }

  void record_fluids(const Sweeps<Real>& sweeps) const {
    for (const Phase fluid : model_.fluids()) timed("sph::records", [&] { sweeps.record_fluid(fluid); });
    sweeps.share_records(model_.fluids());
  }

  const Model& model_;
  Housekeeping& housekeeping_;
  Records<Real> records_;
  std::optional<VirtualWalls<Real>> virtual_walls_;
  std::optional<wall::ContactSet> body_contacts_;
  int last_build_ = 0;
};

}  // namespace

std::unique_ptr<Interaction> make_solver(const Model& model, Precision precision, const Surroundings& surroundings) {
  if (precision == Precision::Mixed) return std::make_unique<Solver<float>>(model, surroundings);
  return std::make_unique<Solver<double>>(model, surroundings);
}

}  // namespace sluice::sph
