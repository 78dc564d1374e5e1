#include "particle/models/waves/model.hpp"

#include <numbers>

#include "core/restart/folder.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/engine/models.hpp"
#include "particle/models/waves/piston.hpp"
#include "particle/models/waves/placement.hpp"
#include "particle/models/waves/zones.hpp"
#include "particle/stepping/housekeeping.hpp"

namespace sluice {
namespace {

using waves::AbsorbingPiston;
using waves::Zone;

constexpr int correction_width = sizeof(WaveMaker::Correction) / sizeof(double);

std::vector<Feature> list_features(const std::optional<Place>& zones, const std::optional<Place>& pistons) {
  return {{"absorbing zones", zones, {}, {{"FLIP", "a force that comes after the pressure would compress the liquid"}}},
          {"an absorbing piston", pistons, {trait::sums_over_set}}};
}

class Absorbers : public Model {
 public:
  Absorbers(std::vector<Zone> zones, std::vector<AbsorbingPiston> pistons, const ParticleInput& input,
            const Restart* restart)
      : zones_(std::move(zones)), pistons_(std::move(pistons)), fluids_(input.dynamic.phases()) {
    std::erase_if(fluids_, [](Phase phase) { return !is_bulk(phase); });
    for (std::size_t k = 0; restart != nullptr && k < pistons_.size(); ++k) {
      if (!restart->first_part().has(table_of(k))) continue;
      restart->first_part().read(table_of(k), {0, 1}, correction_width,
                                 reinterpret_cast<double*>(&pistons_[k].maker().correction));
    }
  }

  Needs needs() const override {
    return {.chained_sweeps = 0,
            .record_bytes = 0,
            .allows_speculative_launch = true,
            .features = list_features(
                zones_.empty() ? std::nullopt : std::optional(zones_.front().origin.section),
                pistons_.empty() ? std::nullopt : std::optional(pistons_.front().maker().origin().of("ABSORB")))};
  }

  void connect(ParticleContainer& /*particles*/, const Surroundings& surroundings) override {
    domain_ = &surroundings.housekeeping.domain();
    const PerPhase<double>& densities = surroundings.models.properties().densities;
    liquid_ = std::ranges::max(fluids_, {}, [&](Phase phase) { return densities[phase]; });
  }

  void evaluate(ParticleContainer& particles, const ForceStage& stage) override {
    const TimedRegion timer("waves::absorb");
    stage_ = stage;
    for (const Zone& zone : zones_) {
      for (const Phase fluid : fluids_) add_drag(particles, fluid, zone, *domain_, stage);
    }
  }

  void end_step(ParticleContainer& particles, StepEnd& /*end*/) override {
    for (const AbsorbingPiston& piston : pistons_) piston.follow(particles, liquid_, stage_.time, stage_.time_step);
  }

  void write_restart(Hdf5File& part) const override {
    for (std::size_t k = 0; k < pistons_.size(); ++k)
      part.write(table_of(k), reinterpret_cast<const double*>(&pistons_[k].maker().correction), 1, correction_width);
  }

 private:
  static std::string table_of(std::size_t piston) { return text("absorbing piston ", piston); }

  std::vector<Zone> zones_;
  std::vector<AbsorbingPiston> pistons_;
  std::vector<Phase> fluids_;
  Phase liquid_ = Phase::phase1;
  const Domain* domain_ = nullptr;
  ForceStage stage_;
};

class AbsorberInput : public ModelInput {
 public:
  void declare(input::Keys& sections) override {
    sections.list("ABSORBING ZONES", zones_,
                  "A list of the places where a fluid loses its [waves](waves.md#absorbing-zones).");
  }

  std::vector<Feature> features() const override { return list_features({}, {}); }

  std::unique_ptr<Model> make(const ParticleInput& input, const MatterProperties& matter,
                              const Restart* restart) const override {
    const bool has_fluid = matter.lattice && std::ranges::any_of(input.dynamic.phases(), is_bulk);
    if (!has_fluid && input.has_other_sets) return nullptr;
    if (has_fluid) check_placement(zones_, input, matter);
    std::vector<AbsorbingPiston> pistons;
    for (const Thing& thing : things_of(input)) {
      if (thing.motion == nullptr || thing.motion->waves() == nullptr || !thing.motion->waves()->absorbs()) continue;
      if (!has_fluid) thing.motion->waves()->origin().fail("ABSORB", "needs a fluid");
      pistons.emplace_back(thing, input.dynamic.gravity, matter.lattice->spacing);
    }
    std::vector<Zone> zones = zones_;
    for (Zone& zone : zones) {
      if (!has_fluid) throw InputError(zone.origin.section, "needs a fluid");
      // The frequency of a wave in deep water that is as long as the zone. More drag would reflect it.
      zone.rate =
          zone.rate.value_or(std::sqrt(2 * std::numbers::pi * norm(input.dynamic.gravity) / norm(zone.to - zone.from)));
      if (zone.rate == 0) zone.origin.fail("RATE", "is needed without a GRAVITY_ACCELERATION");
    }
    if (zones.empty() && pistons.empty()) return nullptr;
    return std::make_unique<Absorbers>(std::move(zones), std::move(pistons), input, restart);
  }

 private:
  std::vector<Zone> zones_;
};

}  // namespace

void tune_wave_makers(const ParticleInput& input, Mistakes& mistakes) {
  const Vec3d gravity = input.dynamic.gravity;
  bool are_tuned = true;
  const auto tune = [&](const auto& shape) {
    WaveMaker* waves = shape.motion ? shape.motion->waves() : nullptr;
    if (waves == nullptr) return;
    const bool were_tuned = std::exchange(are_tuned, false);
    if (!waves->origin().is_sound() || !input.dynamic.origin.is_sound({"GRAVITY_ACCELERATION"})) return;
    mistakes.attempt([&] {
      if (gravity == Vec3d{}) throw InputError(waves->origin().section, "needs a GRAVITY_ACCELERATION");
      if (std::abs(dot(waves->direction(), gravity)) > 1e-6 * norm(gravity))
        waves->origin().fail("DIRECTION", "must be level");
      waves->tune_to(norm(gravity));
      are_tuned = were_tuned;
    });
  };
  std::ranges::for_each(input.shapes, tune);
  std::ranges::for_each(input.walls.shapes, tune);
  if (!are_tuned) mistakes.throw_if_any();
}

std::unique_ptr<ModelInput> make_wave_absorbers(StateTable& /*states*/, Problem& /*problem*/) {
  return std::make_unique<AbsorberInput>();
}

}  // namespace sluice
