#include "coupling/heating/exchange.hpp"

#include "core/log.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"

namespace sluice::heating {
HeatExchange::HeatExchange(std::unique_ptr<Carrier> carrier, maxwell::MaxwellField& field,
                           const std::vector<LoadPhase>& phases, double allowed_change, const Place& place,
                           const Restart* restart)
    : carrier_(std::move(carrier)),
      field_(field),
      depositor_(field.solver().plan(), phases, carrier_->spacing()),
      allowed_change_(allowed_change),
      place_(place),
      is_continued_(restart != nullptr) {
  if (restart == nullptr) return;
  step_ = restart->step();
  maxwell::read_state([this](maxwell::Archive& state) { archive(state); }, *restart);
  powers_ = field_.monitors().absorption().power_in_load();
}

void HeatExchange::archive(maxwell::Archive& archive) {
  archive.number("heating/next look", next_look_);
  archive.number("heating/interval", interval_);
  archive.number("heating/change", change_);
  archive.number("heating/growth", growth_);
  archive.number("heating/step size", step_size_);
  archive.number("heating/power", power_);
  archive.number("heating/energy", energy_);
}

void HeatExchange::write_restart(Hdf5File& part) {
  maxwell::write_state([this](maxwell::Archive& state) { archive(state); }, part);
}

void HeatExchange::start() {
  if (is_continued_ && field_.is_solved()) return;
  look();
  if (!field_.is_solved())
    throw RunError("a signal has stopped the run before its first step, while the field was solved");
}

void HeatExchange::check_temperatures(const Survey& survey, bool is_first) const {
  if (!survey.outlier) return;
  const auto& [load, temperature] = *survey.outlier;
  const std::string message = load.medium->origin.of("TEMPERATURES")
                                  .describe(text("a part of ", load.name, " has the temperature ", temperature,
                                                 ", for which the table gives no permittivity; extend it"));
  if (is_first) throw InputError(message);
  throw Breakdown(message);
}

void HeatExchange::check_resolution(const Deposit& deposit) const {
  constexpr double most_error = 0.3;
  for (const auto& [name, share] : depositor_.volumes_on_grid(deposit)) {
    if (std::abs(share - 1) <= most_error) continue;
    throw InputError(
        field_.solver().plan().input.settings.origin.of("SPACING"),
        text("is too coarse for the load: the grid has ", std::lround(100 * share), " % of the volume of ", name));
  }
}

/// If a signal cuts the solve short, the run writes a restart, and its continuation looks again.
void HeatExchange::look() {
  const std::vector<LoadPoints> points = carrier_->points();
  const bool is_first = field_.solver().steps() == 0, is_resumed = !is_first && !field_.is_solved();
  Survey survey;
  Deposit deposit;
  timed("heating::deposit", [&] {
    survey = depositor_.survey(points);
    deposit = depositor_.deposit(points, survey);
    if (is_first || is_resumed) return;
    const double change = change_between(field_.solver().load(), deposit.load);
    growth_ = change - std::exchange(change_, change);
  });
  check_temperatures(survey, is_first);
  if (is_first) check_resolution(deposit);
  if (is_first || change_ > allowed_change_) {
    const maxwell::EdgeBlock edges = deposit.load.edges;
    field_.set_load(std::exchange(deposit.load, {.edges = edges}));
    change_ = 0;
  }
  if (!field_.is_solved()) {
    field_.solve();
    if (!field_.is_solved()) return;
    powers_ = field_.monitors().absorption().power_in_load();
  }
  const TimedRegion timer("heating::hand_out");
  power_ = depositor_.hand_out(powers_, field_.solver().load().edges, deposit, points, carrier_->powers());
  carrier_->take_powers();
  if (!is_first) plan_next_look(survey.speed);
}

void HeatExchange::plan_next_look(double speed) {
  constexpr double most_travel_in_step = 4, travel_between_looks = 0.25, longest_interval = 50;
  const double travel = speed * step_size_ / depositor_.reach();
  if (travel > most_travel_in_step && !carrier_->adapts_step()) {
    throw Breakdown(
        place_.describe(text("the load moves by ", speed * step_size_,
                             " m in a step, and gets its heat only once in each; take a shorter TIMESTEP, or none")));
  }
  const double by_change = growth_ > 0 ? interval_ * allowed_change_ / (2 * growth_) : HUGE_VAL;
  interval_ = static_cast<int>(
      std::max(1.0, std::min({travel_between_looks / travel, by_change, 2.0 * interval_, longest_interval})));
  next_look_ = step_ + interval_;
}

void HeatExchange::transfer(const Step& step) {
  energy_ += power_ * step.size;
  step_size_ = step.size;
  step_ = step.number;
  if (step.number >= next_look_) look();
}

void HeatExchange::conclude(Report& report) {
  if (power_ == 0 && energy_ == 0) {
    // A load that came into the field later has not been through this check.
    const std::vector<LoadPoints> points = carrier_->points();
    check_resolution(depositor_.deposit(points, depositor_.survey(points)));
    log::warning(place_.describe("no load has taken any heat: none has a loss, or none was in the field"));
  }
  report.power.emplace_back("load", power_);
  report.power.emplace_back("energy_of_load", energy_);
  log::info(text("heating:   the load takes ", power_, " at the end, and has taken an energy of ", energy_));
}

}  // namespace sluice::heating
