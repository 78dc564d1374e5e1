// What the field of particles prints, writes and reports.

#include <algorithm>
#include <iomanip>

#include "core/log.hpp"
#include "core/shapes/placement_keys.hpp"
#include "core/text.hpp"
#include "particle/extent.hpp"
#include "particle/io/output/drawing.hpp"
#include "particle/io/output/facets.hpp"
#include "particle/io/output/inspection.hpp"
#include "particle/io/output/state_hash.hpp"
#include "particle/io/particle_field.hpp"

namespace sluice {
namespace {

std::string limit_of(const ParticleSet& set) {
  const std::optional<double> stable = set.stable_step();
  return stable ? text(" (", set.models().properties().step_limit_name, ": about ", std::setprecision(3), *stable, ')')
                : " (no interaction limits the step)";
}

void warn_of_departures(const Departures& departures, bool is_domain_chosen) {
  std::vector<std::string> counts;
  for (std::size_t face = 0; face < face_names().size(); ++face) {
    if (departures.by_face[face] > 0) counts.push_back(text(departures.by_face[face], " through ", face_names()[face]));
  }
  if (!counts.empty())
    log::warning(text(departures.total(), " particles left the domain and were removed: ", joined(counts),
                      is_domain_chosen ? "; they had fallen past all walls, or flown very far" : ""));
}

/// The matter and the walls near it. Without walls, matter may go anywhere in a domain that the file gives.
Box frame_of(const ParticleSet& set) {
  const DomainSettings& domain = set.input().domain;
  const Box whole{domain.lower, domain.upper};
  const bool is_held = domain.has_walls && set.input().dynamic.wall_source != WallSource::BoundingBox;
  if (domain.matter.is_empty() || (!is_held && !domain.is_chosen())) return whole;
  constexpr double past_layers = 4;
  const double size = set.models().properties().size;
  const Box near = domain.described.within(domain.matter.widened(3 * norm(domain.matter.size()) + 50 * size));
  const double margin = past_layers * size + (is_held ? 0.02 : 0.2) * norm(near.size());
  const Box frame = near.widened(margin > 0 ? margin : 1).within(whole);
  return frame.is_empty() ? whole : frame;
}

}  // namespace

void ParticleField::introduce(const Clock& clock) {
  Report sizes;
  count(sizes);
  std::vector<std::string> counts;
  for (const auto& [name, number] : sizes.particles) counts.push_back(text(number, ' ', name));
  log::info(text("particles: ", joined(counts), "; precision ", sizes.precision));
  if (const wall::Walls* walls = sets_.front()->walls()) log::info(text("facets:    ", walls->mesh().facets.size()));
  for (const ParticleSet* set : sets_) {
    for (const std::unique_ptr<Model>& model : set->models()) model->introduce();
  }

  const Schedule& schedule = clock.schedule();
  const StepControl& steps = pacemaker().steps();
  const std::string size =
      schedule.is_adaptive
          ? text("at most ", std::setprecision(3), steps.usual_step(), ", adaptive")
          : text(schedule.time_step, steps.substeps() > 1 ? text(", each in ", steps.substeps(), " sub-steps") : "");
  log::info(text("steps:     ", schedule.is_adaptive ? "about " : "", clock.final_step() - clock.now().step, " of ",
                 size, limit_of(pacemaker())));
  for (const Member& member : members_) {
    if (member.set.get() == &pacemaker()) continue;
    const StepControl& own = member.set->steps();
    const std::string number =
        schedule.is_adaptive ? text("about ", std::ceil(steps.usual_step() / own.usual_step())) : text(own.substeps());
    log::info(text("substeps:  ", number, " of ", member.name, " in each", limit_of(*member.set)));
  }
}

void ParticleField::inspect() {
  for (const Member& member : members_) {
    if (members_.size() > 1) log::info("model:     " + member.name);
    describe_start(*member.set);
  }
  if (members_.size() > 1) start();  // which finds sets that meet
}

void ParticleField::name_outputs(OutputNames& names) const {
  for (const ParticleSet* set : sets_) sluice::name_outputs(*set, names);
  for (const ProbeSettings& probe : requests_.probes) {
    if (probe.kind == ProbeKind::Surface) SurfaceFiles::name_outputs(probe, names);
  }
}

void ParticleField::open_output(const OutputPlace& place) {
  place_ = place;
  if (!problem_.schedule.results.is_ever_due()) return;
  std::vector<std::string> names{"-particle-*.pvd"};
  std::vector<Scene> scenes;
  for (ParticleSet* set : sets_) {
    std::ranges::copy(outputs_.emplace_back(*set, place).table_names(), std::back_inserter(names));
    scenes.emplace_back(*set);
  }
  if (sets_.front()->walls() != nullptr) {
    wall_output_.emplace(scenes, place);
    names.emplace_back("-particlewalls.pvd");
  }
  log::info(text("output:    ", place.prefix.string(), joined(names, "\n           " + place.prefix.string())));
}

void ParticleField::write_output(const Clock& clock, OutputStage stage) {
  if (!clock.schedule().results.is_due(clock.now())) return;
  for (SetOutput& output : outputs_) output.write(clock.now(), stage);
  if (wall_output_ && stage == OutputStage::Forces) wall_output_->write(clock.now());
}

void ParticleField::wait_for_output() { std::ranges::for_each(outputs_, &SetOutput::wait); }

void ParticleField::write_failed_state(const OutputPlace& place) {
  for (const ParticleSet* set : sets_)
    sluice::write_failed_state(place.prefix, set->input().dynamic, place.vtk, set->particles(), set->now().step,
                               set->now().time);
}

std::vector<Probe> ParticleField::probes() {
  for (ParticleSet* set : sets_) probes_.emplace_back(*set, place_);
  std::vector<Probe> all;
  for (const ProbeSettings& settings : requests_.probes) {
    std::optional<Probe> sum;
    for (Probes& of_set : probes_) {
      if (const std::optional<Probe> probe = of_set.make(settings)) sum = sum ? sum_of(*sum, *probe) : *probe;
    }
    all.push_back(sum.value());
  }
  return all;
}

void ParticleField::add_to(Scenery& scenery) {
  for (const ParticleSet* set : sets_) {
    scenery.frame.include(frame_of(*set));
    scenery.contents = set->input().domain.matter;
    scenery.occupied.include(find_occupied_box(set->particles()));
    scenery.detail = std::max(scenery.detail, set->models().properties().size);
    scenery.gravity = set->input().dynamic.gravity;
  }
  scenery.with_walls.include(scenery.occupied);
  if (wall::Walls* walls = sets_.front()->walls()) {
    walls->fetch_far_nodes();
    for (const Vec3d& node : walls->node_positions()) scenery.with_walls.include(node);
  }
}

Box ParticleField::roaming_box(const PictureSettings& /*picture*/) {
  Box box;
  for (const ParticleSet* set : sets_) {
    const DomainSettings& domain = set->input().domain;
    if (domain.is_chosen() && !domain.has_walls)
      box.include(find_occupied_box(set->particles()).widened(set->models().properties().size));
  }
  return box;
}

void ParticleField::draw(Canvas& canvas) {
  std::optional<Quantity> quantity;
  // FIELD may name a quantity of another field, and then the particles are grey.
  if (const std::optional<input::Value>& field = canvas.picture.field)
    Mistakes().attempt([&] { quantity = read_quantity(*field, sets_.front()->particles().state_table()); });
  std::vector<const ParticleInput*> inputs;
  for (ParticleSet* set : sets_) {
    draw_particles(Scene(*set), quantity, canvas);
    inputs.push_back(&set->input());
  }
  if (const wall::Walls* walls = sets_.front()->walls(); walls != nullptr && mpi::is_root())
    draw_facets(*walls, inputs, canvas);
}

void ParticleField::count(Report& report) const {
  for (const Phase phase : all_phases) {
    for (const ParticleSet* set : sets_) {
      if (!set->input().dynamic.declares(phase)) continue;
      if (set->models().properties().precision == Precision::Mixed) report.precision = "Mixed";
      report.particles.emplace_back(
          name_of(phase), mpi::combined<std::int64_t>(set->particles().range_of(phase).size(), mpi::Combine::Sum));
    }
  }
}

void ParticleField::conclude(Report& report) {
  Departures departures;
  for (ParticleSet* set : sets_) {
    if (NeighbourList* lists = set->neighbours()) {
      const DecompositionRecord record = lists->decomposition().conclude();
      report.balance.most_owned += record.most_owned;
      report.balance.most_ghosts += record.most_ghosts;
      if (set == sets_.front()) {
        report.is_streamed = set->is_streamed();
        report.search = lists->walks_cells() ? "Cells" : "Lists";
        report.balance.largest_imbalance = record.balance.largest_imbalance;
        report.balance.mean_imbalance = record.balance.mean_imbalance;
        report.balance.rebalances = record.balance.rebalances;
      }
    }
    for (const std::unique_ptr<Model>& model : set->models()) model->conclude(report);
    std::ranges::transform(departures.by_face, set->housekeeping().departures.by_face, departures.by_face, std::plus{});
    report.state_hash += state_hash(set->particles());
  }
  warn_of_departures(departures, sets_.front()->input().domain.is_chosen());
}

std::vector<CheckedValue> ParticleField::check_results() {
  std::vector<CheckedValue> checked;
  for (const ResultCheck& check : requests_.checks) {
    checked.push_back({.entry = check.entry,
                       .quantity = check.quantity,
                       .subject = check.subject_name(),
                       .label = check.label,
                       .value = std::nullopt,
                       .expected = check.expected,
                       .tolerance = check.tolerance,
                       .place = check.origin.section});
  }
  for (ParticleSet* set : sets_) {
    const std::vector<std::optional<double>> values = find_results(Scene(*set), requests_.checks);
    for (std::size_t k = 0; k < values.size(); ++k) {
      if (values[k]) checked[k].value = values[k];
    }
  }
  return checked;
}

}  // namespace sluice
