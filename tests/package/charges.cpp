// The program sluice with one more model: particles carry a charge that leaks away, and like charges repel each other.

#include "app/program.hpp"
#include "particle/search/neighbour_loop.hpp"
#include "particle/search/position_records.hpp"
#include "particle/stepping/step_closure.hpp"

using namespace sluice;

struct ChargeSettings {
  double charge = 1, strength = 0, range = 0, leakage = 0;
};

void declare(input::Keys& keys, ChargeSettings& settings) {
  keys.add("CHARGE", settings.charge, "Of each particle of phase1, at the start.");
  keys.add("STRENGTH", settings.strength, "The acceleration per product of charges and length of overlap.").required();
  keys.add("RANGE", settings.range, "The distance from which on there is no force.").above(0).required();
  keys.add("LEAKAGE", settings.leakage, "The rate at which charge is lost.").at_least(0);
}

struct Repulsion {
  using Real = double;
  template <class T>
  struct Sum {
    Vec3<T> push;
  };
  struct Partner {
    Real cutoff;
  };

  PerPhase<Partner> partners;
  double strength, remaining_share;
  ScalarView charge;
  LateAcceleration accelerate;

  SLUICE_INLINE Real receiver(int /*i*/, Real own_charge) const { return own_charge; }

  template <class T>
  SLUICE_INLINE void add(Sum<T>& sum, Real own_charge, const Partner& partner, const Pair<T>& pair) const {
    const T push = own_charge * pair.w * (partner.cutoff - pair.distance);
    sum.push += pair.masked(push * pair.inverse_distance) * pair.offset;
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    accelerate(i, Phase::phase1, strength * total(sum.push));
    charge(i) *= remaining_share;
  }
};

class Charges : public Model {
 public:
  Charges(const ChargeSettings& settings, State charge) : settings_(settings), charge_(charge) {}

  Needs needs() const override {
    Needs needs{.reach = settings_.range, .allows_speculative_launch = true};
    needs.pair_up({Phase::phase1});
    return needs;
  }

  void add_states(ParticleContainer& particles) const override { particles.add_states(Phase::phase1, {charge_}); }

  void set_initial_values(ParticleContainer& particles) const override {
    std::fill_n(particles.get_ptr_to_state_overwrite(charge_), particles.size(), settings_.charge);
  }

  void connect(ParticleContainer& /*particles*/, const Surroundings& surroundings) override {
    neighbourhood_ = std::make_unique<Neighbourhood<double>>(*surroundings.neighbours,
                                                             surroundings.housekeeping.domain(), settings_.range);
  }

  void evaluate(ParticleContainer& particles, const ForceStage& stage) override {
    record_positions(*neighbourhood_, particles, {Phase::phase1}, charge_);
    const double unit = neighbourhood_->unit;  // of the lengths in a pair
    Repulsion sweep{.partners = {},
                    .strength = settings_.strength * unit,
                    .remaining_share = std::exp(-settings_.leakage * stage.time_step),
                    .charge = write_scalars(particles, charge_),
                    .accelerate = LateAcceleration(particles, stage)};
    sweep.partners[Phase::phase1].cutoff = settings_.range / unit;
    sum_over_neighbours("charges::repel", *neighbourhood_, Phase::phase1, sweep);
  }

 private:
  ChargeSettings settings_;
  State charge_;
  std::unique_ptr<Neighbourhood<double>> neighbourhood_;
};

class ChargeInput : public ModelInput {
 public:
  ChargeInput(StateTable& states, Problem& /*problem*/) : charge_(states.add("charge")) {}

  void declare(input::Keys& sections) override {
    sections.section("PARTICLE DYNAMIC/CHARGES", settings_, "Charges that repel each other.");
  }

  std::unique_ptr<Model> make(const ParticleInput& input, const MatterProperties& /*matter*/,
                              const Restart* /*restart*/) const override {
    if (!settings_ || !input.dynamic.declares(Phase::phase1)) return nullptr;
    return std::make_unique<Charges>(*settings_, charge_);
  }

 private:
  State charge_;
  std::optional<ChargeSettings> settings_;
};

int main(int argc, char** argv) {
  Catalogue catalogue;
  catalogue.add_model<ChargeInput>();
  return run_command_line(argc, argv, catalogue);
}
