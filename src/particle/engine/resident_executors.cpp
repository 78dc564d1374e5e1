// The two executors for states that are on the device.

#include "core/speculative_launch.hpp"
#include "core/system/signals.hpp"
#include "particle/engine/particle_set.hpp"
#include "particle/walls/contact_set.hpp"

namespace sluice {
namespace {

class ResidentExecutor : public Executor {
 public:
  explicit ResidentExecutor(ParticleSet& set) : set_(set) {}

  StepFlags step(const ForceStage& stage, bool is_scheduled) override {
    set_.move(set_.particles());
    return maintain_and_evaluate(stage, is_scheduled);
  }

  void evaluate(const ForceStage& stage) override { set_.evaluate(set_.particles(), stage); }

  NeighbourList* lists_of_models() override { return set_.neighbours(); }

  void prepare_for_lists() override {
    if (!set_.neighbours()->walks_cells()) return;
    for (const std::unique_ptr<Model>& model : set_.models()) model->release_memory();
  }

  void follow_lists(bool are_fresh) override {
    // Particles may have used up their skin in one direction, and go as far in the other.
    const double skin = set_.neighbours()->widest_margin(), of_particles = (are_fresh ? 1 : 2) * skin;
    // A particle looks from the wall that it touches to those beside it, and so twice as far as it reaches.
    const double sight = 2 * set_.models().needs().reach + of_particles + skin;
    if (set_.walls() != nullptr)
      set_.walls()->follow_lists(set_.neighbours()->plan().wall_travel, set_.particles(), sight);
    for (wall::ContactSet* contacts : set_.models().wall_contacts())
      contacts->choose_particles(set_.particles(), of_particles + skin);
    for (const std::unique_ptr<Model>& model : set_.models()) model->follow_lists(set_.particles(), of_particles);
  }

  void find_forces_on_walls(DualArray<double>& forces) override { set_.find_forces_on_walls(set_.particles(), forces); }

 protected:
  StepFlags maintain_and_evaluate(const ForceStage& stage, bool is_scheduled) {
    const StepFlags flags = set_.maintain(is_scheduled);
    evaluate(stage);
    return flags;
  }

  ParticleSet& set_;
};

/// Most steps need no maintenance, so a step is taken to need none if the one before did not.
class RunAheadExecutor : public ResidentExecutor {
 public:
  using ResidentExecutor::ResidentExecutor;

  StepFlags step(const ForceStage& stage, bool is_scheduled) override {
    set_.move(set_.particles());
    if (speculates_ && !is_scheduled && set_.housekeeping().lists_may_hold()) {
      const SpeculativeLaunch launch(set_.housekeeping().mark_launches());
      evaluate(stage);
      if (set_.housekeeping().needed_no_host()) return {.stop_signal = stop_signal()};
    }
    const StepFlags flags = maintain_and_evaluate(stage, is_scheduled);
    speculates_ = flags.needs_host == 0;
    return flags;
  }

 private:
  bool speculates_ = false;
};

}  // namespace

std::unique_ptr<Executor> make_resident_executor(ParticleSet& set) { return std::make_unique<ResidentExecutor>(set); }

std::unique_ptr<Executor> make_run_ahead_executor(ParticleSet& set) { return std::make_unique<RunAheadExecutor>(set); }

}  // namespace sluice
