#include "particle/io/output/result_checks.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "core/parallel/mpi.hpp"
#include "core/text.hpp"
#include "particle/models/bodies/model.hpp"
#include "particle/walls/walls.hpp"

namespace sluice {
namespace {

using Subject = ResultCheck::Subject;
using Results = std::vector<std::optional<double>>;

/// 4C's quantities of a subject. Each vector stands for three, with x, y and z appended.
struct Quantities {
  std::vector<std::string> vectors, scalars;
  const char* help;
};

Quantities quantities_of(Subject subject) {
  switch (subject) {
    case Subject::Particle:
      return {{"pos", "vel", "acc", "angvel", "tempgrad"},
              {"radius", "density", "pressure", "temperature", "pd_damage_phi"},
              "`pos`, `vel`, `acc`, `angvel` or `tempgrad` with `x`, `y` or `z` appended; `radius`, `density`, "
              "`pressure`, `temperature` or `pd_damage_phi`."};
    case Subject::Body:
      return {{"pos", "vel", "angvel"}, {"mass"}, "`pos`, `vel` or `angvel` with `x`, `y` or `z` appended, or `mass`."};
    default:
      return {{"pos", "disp"},
              {"nwalleles", "nwallnodes"},
              "`pos` or `disp` with `x`, `y` or `z` appended; `nwalleles` or `nwallnodes`."};
  }
}

struct Component {
  std::string name;
  int axis = 0;
};

Component component_of(const ResultCheck& check) {
  const std::string& quantity = check.quantity;
  if (std::ranges::count(quantities_of(check.subject).scalars, quantity) > 0) return {quantity};
  return {quantity.substr(0, quantity.size() - 1), quantity.back() - 'x'};
}

void declare_wall_address(input::Keys& keys, ResultCheck& check) {
  keys.custom("DIS", "string", "`particlewalls`.", [](const input::Value& value) { value.one_of({"particlewalls"}); });
  keys.add("NODE", check.identifier, "The number of the node, from 1.").at_least(1).default_value.clear();
  keys.add("SPECIAL", check.is_special, "In its place, for the two counts.");
  keys.then([&check] {
    const bool is_count = check.quantity.starts_with("nwall");
    if (check.is_special != is_count || check.origin.has("NODE") == is_count)
      check.origin.fail("QUANTITY", is_count ? "needs SPECIAL: true, and no NODE" : "needs a NODE, and no SPECIAL");
  });
}

void declare_check(input::Keys& keys, ResultCheck& check, Subject subject) {
  keys.remember(check.origin);
  check.subject = subject;
  if (subject == Subject::Wall) {
    declare_wall_address(keys, check);
  } else {
    keys.add("ID", check.identifier,
             subject == Subject::Body ? "The `RIGIDCOLOR` of the body."
                                      : "Position of the particle in `PARTICLES` and then `PARTICLE GEOMETRY`, from 0.")
        .at_least(0)
        .required();
  }
  if (subject == Subject::Particle) {
    keys.custom("PHASE", "phase",
                "Its phase. It is needed if the run has several models, each of which numbers its own particles.",
                [&check](const input::Value& value) { check.phase = read_phase(value); });
  }
  keys.custom("QUANTITY", "string", quantities_of(subject).help,
              [&check](const input::Value& value) {
                const Quantities known = quantities_of(check.subject);
                std::vector<std::string> names = known.scalars;
                for (const std::string& vector : known.vectors)
                  names.insert(names.end(), {vector + 'x', vector + 'y', vector + 'z'});
                check.quantity = names[value.one_of(names)];
              })
      .required();
  keys.add("VALUE", check.expected, "The expected value.").required();
  keys.add("TOLERANCE", check.tolerance, "The largest absolute error that passes.").above(0).required();
  keys.add("NAME", check.label, "A label for messages.");
}

std::optional<double> value_of_particle(const ParticleContainer& particles, long i, const Component& component) {
  static const std::map<std::string, State> states{{"pos", State::position},
                                                   {"vel", State::velocity},
                                                   {"acc", State::acceleration},
                                                   {"angvel", State::angular_velocity},
                                                   {"radius", State::radius},
                                                   {"density", State::density},
                                                   {"pressure", State::pressure},
                                                   {"temperature", State::temperature},
                                                   {"tempgrad", State::temperature_gradient}};
  const StateTable& table = particles.state_table();
  const auto is_named = [&](const StateInfo& info) { return Quantity{info.state}.name(table) == component.name; };
  const State state =
      states.contains(component.name) ? states.at(component.name) : std::ranges::find_if(table, is_named)->state;
  const Phase phase = particles.phases().read()[i];
  if (!particles.carries(phase, state)) return particles.constant(phase, state);
  return particles.get_ptr_to_state(state)[i * table[state].dimension + component.axis];
}

void find_particles(const ParticleContainer& particles, const std::deque<ResultCheck>& checks, Results& results) {
  std::unordered_multimap<Identifier, std::size_t> checks_of_particle;
  for (std::size_t k = 0; k < checks.size(); ++k) {
    if (checks[k].subject == Subject::Particle) checks_of_particle.emplace(checks[k].identifier, k);
  }
  struct Found {
    std::size_t check;
    double value;
  };
  std::vector<Found> found;
  const Identifier* identifiers = particles.identifiers().read();
  const Phase* phases = particles.phases().read();
  for (int i = 0; i < particles.size(); ++i) {
    for (auto [entry, end] = checks_of_particle.equal_range(identifiers[i]); entry != end; ++entry) {
      if (checks[entry->second].phase.value_or(phases[i]) != phases[i]) continue;
      if (const auto value = value_of_particle(particles, i, component_of(checks[entry->second])))
        found.push_back({entry->second, *value});
    }
  }
  for (const Found& result : mpi::gather(found)) results[result.check] = result.value;
}

std::optional<double> value_of_body(const rigid::Bodies& bodies, const ResultCheck& check) {
  const std::optional<rigid::Body> body = bodies.find(check.identifier);
  if (!body || body->is_empty()) return std::nullopt;
  const auto [name, axis] = component_of(check);
  return name == "mass" ? body->mass
                        : (name == "pos"   ? body->position
                           : name == "vel" ? body->velocity
                                           : body->spin)[axis];
}

std::optional<double> value_of_wall(const wall::Walls& walls, const ResultCheck& check) {
  const wall::Mesh& mesh = walls.mesh();
  const auto [name, axis] = component_of(check);
  if (check.is_special) return name == "nwalleles" ? mesh.facets.size() : mesh.nodes.size();
  const auto node = mesh.numbered_nodes.find(check.identifier);
  if (node == mesh.numbered_nodes.end() || (name == "disp" && !walls.is_moving())) return std::nullopt;
  return walls.node_positions()[node->second][axis] - (name == "disp" ? mesh.nodes[node->second][axis] : 0);
}

}  // namespace

std::string ResultCheck::subject_name() const {
  if (is_special) return "the walls";
  return text(subject == Subject::Particle ? "particle "
              : subject == Subject::Body   ? "body "
                                           : "wall node ",
              identifier);
}

void declare_checks(input::Keys& keys, std::deque<ResultCheck>& checks, std::size_t entry) {
  keys.one_of<Subject>("check",
                       {{"PARTICLE", Subject::Particle, "A check of one particle."},
                        {"RIGIDBODY", Subject::Body, "A check of one rigid body."},
                        {"PARTICLEWALL", Subject::Wall, "A check of the mesh walls."}},
                       [&checks, entry](input::Keys& inner, Subject subject) {
                         checks.emplace_back().entry = entry;
                         declare_check(inner, checks.back(), subject);
                       });
}

Results find_results(const Scene& scene, const std::deque<ResultCheck>& checks) {
  if (checks.empty()) return {};
  Results results(checks.size());
  if (scene.walls != nullptr) scene.walls->fetch_far_nodes();
  find_particles(scene.particles, checks, results);
  const auto* bodies = scene.set.models().find<rigid::BodyModel>();
  for (std::size_t k = 0; k < checks.size(); ++k) {
    if (checks[k].subject == Subject::Body && bodies != nullptr)
      results[k] = value_of_body(bodies->bodies(), checks[k]);
    if (checks[k].subject == Subject::Wall && scene.walls != nullptr)
      results[k] = value_of_wall(*scene.walls, checks[k]);
  }
  return results;
}

}  // namespace sluice
