#include "solid/solid_field.hpp"

#include <iomanip>

#include "core/log.hpp"
#include "core/text.hpp"
#include "solid/output/mode_files.hpp"
#include "solid/structure/loose_parts.hpp"
#include "solid/structure/restart.hpp"

namespace sluice::solid {

SolidField::SolidField(ListedMesh& mesh, const Input& input, const Functions& functions,
                       const std::deque<CheckSettings>& checks, const Restart* restart)
    : checks_(checks), model_(mesh, input, functions), solver_(model_, restart), output_(solver_) {}

void SolidField::check_step(double step, const Place& place) const {
  if (model_.input.divides_steps()) {
    if (step > model_.stable_step())
      log::info(text("substeps:  ", std::ceil(step / model_.stable_step()),
                     " in each step of the solid, so that it is stable"));
  } else if (model_.input.dynamic.is_explicit() && step > 2 * model_.stable_step()) {
    log::warning(place.describe(text("the solid's step of ", step, " is above its stable step of about ",
                                     std::setprecision(3), model_.stable_step(), ", so the run may blow up")));
  }
}

void SolidField::introduce(const Clock& clock) {
  has_steps_ = !clock.is_finished();
  const Mesh& mesh = model_.mesh;
  const Division& whole = mesh.listed.division;
  std::map<std::string, long> by_cell;
  std::int64_t own_elements = 0;
  for (std::size_t k = 0; k < mesh.blocks.size(); ++k) {
    const ElementKind& kind = mesh.listed.blocks[k].kind;
    by_cell[kind.cell->name + (kind.raised_from != nullptr ? " raised from " + kind.raised_from->name : "")] +=
        whole.element_counts[k];
    own_elements += mesh.blocks[k].size();
  }
  std::vector<std::string> counts;
  for (const auto& [name, count] : by_cell) counts.push_back(text(count, ' ', name));
  const std::int64_t held =
      std::ranges::count_if(model_.constraints, [&](const Constraint& own) { return mesh.owns(own.node); });
  log::info(text("solid:     ", joined(counts), "; ", whole.node_count, " nodes, ",
                 mpi::combined(held, mpi::Combine::Sum), " with supports"));
  if (mpi::size() > 1) {
    const double copies =
        static_cast<double>(mpi::combined(own_elements, mpi::Combine::Sum)) / mesh.size().elements - 1;
    log::info(text("division:  by ", whole.method, "; halos add ", std::fixed, std::setprecision(1), 100 * copies,
                   " % to the elements"));
  }
  if (const std::optional<Contact>& contact = solver_.structure().contact)
    log::info("contact:   " + contact->summary());
  constexpr double far_higher = 10;
  if (const FrequencySurvey& survey = mesh.frequencies;
      survey.count > 0 && survey.highest > far_higher * survey.usual())
    log::info(text("stiffest:  element ", survey.element, " at ", survey.position, " allows only 1/",
                   std::round(survey.highest / survey.usual()),
                   " of the step of a usual one; mend the mesh there, or take an implicit DYNAMICTYPE"));
  if (!has_own_steps_) return;
  const DynamicSettings& dynamic = model_.input.dynamic;
  log::info(text(
      "steps:     ", clock.final_step() - clock.now().step, " of ", dynamic.time_step,
      dynamic.is_explicit() ? text(" (stable step: about ", std::setprecision(3), model_.stable_step(), ')') : ""));
  check_step(dynamic.time_step, dynamic.origin.of("TIMESTEP"));
}

void SolidField::inspect() {
  const DynamicSettings& dynamic = model_.input.dynamic;
  const std::optional<std::string> loose = find_loose_part(model_, solver_.structure().partition);
  if (loose && dynamic.is_static() && !solver_.may_be_loose()) dynamic.origin.fail("DYNAMICTYPE", *loose);
  log::info("supports:  " + loose.value_or("every body is held"));
}

void SolidField::name_outputs(OutputNames& names) const {
  add_vtk_series(names, "structure");
  add_vtk_series(names, "failure-structure");
  if (model_.input.modes) name_mode_files(names);
}

void SolidField::write_output(const Clock& clock, OutputStage stage) {
  if (stage != OutputStage::States) return;
  output_.write(clock);
  if (clock.is_finished()) analyse_modes();
}

void SolidField::open_output(const OutputPlace& place) {
  output_.open(place_ = place);
  if (place.earlier && !has_steps_) analyse_modes();
}

void SolidField::analyse_modes() {
  if (!model_.input.modes) return;
  const std::vector<Mode> modes = find_modes(solver_.structure(), solver_.now().time);
  write_modes(modes, solver_.structure(), solver_.now(), place_);
  for (const Mode& mode : modes) frequencies_.push_back(mode.frequency);
}

void SolidField::add_to(Scenery& scenery) { add_mesh(model_.mesh.bounds, scenery); }

Box SolidField::roaming_box(const PictureSettings& picture) {
  if (picture.hides_solid) return {};
  const Box box = output_.skin().bounds(&solver_.structure().now.displacement, picture.magnification);
  return box.widened(0.01 * norm(box.size()));
}

void SolidField::draw(Canvas& canvas) {
  if (!canvas.picture.hides_solid) output_.draw(canvas, has_own_steps_);
}

void SolidField::write_restart(Hdf5File& part) { write_solid(part, solver_.structure(), solver_.now().time); }

void SolidField::conclude(Report& report) {
  report.state_hash += state_hash(solver_.structure());
  if (solver_.implicit() == nullptr) return;
  const ImplicitScheme::Effort& effort = solver_.implicit()->effort();
  const LinearSystem::Effort& linear = solver_.implicit()->linear_effort();
  report.iterations.insert(report.iterations.end(), {{"newton", effort.newton_iterations},
                                                     {"linear_solves", linear.solves},
                                                     {"linear_solves_on_host", linear.solves_on_host},
                                                     {"linear_set_ups", linear.set_ups},
                                                     {"linear", linear.iterations},
                                                     {"step_cuts", effort.cuts}});
  log::info(text("newton:    ", effort.newton_iterations, " iterations, with ", linear.iterations,
                 " of the linear solver; ", effort.cuts, " steps were cut"));
}

std::vector<CheckedValue> SolidField::check_results() {
  Readings readings{solver_};
  return check_all(checks_, [&](const CheckSettings& check) {
    const Quantity& quantity = check.quantities.front();
    model_.check_quantities(check.quantities, check.origin);
    if (quantity.kind != Quantity::Kind::Frequency)
      return measure(readings, {model_.mesh.listed, solver_.structure().partition, check.address, check.origin},
                     quantity);
    if (quantity.component > std::ssize(frequencies_)) check.origin.fail("MODE", "the solid has not so many");
    return frequencies_[quantity.component - 1];
  });
}

}  // namespace sluice::solid
