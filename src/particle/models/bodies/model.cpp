#include "particle/models/bodies/model.hpp"

#include <cstring>

#include "core/log.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/models/bodies/assembly.hpp"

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

class BodyInput : public ModelInput {
 public:
  void declare(input::Keys& /*sections*/) override {}
  std::vector<Feature> features() const override { return {free_bodies({})}; }

  std::unique_ptr<Model> make(const ParticleInput& input, const MatterProperties& matter,
                              const Restart* restart) const override {
    if (!input.dynamic.moves_bodies || !input.dynamic.declares(Phase::rigid)) return nullptr;
    return std::make_unique<BodyModel>(input, matter, restart);
  }
};

}  // namespace

BodyModel::BodyModel(const ParticleInput& input, const MatterProperties& matter, const Restart* restart)
    : input_(input), matter_(matter) {
  if (restart != nullptr && restart->first_part().has("bodies")) of_restart_ = read_bodies(restart->first_part());
}

Needs BodyModel::needs() const {
  return {.chained_sweeps = 0,
          .record_bytes = 0,
          .allows_speculative_launch = true,
          .features = {free_bodies(input_.dynamic.origin.of("RIGID_BODY_MOTION"))}};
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
  bodies_.emplace(bodies, surroundings.usual_step, input_.numerics);
}

void BodyModel::introduce() const { log::info(text("bodies:    ", bodies_->with_particles().size())); }

void BodyModel::follow_usual_step(double usual_step) {
  bodies_.emplace(bodies_->on_host(), usual_step, input_.numerics);
}

void BodyModel::end_step(ParticleContainer& particles, StepEnd& end) {
  if (!reshaping_ || !mpi::on_any_rank(end.has_changed_phases)) return;
  neighbours_->invalidate();
  housekeeping_->run(particles, true);
  timed("transitions::apply", [&] { bodies_->reshape(particles, *reshaping_); });
}

void BodyModel::write_restart(Hdf5File& part) const {
  if (const std::vector<Body> bodies = bodies_->on_host(); !bodies.empty()) write_bodies(part, bodies);
}

std::unique_ptr<ModelInput> make_input() { return std::make_unique<BodyInput>(); }

}  // namespace sluice::rigid
