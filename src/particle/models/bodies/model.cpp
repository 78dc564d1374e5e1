#include "particle/models/bodies/model.hpp"

#include <cstring>

#include "core/log.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/models/bodies/assembly.hpp"
#include "particle/models/bodies/restraints.hpp"

namespace sluice::rigid {
namespace {

using Number = std::int64_t;

void write_bodies(Hdf5File& part, const std::vector<Body>& bodies) {
  part.write("bodies/count", std::vector<Number>{std::ssize(bodies)});
  for (const BodyMember& member : body_members) {
    std::vector<double> values(bodies.size() * member.width);
    for (std::size_t k = 0; k < bodies.size(); ++k)
      std::memcpy(&values[k * member.width], reinterpret_cast<const char*>(&bodies[k]) + member.offset,
                  member.width * sizeof(double));
    part.write(text("bodies/", member.name), values.data(), bodies.size(), member.width);
  }
}

std::vector<Body> read_bodies(const Hdf5File& part) {
  std::vector<Body> bodies(part.read_one<Number>("bodies/count"));
  for (const BodyMember& member : body_members) {
    std::vector<double> values(bodies.size() * member.width);
    part.read(text("bodies/", member.name), {0, static_cast<int>(bodies.size())}, member.width, values.data());
    for (std::size_t k = 0; k < bodies.size(); ++k)
      std::memcpy(reinterpret_cast<char*>(&bodies[k]) + member.offset, &values[k * member.width],
                  member.width * sizeof(double));
  }
  return bodies;
}

Feature free_bodies(const std::optional<Place>& used_at) {
  return {.name = "free bodies", .used_at = used_at, .traits = {trait::sums_over_set}};
}

Feature restrained_bodies(const std::optional<Place>& used_at, bool bodies_melt) {
  return {.name = "joints and mooring lines",
          .used_at = used_at,
          .traits = {"free bodies", trait::sums_over_set},
          .exclusions = {{"FLIP", "its pressure moves the bodies as if they were free"},
                         {"phase change", "a body that melts would lose the points that they hold", bodies_melt}}};
}

class BodyInput : public ModelInput {
 public:
  void declare(input::Keys& sections) override {
    sections.list("BODY JOINTS", restraints_.joints,
                  "A list of [hinges and sliders](joints-and-moorings.md) for rigid bodies.");
    sections.list("MOORING LINES", restraints_.lines,
                  "A list of the [lines](joints-and-moorings.md#mooring-lines) that hold them.");
  }
  std::vector<Feature> features() const override { return {free_bodies({}), restrained_bodies({}, true)}; }

  std::unique_ptr<Model> make(const ParticleInput& input, const MatterProperties& matter,
                              const Restart* restart) const override {
    if (input.dynamic.moves_bodies && input.dynamic.declares(Phase::rigid))
      return std::make_unique<BodyModel>(input, matter, restraints_, restart);
    const std::optional<Place> place = restraints_.place();
    if (place && (!input.has_other_sets || input.dynamic.declares(Phase::rigid)))
      throw InputError(*place, "needs a shape of rigidphase, and RIGID_BODY_MOTION: true");
    return nullptr;
  }

 private:
  RestraintSettings restraints_;
};

}  // namespace

BodyModel::BodyModel(const ParticleInput& input, const MatterProperties& matter, const RestraintSettings& restraints,
                     const Restart* restart)
    : input_(input), matter_(matter), place_of_restraints_(restraints.place()) {
  if (place_of_restraints_) restraints_ = std::make_unique<Restraints>(restraints, input, matter, restart);
  if (restart != nullptr && restart->first_part().has("bodies")) of_restart_ = read_bodies(restart->first_part());
}

BodyModel::~BodyModel() = default;

Needs BodyModel::needs() const {
  return {.chained_sweeps = 0,
          .record_bytes = 0,
          .allows_speculative_launch = true,
          .features = {free_bodies(input_.dynamic.origin.of("RIGID_BODY_MOTION")),
                       restrained_bodies(place_of_restraints_, matter_.melting.has_value())}};
}

void BodyModel::add_states(ParticleContainer& particles) const {
  particles.add_states(Phase::rigid, {State::force, State::inertia, State::body_colour, State::body_index,
                                      State::relative_position, State::body_frame_position});
}

void BodyModel::connect(ParticleContainer& particles, const Surroundings& surroundings) {
  housekeeping_ = &surroundings.housekeeping;
  neighbours_ = surroundings.neighbours;
  std::vector<Body> bodies = surroundings.is_continued
                                 ? std::move(of_restart_)
                                 : assemble_bodies(particles, input_, matter_, surroundings.functions);
  if (matter_.melting) {
    reshaping_.emplace(housekeeping_->domain(), input_.dynamic.adoption_radius, matter_.size,
                       matter_.melting->heaviest_particle);
    if (bodies.empty()) bodies.emplace_back();  // for what freezes
  }
  if (restraints_) restraints_->attach(bodies);
  bodies_.emplace(bodies, surroundings.usual_step, input_.numerics, restraints_.get());
}

void BodyModel::introduce() const { log::info(text("bodies:    ", bodies_->with_particles().size())); }

void BodyModel::follow_usual_step(double usual_step) {
  bodies_.emplace(bodies_->on_host(), usual_step, input_.numerics, restraints_.get());
}

void BodyModel::save_step() {
  bodies_->save();
  if (restraints_) restraints_->save();
}

void BodyModel::restore_step() {
  bodies_->restore();
  if (restraints_) restraints_->restore();
}

std::vector<StepLimit> BodyModel::step_limits(const Extremes& /*extremes*/) const {
  if (!restraints_) return {};
  return {{"springs and lines", restraints_->stable_step()}};
}

std::vector<Tally> BodyModel::tallies() const { return restraints_ ? restraints_->tallies() : std::vector<Tally>(); }

void BodyModel::end_step(ParticleContainer& particles, StepEnd& end) {
  if (!reshaping_ || !mpi::on_any_rank(end.has_changed_phases)) return;
  neighbours_->invalidate();
  housekeeping_->run(particles, true);
  timed("transitions::apply", [&] { bodies_->reshape(particles, *reshaping_); });
}

void BodyModel::write_restart(Hdf5File& part) const {
  if (const std::vector<Body> bodies = bodies_->on_host(); !bodies.empty()) write_bodies(part, bodies);
  if (restraints_) restraints_->write_restart(part);
}

std::unique_ptr<ModelInput> make_input() { return std::make_unique<BodyInput>(); }

}  // namespace sluice::rigid
