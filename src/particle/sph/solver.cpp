#include "particle/sph/solver.hpp"

#include "core/timers.hpp"
#include "particle/sph/sweeps.hpp"

namespace sluice::sph {
namespace {

template <class Real>
class Solver : public Interaction {
 public:
  Solver(const Model& model, const NeighbourList& list, const Domain& domain)
      : model_(model), records_{{list, domain, model.reach()}} {}

  void evaluate(ParticleContainer& particles, const ForceStage& stage) override {
    const Sweeps<Real> sweeps{model_, particles, records_};
    const DensityScheme scheme = model_.settings().density_scheme;
    timed("sph::records", [&] { sweeps.record_advection(); });
    if (scheme != DensityScheme::Summation) {
      for (const Phase fluid : model_.fluids())
        timed("sph::density", [&] { sweeps.integrate_density(fluid, stage.time_step); });
      record_fluids(sweeps);
    }
    if (scheme != DensityScheme::Integration) {
      for (const Phase fluid : model_.fluids()) timed("sph::density", [&] { sweeps.sum_density(fluid); });
      record_fluids(sweeps);
    }
    if (model_.settings().extrapolates_to_boundary) {
      for (const Phase wall : model_.walls())
        timed("sph::boundary", [&] { sweeps.extrapolate_to_wall(wall, stage.gravity); });
    }
    for (const Phase fluid : model_.fluids()) {
      for (const Phase wall : model_.walls()) timed("sph::records", [&] { sweeps.record_wall(wall, fluid); });
      timed("sph::momentum", [&] { sweeps.sum_forces(fluid, stage); });
    }
  }

 private:
  void record_fluids(const Sweeps<Real>& sweeps) const {
    for (const Phase fluid : model_.fluids()) timed("sph::records", [&] { sweeps.record_fluid(fluid); });
  }

  const Model& model_;
  Records<Real> records_;
};

}  // namespace

std::unique_ptr<Interaction> make_solver(const Model& model, Precision precision, const NeighbourList& list,
                                         const Domain& domain) {
  if (precision == Precision::Mixed) return std::make_unique<Solver<float>>(model, list, domain);
  return std::make_unique<Solver<double>>(model, list, domain);
}

}  // namespace sluice::sph
