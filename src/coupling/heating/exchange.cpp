#include "coupling/heating/exchange.hpp"

#include "core/log.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "coupling/heating/warming.hpp"

namespace sluice::heating {
namespace {

void check_loads(const ParticleSet& set, const maxwell::Plan& plan, const std::vector<LoadPhase>& phases,
                 const Place& place) {
  const MatterProperties& matter = set.models().properties();
  if (!matter.lattice || set.input().has_other_sets)
    throw InputError(place, "needs particles that fill space and have a temperature, which grains do not");
  if (matter.lattice->dimension != plan.layout.dimension) {
    throw InputError(place, text("the particles have ", matter.lattice->dimension,
                                 " dimensions, and the electromagnetic field has ", plan.layout.dimension));
  }
  for (const auto& [phase, medium] : phases) {
    const bool is_wall = phase == Phase::boundary || set.input().conditions.prescribes_temperature(phase);
    const bool lacks_heat = medium->has_loss() && !is_wall && matter.heat_capacities[phase] == 0;
    if (lacks_heat || (!medium->temperatures.empty() && !set.particles().carries(phase, State::temperature)))
      throw InputError(
          place,
          text(name_of(phase), " has no temperature; give its material a THERMALCAPACITY and a THERMALCONDUCTIVITY"));
  }
}

}  // namespace

HeatExchange::HeatExchange(ParticleSet& set, maxwell::MaxwellField& field, const std::vector<LoadPhase>& phases,
                           double allowed_change, const Place& place, const Restart* restart)
    : set_(set),
      field_(field),
      depositor_(field.solver().plan(), phases, set.models().properties().size),
      allowed_change_(allowed_change),
      place_(place),
      is_continued_(restart != nullptr) {
  check_loads(set, field.solver().plan(), phases, place);
  if (restart == nullptr) return;
  maxwell::read_state([this](maxwell::Archive& state) { archive(state); }, *restart);
  powers_ = field_.monitors().absorption().power_in_load();
}

void HeatExchange::archive(maxwell::Archive& archive) {
  archive.number("heating/next look", next_look_);
  archive.number("heating/interval", interval_);
  archive.number("heating/change", change_);
  archive.number("heating/power", power_);
  archive.number("heating/energy", energy_);
}

void HeatExchange::write_restart(Hdf5File& part) {
  maxwell::write_state([this](maxwell::Archive& state) { archive(state); }, part);
}

void HeatExchange::start() {
  if (is_continued_) return;
  const Survey survey = look();
  // Particles may yet flow in.
  if (survey.bounds.is_empty())
    log::info("heating:   no particle of a load is in the electromagnetic domain at the start");
}

Survey HeatExchange::look() {
  ParticleContainer& particles = set_.particles();
  const bool is_first = field_.solver().steps() == 0;
  Survey survey;
  Deposit deposit;
  timed("heating::deposit", [&] {
    survey = depositor_.survey(particles);
    deposit = depositor_.deposit(particles, survey);
    const double change = is_first ? 0 : change_between(field_.solver().load(), deposit.load);
    growth_ = change - std::exchange(change_, change);
  });
  if (survey.outlier) {
    const auto& [load, temperature] = *survey.outlier;
    const std::string message =
        load.medium->origin.of("TEMPERATURES")
            .describe(text("a particle of ", name_of(load.phase), " has the temperature ", temperature,
                           ", for which the table gives no permittivity; extend it"));
    if (is_first) throw InputError(message);
    throw Breakdown(message);
  }
  if (is_first || change_ > allowed_change_) {
    const maxwell::EdgeBlock edges = deposit.load.edges;
    field_.solve_for(std::exchange(deposit.load, {.edges = edges}));
    powers_ = field_.monitors().absorption().power_in_load();
    change_ = 0;
  }
  const TimedRegion timer("heating::hand_out");
  power_ = depositor_.hand_out(powers_, field_.solver().load().edges, deposit, particles,
                               power_state(particles.state_table()));
  return survey;
}

void HeatExchange::transfer(const Step& step) {
  energy_ += power_ * step.size;
  if (step.number < next_look_) return;
  const double travel = look().speed * step.size / depositor_.reach();
  constexpr double most_travel_in_step = 4, travel_between_looks = 0.25, longest_interval = 50;
  if (travel > most_travel_in_step && !set_.input().dynamic.is_adaptive) {
    throw Breakdown(
        place_.describe(text("the load moves by ", travel * depositor_.reach(),
                             " m in a step, and gets its heat only once in each; take a shorter TIMESTEP, or none")));
  }
  const double by_change = growth_ > 0 ? interval_ * allowed_change_ / (2 * growth_) : HUGE_VAL;
  interval_ = static_cast<int>(
      std::max(1.0, std::min({travel_between_looks / travel, by_change, 2.0 * interval_, longest_interval})));
  next_look_ = step.number + interval_;
}

void HeatExchange::conclude(Report& report) {
  report.power.emplace_back("load", power_);
  report.power.emplace_back("energy_of_load", energy_);
  log::info(text("heating:   the load takes ", power_, " at the end, and has taken an energy of ", energy_));
}

}  // namespace sluice::heating
