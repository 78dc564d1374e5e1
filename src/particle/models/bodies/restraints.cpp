#include "particle/models/bodies/restraints.hpp"

#include <numbers>
#include <set>

#include "core/loops.hpp"
#include "core/memory/upload.hpp"
#include "core/memory/views.hpp"
#include "core/restart/folder.hpp"
#include "core/text.hpp"
#include "particle/geometry/geometry.hpp"

namespace sluice::rigid {
namespace detail {

/// Joints that share a body are solved in turn, again and again.
constexpr int sweeps_of_a_chain = 30;

struct AllJoints {
  const Joint* joints;
  int count;

  template <class Visit>
  SLUICE_INLINE void sweep(Body* bodies, const Visit& visit) const {
    for (int k = 0; k < count; ++k) {
      Body ground;
      visit(joints[k], bodies[joints[k].body], joints[k].other == Joint::ground ? ground : bodies[joints[k].other]);
    }
  }
};

struct CloseJoints : AllJoints {
  Body* bodies;
  int sweeps;
  double time_step;

  SLUICE_INLINE void operator()(int /*only*/) const {
    for (int round = 0; round < sweeps; ++round)
      sweep(bodies, [&](const Joint& joint, Body& a, Body& b) { joint.close_after(time_step, a, b); });
  }
};

/// Finds the accelerations with which a kick leaves the joints closed.
struct HoldJoints : AllJoints {
  Body *bodies, *trials;
  int sweeps;
  double duration;
  bool is_start;

  SLUICE_INLINE void hold(Body* all, double time) const {
    for (int round = 0; round < sweeps; ++round)
      sweep(all, [&](const Joint& joint, Body& a, Body& b) { joint.hold(round == 0 ? time : 0, a, b); });
  }

  template <class Visit>
  SLUICE_INLINE void for_each_body(const Visit& visit) const {
    for (int k = 0; k < 2 * count; ++k) {
      const int number = k % 2 == 0 ? joints[k / 2].body : joints[k / 2].other;
      if (number != Joint::ground) visit(bodies[number], trials[number]);
    }
  }

  SLUICE_INLINE void operator()(int /*only*/) const {
    if (is_start) hold(bodies, 0);
    for_each_body([&](const Body& body, Body& trial) {
      trial = body;
      trial.kick(duration);
    });
    hold(trials, duration);
    for_each_body([&](Body& body, const Body& trial) {
      body.acceleration = 1 / duration * (trial.velocity - body.velocity);
      body.driven_spin_rate = 1 / duration * (trial.spin - body.spin);
    });
  }
};

void pull_by_lines(const DualArray<Line>& all, DualArray<LineNode>& all_nodes, DualArray<Vec3d>& all_forces,
                   Body* bodies, const Vec3d& gravity, double time_step) {
  const auto lines = read(all);
  const auto forces = write(all_forces);
  LineNode* nodes = all_nodes.write(MemorySpace::Device);
  for_each(
      "rigid::lines::advance", all.indices(),
      KOKKOS_LAMBDA(int k) { forces(k) = lines(k).advance(nodes, bodies[lines(k).body], gravity, time_step); });
  const int count = all.indices().end;
  for_each(
      "rigid::lines::pull", {0, 1}, KOKKOS_LAMBDA(int) {
        for (int k = 0; k < count; ++k) {
          Body& body = bodies[lines(k).body];
          body.acceleration += 1 / body.mass * forces(k);
          body.driven_spin_rate +=
              body.over_inertia(body.orientation, cross(body.orientation.rotate(lines(k).arm), forces(k)));
        }
      });
}

}  // namespace detail

namespace {

const char *const centres_table = "restraints/first centres", *const nodes_table = "restraints/nodes";
constexpr int node_width = sizeof(LineNode) / sizeof(double);

int index_of(int identifier, const std::vector<Body>& bodies) {
  return static_cast<int>(std::ranges::find(bodies, identifier, &Body::identifier) - bodies.begin());
}

/// The acceleration of a point of a body per force, at most.
double mobility_at(const Body& body, const Vec3d& arm) {
  return 1 / body.mass + dot(arm, arm) * Tensor{{body.inertia.solve({1, 0, 0}), body.inertia.solve({0, 1, 0}),
                                                 body.inertia.solve({0, 0, 1})}}
                                             .trace();
}

std::string label_of(const LineSettings& line, std::size_t number) {
  return line.name.empty() ? text("line", number + 1) : line.name;
}

}  // namespace

Restraints::Restraints(const RestraintSettings& settings, const ParticleInput& input, const MatterProperties& matter,
                       const Restart* restart)
    : settings_(settings), input_(input) {
  const Box& plane = input.domain.matter;
  liquid_density_ = matter.density_of_densest_fluid(input.dynamic.phases());
  std::set<int> joined;
  for (const JointSettings& joint : settings.joints) {
    if (!joint.origin.is_sound()) continue;
    const int body = identifier_of(joint.body, joint.origin.of("BODY"));
    const int other = joint.other.empty() ? Joint::ground : identifier_of(joint.other, joint.origin.of("TO"));
    if (other == body) joint.origin.fail("TO", "is the same body as BODY");
    for (const int own : {body, other}) {
      if (own != Joint::ground && !joined.insert(own).second) sweeps_ = detail::sweeps_of_a_chain;
    }
    for (int axis = 0; axis < 3 && joint.axis; ++axis) {
      if (matter.lacks(axis, plane) &&
          std::abs(std::abs((*joint.axis)[axis]) - (joint.kind == JointKind::Hinge ? 1 : 0)) > 1e-9)
        joint.origin.fail("AXIS", "would move the body out of the plane of the flow");
    }
  }
  std::set<std::string> names;
  for (const LineSettings& line : settings.lines) {
    if (!line.origin.is_sound()) continue;
    identifier_of(line.body, line.origin.of("BODY"));
    if (!names.insert(lower_case(label_of(line, names.size()))).second)
      line.origin.fail("NAME", "another line has this name");
    if (norm(line.fairlead - line.anchor) > 2 * line.length)
      line.origin.fail("LENGTH", text("is less than half of the ", norm(line.fairlead - line.anchor),
                                      " between ANCHOR and FAIRLEAD"));
    for (int axis = 0; axis < 3; ++axis) {
      for (const auto& [key, point] : {std::pair("FAIRLEAD", line.fairlead), std::pair("ANCHOR", line.anchor)}) {
        if (matter.lacks(axis, plane) && std::abs(point[axis] - plane.lower[axis]) > 1e-9 * line.length)
          line.origin.fail(key, "lies out of the plane of the flow");
      }
    }
    if (line.lies_on_seabed && !(dot(line.fairlead - line.anchor, input.dynamic.gravity) < 0))
      line.origin.fail("SEABED", "needs gravity, and a FAIRLEAD above the ANCHOR");
  }
  if (restart == nullptr) return;
  const Hdf5File& part = restart->first_part();
  if (!part.has(centres_table)) restart->refuse_as_unfit("its bodies have no joints or lines");
  first_centres_ = part.read<double>(centres_table, part.rows_of(centres_table));
  std::size_t count = 0;
  for (const LineSettings& line : settings.lines) count += node_width * (line.segments + 1L);
  if (count != (part.has(nodes_table) ? static_cast<std::size_t>(part.rows_of(nodes_table)) : 0))
    restart->refuse_as_unfit("its mooring lines have other segments");
  if (count > 0) of_restart_ = part.read<double>(nodes_table, static_cast<int>(count));
}

int Restraints::identifier_of(const std::string& name, const Place& place) const {
  const std::size_t shape = find_shape(input_.shapes, name, place);
  if (input_.shapes[shape].phase != Phase::rigid)
    throw InputError(place, input_.shapes[shape].label() + " is not of rigidphase");
  return bodies_of_shapes(input_.shapes, input_.lines.particles)[shape];
}

Joint Restraints::joint_of(const JointSettings& settings, const std::vector<Body>& bodies) const {
  const int body = index_of(identifier_of(settings.body, {}), bodies);
  const int other = settings.other.empty() ? Joint::ground : index_of(identifier_of(settings.other, {}), bodies);
  const Vec3d centre = load(first_centres_.data(), body), point = settings.point.value_or(centre),
              axis = settings.axis.value_or(Vec3d{1, 0, 0});
  Vec3d least;
  least[largest_axis({-std::abs(axis.x), -std::abs(axis.y), -std::abs(axis.z)})] = 1;
  const Vec3d second = unit_vector(cross(axis, least));
  return {.body = body,
          .other = other,
          .free_row = settings.kind == JointKind::Hinge    ? 3
                      : settings.kind == JointKind::Slider ? 0
                                                           : -1,
          .arm = point - centre,
          .other_arm = other == Joint::ground ? point : point - load(first_centres_.data(), other),
          .axes = {axis, second, cross(axis, second)},
          .stiffness = settings.stiffness,
          .damping = settings.damping};
}

Line Restraints::line_of(const LineSettings& settings, const std::vector<Body>& bodies) const {
  const int body = index_of(identifier_of(settings.body, {}), bodies);
  const double length = settings.length / settings.segments;
  const double displaced = liquid_density_ * std::numbers::pi / 4 * settings.diameter * settings.diameter;
  const Vec3d gravity = input_.dynamic.gravity;
  return {.body = body,
          .first_node = 0,
          .segments = settings.segments,
          .arm = settings.fairlead - load(first_centres_.data(), body),
          .segment_length = length,
          .stiffness = settings.stiffness,
          .inertia = (settings.mass_per_length + displaced) * length,
          .buoyant_mass = (settings.mass_per_length - displaced) * length,
          .drag = liquid_density_ / 2 * settings.drag * settings.diameter * length,
          .has_seabed = settings.lies_on_seabed,
          .up = unit_vector(gravity == Vec3d{} ? settings.fairlead - settings.anchor : -1 * gravity)};
}

void Restraints::attach(const std::vector<Body>& bodies) {
  for (std::size_t k = first_centres_.size(); k < 3 * bodies.size(); ++k)
    first_centres_.push_back(bodies[k / 3].position[static_cast<int>(k % 3)]);
  // The squares of the highest frequencies that springs can give the bodies.
  std::vector<double> squares(bodies.size());
  std::vector<Joint> joints;
  for (const JointSettings& settings : settings_.joints) {
    const Joint& joint = joints.emplace_back(joint_of(settings, bodies));
    for (const int own : {joint.body, joint.other}) {
      if (own == Joint::ground) continue;
      squares[own] +=
          2 * joint.stiffness *
          (joint.free_row == 0 ? 1 / bodies[own].mass : dot(joint.axes[0], bodies[own].inertia.solve(joint.axes[0])));
    }
  }
  std::vector<Line> lines;
  std::vector<LineNode> nodes;
  for (const LineSettings& settings : settings_.lines) {
    Line& line = lines.emplace_back(line_of(settings, bodies));
    line.first_node = static_cast<int>(nodes.size());
    std::ranges::copy(hang(line, settings.anchor, settings.fairlead, norm(input_.dynamic.gravity)),
                      std::back_inserter(nodes));
    squares[line.body] += line.stiffness / line.segment_length * mobility_at(bodies[line.body], line.arm);
  }
  stable_step_ = 0.5 / std::sqrt(std::ranges::max(squares));
  std::ranges::copy(of_restart_, reinterpret_cast<double*>(nodes.data()));
  upload(joints_, joints);
  upload(lines_, lines);
  upload(nodes_, nodes);
  upload(forces_, std::vector<Vec3d>(lines.size()));
  upload(trials_, has_joints() ? bodies : std::vector<Body>());
}

void Restraints::close_joints(DualArray<Body>& bodies, double time_step) const {
  constexpr int of_newton = 2;
  for_each("rigid::joints::close", {0, 1},
           detail::CloseJoints{{joints_.read(MemorySpace::Device), joints_.indices().end},
                               bodies.write(MemorySpace::Device),
                               std::max(sweeps_, of_newton),
                               time_step});
}

void Restraints::accelerate(DualArray<Body>& bodies, const Vec3d& gravity, double time_step, double duration) {
  if (lines_.size() > 0)
    detail::pull_by_lines(lines_, nodes_, forces_, bodies.write(MemorySpace::Device), gravity, time_step);
  if (!has_joints()) return;
  for_each("rigid::joints::hold", {0, 1},
           detail::HoldJoints{{joints_.read(MemorySpace::Device), joints_.indices().end},
                              bodies.write(MemorySpace::Device),
                              trials_.write(MemorySpace::Device),
                              sweeps_,
                              duration,
                              time_step == 0});
}

std::vector<Tally> Restraints::tallies() const {
  std::vector<Vec3d> forces(settings_.lines.size());
  forces_.copy_to_host(forces_.indices(), forces.data());
  std::vector<Tally> all;
  for (std::size_t k = 0; k < forces.size(); ++k) {
    const std::string name = label_of(settings_.lines[k], k);
    all.push_back({name + "_tension", norm(forces[k])});
    for (int axis = 0; axis < 3; ++axis) all.push_back({text(name, "_force_", "xyz"[axis]), forces[k][axis]});
  }
  return all;
}

void Restraints::write_restart(Hdf5File& part) const {
  part.write(centres_table, first_centres_);
  std::vector<double> values(node_width * nodes_.size());
  nodes_.copy_to_host(nodes_.indices(), values.data());
  if (!values.empty()) part.write(nodes_table, values);
}

}  // namespace sluice::rigid
