#include "solid/solver.hpp"

#include "core/text.hpp"
#include "solid/restart.hpp"
#include "solid/schemes/central_differences.hpp"
#include "solid/setup/loose_parts.hpp"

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
  if (restart != nullptr) mpi::together([&] { now_ = read_solid(*restart, structure_); });
}

void Solver::start() {
  const Model& model = structure_.model;
  if (const auto loose = structure_.dynamic.is_static() ? find_loose_part(model.mesh, model.constraints) : std::nullopt)
    throw Breakdown(*loose + ". Statics has no inertia to stop that");
  if (is_continued_) return structure_.supports.move_to(now_.time);
  structure_.start(now_.time);
  verify();
}

int Solver::final_step() const { return structure_.dynamic.final_step(now_.step, now_.time); }

bool Solver::is_finished() const { return final_step() == now_.step; }

void Solver::advance() {
  const double size = structure_.dynamic.time_step;
  check(scheme_->step(now_.step + 1, now_.time, size));
  tick(size);
}

void Solver::tick(double size) {
  constexpr int steps_between_looks = 16;
  now_ = {now_.step + 1, now_.time + size, now_.time};
  if (now_.step % steps_between_looks == 0) verify();
}

void Solver::check(const Failure& failure) {
  if (failure)
    throw Breakdown(text("the solid fails in step ", now_.step + 1, " from t = ", now_.time, ": ", *failure));
}

void Solver::verify() {
  const Failure fault = structure_.elements.take_fault();
  if (!fault) return;
  const bool is_too_fast =
      structure_.dynamic.is_explicit() && structure_.step_size > structure_.model.stable_step() / 2;
  throw Breakdown(text(
      "the solid has failed by step ", now_.step, " at t = ", now_.time, ": ", *fault,
      is_too_fast
          ? text("\nlikely cause: its step is ", structure_.step_size, ", and the stable one is about ",
                 std::setprecision(3), structure_.model.stable_step(), " at rest and less once elements are squeezed")
          : ""));
}

}  // namespace sluice::solid
