#include "particle/models/bodies/assembly.hpp"

#include <algorithm>
#include <utility>

#include "core/parallel/mpi.hpp"
#include "core/text.hpp"
#include "particle/geometry/geometry.hpp"
#include "particle/input/initial_values.hpp"

namespace sluice::rigid {
namespace {

struct Member {
  double body;
  Identifier identifier;
  Vec3d position;
  double mass, inertia;
};

/// A particle of a continuum counts as a ball, or in 2D as a disc, of its volume.
double own_inertia(const MatterProperties& matter, double mass, double radius) {
  using std::numbers::pi;
  if (!matter.lattice) return 0.4 * mass * radius * radius;
  const double spacing = matter.lattice->spacing;
  return mass * spacing * spacing * (matter.lattice->dimension == 2 ? 0.5 / pi : 0.4 * std::pow(3 / (4 * pi), 2.0 / 3));
}

std::vector<Member> own_members(ParticleContainer& particles, const MatterProperties& matter) {
  const IndexRange range = particles.range_of(Phase::rigid);
  const auto value = [&](State state, int i) {
    return particles.carries(Phase::rigid, state) ? particles.get_ptr_to_state(state)[i]
                                                  : *particles.constant(Phase::rigid, state);
  };
  std::vector<Member> members;
  for (int i = range.begin; i < range.end; ++i) {
    const double mass = value(State::mass, i), inertia = own_inertia(matter, mass, value(State::radius, i));
    particles.get_ptr_to_state_writable(State::inertia)[i] = inertia;
    members.push_back({value(State::body_colour, i), particles.identifiers().read()[i],
                       load(particles.get_ptr_to_state(State::position), i), mass, inertia});
  }
  return members;
}

Body make_body(std::span<const Member> members) {
  Body body;
  body.identifier = members.front().body;
  Vec3d moment;
  for (const Member& member : members) {
    body.mass += member.mass;
    moment += member.mass * member.position;
  }
  body.position = {moment.x / body.mass, moment.y / body.mass, moment.z / body.mass};
  for (const Member& member : members) {
    const Vec3d s = member.position - body.position;
    for (int axis = 0; axis < 3; ++axis) {
      body.inertia.rows[axis][axis] += member.inertia + member.mass * dot(s, s);
      body.inertia.rows[axis] += -member.mass * s[axis] * s;
    }
  }
  return body;
}

/// Every body that the input names must have got some particles, and some mass from them.
void check_masses(const std::vector<Body>& bodies, const ParticleInput& input) {
  std::map<int, Place> named = input.lines.first_of_body;
  const std::vector<int> of_shapes = bodies_of_shapes(input.shapes, input.lines.particles);
  for (std::size_t k = 0; k < of_shapes.size(); ++k) {
    if (input.shapes[k].phase == Phase::rigid) named.try_emplace(of_shapes[k], input.shapes[k].origin.section);
  }
  Mistakes mistakes;
  for (const auto& [identifier, place] : named) {
    const auto body = std::ranges::lower_bound(bodies, identifier, {}, &Body::identifier);
    if (body == bodies.end() || body->identifier != identifier) {
      mistakes.add({place, text("rigid body ", identifier,
                                " has no mass: all its particles lie outside the domain or inside other walls")});
    } else if (!std::isnormal(body->mass) || !std::isnormal(body->inertia.trace())) {
      mistakes.add({place, text("rigid body ", identifier,
                                " has no mass or no inertia that can be computed with; check INITDENSITY")});
    }
  }
  mistakes.throw_if_any();
}

void apply_initial_fields(std::vector<Body>& bodies, const ConditionSettings& conditions, const Functions& functions) {
  for (const InitialField& field : initial_fields) {
    const int number = (conditions.*field.numbers)[Phase::rigid].value_or(0);
    Vec3d Body::* const member = field.state == State::velocity           ? &Body::velocity
                                 : field.state == State::acceleration     ? &Body::acceleration
                                 : field.state == State::angular_velocity ? &Body::spin
                                                                          : &Body::driven_spin_rate;
    if (number <= 0 || field.state == State::temperature) continue;
    const InitialValues values(functions, number, conditions.origin.of(field.key));
    for (Body& body : bodies) body.*member = values.vector(body.position);
  }
}

}  // namespace

std::vector<Body> assemble_bodies(ParticleContainer& particles, const ParticleInput& input,
                                  const MatterProperties& matter, const Functions& functions) {
  const std::vector<Member> own = own_members(particles, matter);
  std::vector<Member> members = mpi::gather(own);
  std::ranges::sort(members, {}, [](const Member& member) { return std::pair(member.body, member.identifier); });
  std::vector<Body> bodies;
  for (auto first = members.begin(); first != members.end();) {
    const auto end =
        std::find_if(first, members.end(), [&](const Member& member) { return member.body != first->body; });
    bodies.push_back(make_body({std::exchange(first, end), end}));
  }
  check_masses(bodies, input);
  apply_initial_fields(bodies, input.conditions, functions);
  const bool may_freeze = matter.melting && matter.melting->may_freeze;
  if (may_freeze && (bodies.empty() || bodies.front().identifier != 0)) bodies.insert(bodies.begin(), Body{});

  int i = particles.range_of(Phase::rigid).begin;
  for (const Member& member : own) {
    const auto body = std::ranges::lower_bound(bodies, member.body, {}, &Body::identifier);
    const Vec3d offset = member.position - body->position;
    particles.get_ptr_to_state_writable(State::body_index)[i] = static_cast<double>(body - bodies.begin());
    for (const State state : {State::relative_position, State::body_frame_position})
      store(particles.get_ptr_to_state_writable(state), i, offset);
    if (!input.numerics.follows_4c(Switch::body_particle_velocity)) {
      store(particles.get_ptr_to_state_writable(State::velocity), i, body->velocity_at(offset));
      if (particles.stores(State::angular_velocity))
        store(particles.get_ptr_to_state_writable(State::angular_velocity), i, body->spin);
    }
    ++i;
  }
  return bodies;
}

}  // namespace sluice::rigid
