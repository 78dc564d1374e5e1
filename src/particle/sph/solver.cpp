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
    sweeps.clear_records();
    if (model_.has_single_sweep()) {
      predict_density(sweeps, stage);
    } else {
      find_density(sweeps, stage);
    }
    if (model_.settings().extrapolates_to_boundary) {
      for (const Phase wall : model_.walls())
        timed("sph::boundary", [&] { sweeps.extrapolate_to_wall(wall, stage.gravity); });
    }
    for (const Phase fluid : model_.fluids()) {
      for (const Phase wall : model_.walls()) timed("sph::records", [&] { sweeps.record_wall(wall, fluid); });
      sweeps.share_records(model_.walls());
      timed("sph::momentum", [&] { sweeps.sum_forces(fluid, stage); });
    }
    records_.neighbourhood.list.halo().finish();
  }

  void release_memory() override {
    for (DualBuffer* array : records_.in_use(model_)) array->release();
  }

 private:
  void find_density(const Sweeps<Real>& sweeps, const ForceStage& stage) const {
    const DensityScheme scheme = model_.settings().density_scheme;
    for (const Phase phase : model_.phases()) timed("sph::records", [&] { sweeps.record_advection(phase); });
    sweeps.share_records(model_.phases());
    if (scheme != DensityScheme::Summation) {
      for (const Phase fluid : model_.fluids())
        timed("sph::density", [&] { sweeps.integrate_density(fluid, stage.time_step); });
      record_fluids(sweeps);
    }
    if (scheme != DensityScheme::Integration) {
      for (const Phase fluid : model_.fluids()) timed("sph::density", [&] { sweeps.sum_density(fluid); });
      record_fluids(sweeps);
    }
  }

  /// A wall compresses the fluid by its own velocity, which its record holds only until the extrapolation.
  void predict_density(const Sweeps<Real>& sweeps, const ForceStage& stage) const {
    for (const Phase fluid : model_.fluids())
      timed("sph::records", [&] { sweeps.record_prediction(fluid, stage.time_step); });
    for (const Phase wall : model_.walls()) timed("sph::records", [&] { sweeps.record_advection(wall); });
    sweeps.share_records(model_.phases());
    for (const Phase fluid : model_.fluids()) timed("sph::density", [&] { sweeps.sum_compression_by_walls(fluid); });
  }

  void record_fluids(const Sweeps<Real>& sweeps) const {
    for (const Phase fluid : model_.fluids()) timed("sph::records", [&] { sweeps.record_fluid(fluid); });
    sweeps.share_records(model_.fluids());
  }

  const Model& model_;
  Records<Real> records_;
};

}  // namespace

std::unique_ptr<Interaction> make_solver(const Model& model, Precision precision, NeighbourList& list,
                                         const Domain& domain) {
  if (precision == Precision::Mixed) return std::make_unique<Solver<float>>(model, list, domain);
  return std::make_unique<Solver<double>>(model, list, domain);
}

}  // namespace sluice::sph
