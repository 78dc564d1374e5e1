// The executor for states that stay on the host.

#include "core/memory/array_operations.hpp"
#include "particle/engine/particle_set.hpp"
#include "particle/streaming/streamer.hpp"

namespace sluice {
namespace {

class StreamedExecutor : public Executor {
 public:
  StreamedExecutor(ParticleSet& set, std::unique_ptr<NeighbourList> slab_lists, const SlabCost& cost)
      : set_(set), streamer_(*set.neighbours(), std::move(slab_lists), set.models().needs().chained_sweeps, cost) {}

  StepFlags step(const ForceStage& stage, bool is_scheduled) override {
    if (speculates_ && !is_scheduled && set_.housekeeping().lists_may_hold()) {
      if (const std::optional<StepFlags> flags = try_single_pass(stage)) {
        last_needed_host_ = false;
        return *flags;
      }
    }
    stream([&](Streamer::Slab& slab) { set_.move(slab.particles); });
    const StepFlags flags = set_.maintain(is_scheduled);
    evaluate(stage);
    // A single pass saves half of the transfers, so it is given up only after two steps in a row have needed the host.
    speculates_ = flags.needs_host == 0 || !last_needed_host_;
    last_needed_host_ = flags.needs_host != 0;
    return flags;
  }

  void evaluate(const ForceStage& stage) override {
    stream([&](Streamer::Slab& slab) { evaluate_slab(slab, stage); });
  }

  NeighbourList* lists_of_models() override { return &streamer_.slab_lists(); }
  void prepare_for_lists() override {}  // the records are no larger than a slab
  void follow_lists(bool /*are_fresh*/) override { streamer_.follow_lists(set_.particles()); }

  void find_forces_on_walls(DualArray<double>& forces) override { copy_on_device(forces, streamer_.forces_on_walls()); }

 private:
  void stream(const std::function<void(Streamer::Slab&)>& action) {
    streamer_.make_pass(set_.particles(), set_.housekeeping(), [&](Streamer::Slab& slab) {
      action(slab);
      return true;
    });
    streamer_.accept(set_.particles());
  }

  /// The slab's records are gone by the time that a probe asks for the forces on walls, so they are found at once.
  void evaluate_slab(Streamer::Slab& slab, const ForceStage& stage) {
    set_.evaluate(slab.particles, stage);
    if (set_.input().measures_forces()) set_.find_forces_on_walls(slab.particles, slab.forces_on_walls);
  }

  /// Moves each slab and finds its forces in one visit. If a kernel asks for maintenance, all that is thrown away.
  std::optional<StepFlags> try_single_pass(const ForceStage& stage) {
    Housekeeping& housekeeping = set_.housekeeping();
    const StepFlags before = housekeeping.own_flags();
    streamer_.make_pass(set_.particles(), housekeeping, [&](Streamer::Slab& slab) {
      set_.move(slab.particles);
      evaluate_slab(slab, stage);
      return !housekeeping.has_asked_for_host();
    });
    const StepFlags flags = housekeeping.take_flags();
    if (flags.needs_host != 0) {
      housekeeping.put_back(before);
      return std::nullopt;
    }
    streamer_.accept(set_.particles());
    return flags;
  }

  ParticleSet& set_;
  Streamer streamer_;
  bool speculates_ = false, last_needed_host_ = false;
};

}  // namespace

std::unique_ptr<Executor> make_streamed_executor(ParticleSet& set, std::unique_ptr<NeighbourList> slab_lists,
                                                 const SlabCost& cost) {
  return std::make_unique<StreamedExecutor>(set, std::move(slab_lists), cost);
}

}  // namespace sluice
