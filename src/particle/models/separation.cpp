#include "particle/models/separation.hpp"

#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/engine/particle_set.hpp"
#include "particle/stepping/alarm.hpp"
#include "particle/views.hpp"

namespace sluice {
namespace detail {

struct FindMeeting {
  CellLookup cells;
  Vec3d drift;  ///< of the other set, since its cells were filled
  Phase phase;
  bool is_immersed;
  ConstVectorView position;
  const Identifier* identifiers;
  Alarm alarm;

  SLUICE_INLINE void operator()(int i) const {
    for (int other = 0; other < phase_count; ++other) {
      if (is_immersed && is_mobile(static_cast<Phase>(other))) continue;
      cells.for_each_around(load(position, i) - drift, static_cast<Phase>(other), [&](int /*j*/) {
        alarm.raise(Fault{Fault::SetsMeet, identifiers[i], static_cast<int>(phase) * phase_count + other});
      });
    }
  }
};

}  // namespace detail

namespace {

class SeparationCheck : public Model {
 public:
  SeparationCheck(const ParticleInput& input, double size)
      : phases_(input.dynamic.phases()), distance_(size), is_slurry_(input.is_slurry) {}

  Needs needs() const override { return {.chained_sweeps = 0, .record_bytes = 0, .allows_speculative_launch = true}; }

  void connect(ParticleContainer& /*particles*/, const Surroundings& surroundings) override {
    housekeeping_ = &surroundings.housekeeping;
    other_ = surroundings.earlier_sets.front();
    distance_ = std::max(distance_, other_->models().properties().size);
  }

  void evaluate(ParticleContainer& particles, const ForceStage& /*stage*/) override {
    const TimedRegion timer("sets::separation");
    const NeighbourList& lists = *other_->neighbours();
    const CellLookup cells = lists.cells().lookup(std::max(lists.cells().grid().unit - distance_, 0.0));
    for (const Phase phase : phases_) {
      for_each("sets::separation", particles.range_of(phase),
               detail::FindMeeting{.cells = cells,
                                   .drift = lists.plan().drift,
                                   .phase = phase,
                                   .is_immersed = is_slurry_ && is_mobile(phase),
                                   .position = read<State::position>(particles),
                                   .identifiers = particles.identifiers().read(MemorySpace::Device),
                                   .alarm = Alarm(*housekeeping_)});
    }
  }

  std::optional<std::string> describe(const Fault& fault) const override {
    if (fault.kind != Fault::SetsMeet) return std::nullopt;
    return text("particle ", fault.particle, " of ", name_of(static_cast<Phase>(fault.partner / phase_count)),
                " has come within about ", distance_, " of ", name_of(static_cast<Phase>(fault.partner % phase_count)),
                ", which is the size of the run's largest particle. They belong to different models, between which "
                "sluice has no force, so they would pass through each "
                "other. Keep them apart; the walls of PARTICLE WALLS hold both");
  }

 private:
  std::vector<Phase> phases_;
  double distance_;
  bool is_slurry_;
  Housekeeping* housekeeping_ = nullptr;
  const ParticleSet* other_ = nullptr;
};

}  // namespace

std::unique_ptr<Model> make_separation_check(const ParticleInput& input, const MatterProperties& matter) {
  return std::make_unique<SeparationCheck>(input, matter.size);
}

}  // namespace sluice
