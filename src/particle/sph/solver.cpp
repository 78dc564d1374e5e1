#include "particle/sph/solver.hpp"

#include "core/timers.hpp"
#include "particle/sph/sweeps.hpp"

namespace sluice::sph {
namespace {

template <class Real>
class Solver : public Interaction {
 public:
  Solver(const Model& model, NeighbourList& list, const Domain& domain)
      : model_(model), records_{{list, domain, model.reach()}} {}

  void evaluate(ParticleContainer& particles, const ForceStage& stage) override {
    const Sweeps<Real> sweeps{model_, particles, records_};
    timed("sph::records", [&] { sweeps.record_advection(stage.time_step); });
    sweeps.share_records(model_.phases());
    if (model_.has_single_sweep()) {
      // A wall compresses the fluid by its own velocity, which its record holds only until the extrapolation.
      for (const Phase fluid : model_.fluids()) timed("sph::density", [&] { sweeps.sum_compression_by_walls(fluid); });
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
    }
    records_.neighbourhood.list.halo().finish();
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
  void find_density(const Sweeps<Real>& sweeps, const ForceStage& stage) const {
    const DensityScheme scheme = model_.settings().density_scheme;
    if (scheme != DensityScheme::Summation) {
      for (const Phase fluid : model_.fluids()) timed("sph::density", [&] { sweeps.integrate_density(fluid, stage); });
      record_fluids(sweeps);
    }
    if (scheme != DensityScheme::Integration) {
      for (const Phase fluid : model_.fluids()) timed("sph::density", [&] { sweeps.sum_density(fluid); });
      record_fluids(sweeps);
    }
  }

  void record_fluids(const Sweeps<Real>& sweeps) const {
    for (const Phase fluid : model_.fluids()) timed("sph::records", [&] { sweeps.record_fluid(fluid); });
    sweeps.share_records(model_.fluids());
  }

  const Model& model_;
  Records<Real> records_;
  int last_build_ = 0;
};

}  // namespace

std::unique_ptr<Interaction> make_solver(const Model& model, Precision precision, NeighbourList& list,
                                         const Domain& domain) {
  if (precision == Precision::Mixed) return std::make_unique<Solver<float>>(model, list, domain);
  return std::make_unique<Solver<double>>(model, list, domain);
}

}  // namespace sluice::sph
