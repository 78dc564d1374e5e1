#include "solid/schemes/solver.hpp"

#include "core/text.hpp"
#include "solid/contact/self_crossing.hpp"
#include "solid/schemes/central_differences.hpp"
#include "solid/structure/loose_parts.hpp"
#include "solid/structure/restart.hpp"

namespace sluice::solid {

Solver::Solver(const Model& model, const Restart* restart)
    : structure_(model),
      now_{0, model.input.dynamic.start_time, model.input.dynamic.start_time},
      is_continued_(restart != nullptr),
      only_vibrates_(model.input.modes && model.input.dynamic.is_static() && !is_continued_ && model.is_at_ease()) {
  const auto is_linear = [](const Block& block) { return block.formulation.is_linear; };
  if (model.input.modes && !model.is_at_ease() && std::ranges::any_of(model.mesh.blocks, is_linear))
    throw InputError(model.mesh.listed.elements_section,
                     "the NATURAL FREQUENCIES of a loaded solid need KINEM: nonlinear, since linear elements do not "
                     "feel its stress; or leave the loads out");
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
  std::vector<int> is_loose;
  if (structure_.dynamic.is_static()) loose_part_ = find_loose_part(structure_.model, structure_.partition, &is_loose);
  if (loose_part_ && structure_.contact) upload(structure_.is_loose, is_loose);
  if (loose_part_ && !may_be_loose()) throw Breakdown(*loose_part_ + ". Statics has no inertia to stop that");
  is_continued_ ? structure_.resume(now_.time, continues_statics_) : structure_.start(now_.time);
  if (const Failure fault = structure_.take_fault()) fail(*fault);
  watch_.emplace(structure_);
}

bool Solver::may_be_loose() const { return structure_.contact || only_vibrates_; }

void Solver::advance(double size) {
  if (!only_vibrates_) check(scheme_->step(now_.step + 1, now_.time, size));
  tick(size);
}

void Solver::tick(double size) {
  constexpr int steps_between_faults = 16, steps_between_energies = 64;
  now_ = {now_.step + 1, now_.time + size, now_.time};
  if (ImplicitScheme* scheme = implicit()) scheme->add_work();
  if (implicit() != nullptr || now_.step % steps_between_energies == 0) return verify();
  if (now_.step % steps_between_faults != 0) return;
  if (const Failure fault = structure_.take_fault()) fail(watch_->look().value_or(*fault));
}

void Solver::check(const Failure& failure) {
  if (failure)
    throw Breakdown(
        text("the solid fails in step ", now_.step + 1, " from t = ", now_.time, ": ", *failure,
             loose_part_
                 ? text("\nlikely cause: ", *loose_part_,
                        ". Contact holds it only if the load presses it on, and sideways only as far as friction does")
                 : ""));
}

void Solver::verify() {
  const Failure fault = structure_.take_fault();
  if (const Failure growth = watch_->look()) fail(*growth);
  if (fault) fail(*fault);
  if (const Failure crossing = structure_.contact ? structure_.contact->find_crossing() : std::nullopt)
    fail(*crossing, false);
}

void Solver::look_for_self_crossing() {
  const Input& input = structure_.model.input;
  if (input.contact.is_everywhere || !input.contact.ties.empty() || input.numerics.follows_4c(Switch::solid_defaults))
    return;
  const Failure crossing = find_self_crossing(structure_.model, structure_.partition, structure_.now.displacement);
  if (!crossing) return;
  if (!input.contact.origin.has("SURFACES"))
    fail("it has passed through itself, where " + *crossing +
             ". Set SURFACES in CONTACT DYNAMIC to All, or to Named if that is meant",
         false);
  input.contact.origin.warn("SURFACES", "has let faces cross that no interface names, where " + *crossing);
}

void Solver::fail(const std::string& reason, bool guesses_cause) const {
  throw Breakdown(text("the solid has failed by step ", now_.step, " at t = ", now_.time, ": ", reason,
                       guesses_cause ? likely_cause() : ""));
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
