#include "solid/schemes/solver.hpp"

#include "core/text.hpp"
#include "solid/schemes/central_differences.hpp"
#include "solid/structure/loose_parts.hpp"
#include "solid/structure/restart.hpp"

namespace sluice::solid {

Solver::Solver(const Model& model, const Restart* restart)
    : structure_(model),
      now_{0, model.input.dynamic.start_time, model.input.dynamic.start_time},
      is_continued_(restart != nullptr) {
  if (structure_.dynamic.is_explicit()) {
    scheme_ = std::make_unique<CentralDifferences>(structure_);
  } else {
    scheme_ = std::make_unique<ImplicitScheme>(structure_);
  }
  if (restart != nullptr)
    mpi::together([&] {
      now_ = read_solid(*restart, structure_);
      continues_statics_ = was_static(*restart);
    });
}

void Solver::start() {
  if (const auto loose =
          structure_.dynamic.is_static() ? find_loose_part(structure_.model, structure_.partition) : std::nullopt)
    throw Breakdown(*loose + ". Statics has no inertia to stop that");
  is_continued_ ? structure_.resume(now_.time, continues_statics_) : structure_.start(now_.time);
  if (const Failure fault = structure_.elements.take_fault()) fail(*fault);
  watch_.emplace(structure_);
}

void Solver::advance(double size) {
  check(scheme_->step(now_.step + 1, now_.time, size));
  tick(size);
}

void Solver::tick(double size) {
  constexpr int steps_between_faults = 16, steps_between_energies = 64;
  now_ = {now_.step + 1, now_.time + size, now_.time};
  if (ImplicitScheme* scheme = implicit()) scheme->add_work();
  if (implicit() != nullptr || now_.step % steps_between_energies == 0) return verify();
  if (now_.step % steps_between_faults != 0) return;
  if (const Failure fault = structure_.elements.take_fault()) fail(watch_->look().value_or(*fault));
}

void Solver::check(const Failure& failure) {
  if (failure)
    throw Breakdown(text("the solid fails in step ", now_.step + 1, " from t = ", now_.time, ": ", *failure));
}

void Solver::verify() {
  const Failure fault = structure_.elements.take_fault();
  if (const Failure growth = watch_->look()) fail(*growth);
  if (fault) fail(*fault);
}

void Solver::fail(const std::string& reason) const {
  throw Breakdown(
      text("the solid has failed by step ", now_.step, " at t = ", now_.time, ": ", reason, likely_cause()));
}

std::string Solver::likely_cause() const {
  const Model& model = structure_.model;
  const DynamicSettings& dynamic = structure_.dynamic;
  if (dynamic.is_static() || now_.step == 0) return "";
  if (dynamic.scheme == SchemeType::OneStepTheta && model.input.theta < 0.5)
    return "\nlikely cause: OneStepTheta is unstable with a THETA below 0.5";
  if (!dynamic.is_explicit())
    return "\nlikely cause: the step is too long for so large a motion; shorten it, or take GenAlpha with a RHO_INF "
           "such as 0.8";
  if (model.input.divides_steps() || structure_.step_size <= model.stable_step() / 2) return "";
  return text("\nlikely cause: its step is ", structure_.step_size, ", and the stable one is about ",
              std::setprecision(3), model.stable_step(), " at rest and less once elements are squeezed");
}

}  // namespace sluice::solid
