#include "core/simulation/assembly.hpp"

#include <algorithm>

#include "core/parallel/mpi.hpp"
#include "core/system/signals.hpp"
#include "core/timers.hpp"

namespace sluice {
namespace {

Assembly assemble(const Problem& problem) {
  const std::unique_ptr<Restart> restart = problem.restart ? std::make_unique<Restart>(*problem.restart) : nullptr;
  Assembly assembly;
  for (const std::unique_ptr<Module>& module : problem.modules) module->add_to(assembly, restart.get());
  return assembly;
}

}  // namespace

std::vector<Participant*> Assembly::participants() const {
  std::vector<Participant*> all;
  for (const std::unique_ptr<Field>& field : fields) all.push_back(field.get());
  for (const std::unique_ptr<Exchange>& exchange : exchanges) all.push_back(exchange.get());
  return all;
}

TimeLoop::TimeLoop(const Problem& problem)
    : assembly_(assemble(problem)),
      clock_(problem.schedule, problem.restart ? problem.restart->step : 0, assembly_.start_time, stable_step()) {
  finish_if_done();
}

void TimeLoop::finish_if_done() {
  if (std::ranges::any_of(assembly_.fields, &Field::is_done)) clock_.finish_now();
}

double TimeLoop::stable_step() const {
  double step = HUGE_VAL;
  for (const std::unique_ptr<Field>& field : assembly_.fields) step = std::min(step, field->stable_step());
  return step;
}

bool TimeLoop::is_driven(const Field& field) const {
  return std::ranges::any_of(assembly_.exchanges, [&](const auto& exchange) { return exchange->drives(field); });
}

void TimeLoop::start() {
  for (const std::unique_ptr<Field>& field : assembly_.fields) {
    if (!is_driven(*field)) field->start();
  }
  for (const std::unique_ptr<Exchange>& exchange : assembly_.exchanges) exchange->start();
}

void TimeLoop::take(const Step& step) {
  for (const std::unique_ptr<Field>& field : assembly_.fields) {
    if (!is_driven(*field)) field->advance(step);
  }
  for (const std::unique_ptr<Exchange>& exchange : assembly_.exchanges) exchange->transfer(step);
  clock_.tick(step);
  finish_if_done();
}

void TimeLoop::advance() {
  constexpr int most_repetitions = 3;
  const auto& fields = assembly_.fields;
  for (const std::unique_ptr<Field>& field : fields) field->adapt();
  // A refusal ends the step, so the fields behind the last one that may refuse have not moved by then.
  const auto behind = std::find_if(fields.rbegin(), fields.rend(), std::mem_fn(&Field::may_refuse_step)).base();
  const bool can_repeat =
      behind != fields.begin() && std::all_of(fields.begin(), behind, std::mem_fn(&Field::save_step));
  for (int repetitions = 0;; ++repetitions) {
    try {
      return take(clock_.plan(stable_step()));
    } catch (const StepTooLong&) {
      if (!can_repeat || repetitions == most_repetitions) throw;
      std::for_each(fields.begin(), behind, std::mem_fn(&Field::restore_step));
    }
  }
}

void TimeLoop::finish_step() {
  for (const std::unique_ptr<Field>& field : assembly_.fields) field->finish_step();
}

void TimeLoop::verify() {
  for (const std::unique_ptr<Field>& field : assembly_.fields) field->verify();
}

int TimeLoop::stop_signal() const {
  std::optional<int> signal;
  for (const std::unique_ptr<Field>& field : assembly_.fields) signal = std::max(signal, field->stop_signal());
  return signal ? *signal : mpi::combined(sluice::stop_signal(), mpi::Combine::Max);
}

void TimeLoop::write_restart(const std::filesystem::path& prefix) {
  const TimedRegion timer("output::restart");
  verify();
  for (const std::unique_ptr<Field>& field : assembly_.fields) field->prepare_restart();
  sluice::write_restart(prefix, clock_.now().step, [this](Hdf5File& part) {
    for (Participant* participant : assembly_.participants()) participant->write_restart(part);
  });
}

}  // namespace sluice
