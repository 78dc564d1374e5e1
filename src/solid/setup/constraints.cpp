#include "solid/setup/constraints.hpp"

#include <algorithm>

#include "core/geometry/placement.hpp"
#include "core/text.hpp"

namespace sluice::solid {
namespace {

Mat3 frame_of(const Vec3d& turn) {
  if (turn == Vec3d{}) return Mat3::identity();
  const Rotation rotation{unit_vector(turn), std::sin(norm(turn)), std::cos(norm(turn))};
  return Mat3::identity() + transposed(from_rows(rotation.change_of({1, 0, 0}), rotation.change_of({0, 1, 0}),
                                                 rotation.change_of({0, 0, 1})));
}

bool agree(const Amplitude& a, const Amplitude& b, const Vec3d& position, const Input& input) {
  if (a.value == b.value && a.function == b.function && a.component == b.component) return true;
  const DynamicSettings& dynamic = input.dynamic;
  const double end = std::min(dynamic.end_time, dynamic.start_time + dynamic.last_step * dynamic.time_step);
  const bool is_absolute = input.numerics.follows_4c(Switch::absolute_solid_tolerances);
  return std::ranges::all_of(std::array{0.0, 0.37, 1.0}, [&](double share) {
    const double time = dynamic.start_time + share * (end - dynamic.start_time);
    const double first = a.at(position, time), second = b.at(position, time);
    const double scale = std::max({std::abs(a.value), std::abs(b.value), std::abs(first)});
    return std::abs(first - second) <= 1e-13 * (is_absolute ? 1 : scale);
  });
}

/// The LOCSYS conditions. That of the lowest dimension gives a node its frame.
class Frames {
 public:
  Frames(const Mesh& mesh, const Input& input, Mistakes& mistakes) {
    for (int dimension = 3; dimension >= 0; --dimension) {
      for (const FrameCondition& condition : input.conditions.frames[dimension]) {
        if (input.dynamic.is_plane && (condition.rotation.x != 0 || condition.rotation.y != 0))
          mistakes.add({condition.origin.of("ROTANGLE"), "with PLANE_STRAIN a frame can turn only about z"});
        mistakes.attempt([&] {
          const MeshSet& set = find_set(mesh.listed, condition.node_set, dimension, condition.origin);
          sets_.emplace_back(&set.nodes, frame_of(condition.rotation));
          for (const int node : nodes_of(mesh.listed, set)) of_nodes_[node] = sets_.back().second;
        });
      }
    }
  }

  Mat3 of_node(int node) const { return of_nodes_.contains(node) ? of_nodes_.at(node) : Mat3::identity(); }

  /// The frame that a condition on the nodes of these numbers is written in. Nothing if several frames share them all
  /// out.
  std::optional<Mat3> of_set(const std::vector<int>& nodes) const {
    const auto has_them = [&](const auto& set) { return std::ranges::includes(*set.first, nodes); };
    if (const auto last = std::find_if(sets_.rbegin(), sets_.rend(), has_them); last != sets_.rend())
      return last->second;
    const auto has_frame = [this](int number) {
      return std::ranges::any_of(sets_, [number](const auto& set) { return set.first->contains(number); });
    };
    if (std::ranges::all_of(nodes, has_frame)) return std::nullopt;
    return Mat3::identity();
  }

 private:
  std::vector<std::pair<const SortedList<int>*, Mat3>> sets_;
  std::map<int, Mat3> of_nodes_;
};

/// Whether a unit vector is a combination of the directions that are held.
bool is_held(const Vec3d& direction, const Mat3& frame, const Amplitude (&components)[3]) {
  constexpr double rounded_angle = 1e-4;
  for (int axis = 0; axis < 3; ++axis) {
    if (!components[axis].is_on && std::abs(dot(direction, frame.column(axis))) > rounded_angle) return false;
  }
  return true;
}

/// Gathers the conditions at each node, by ascending dimension. A node is held in every direction that any of them
/// holds, at the value of the lowest dimension. In 4C the lowest dimension hides the others altogether.
class Gathering {
 public:
  Gathering(const Mesh& mesh, const Input& input, const Frames& frames)
      : mesh_(mesh), input_(input), frames_(frames), replaces_(input.numerics.follows_4c(Switch::supports_replace)) {}

  void add(const DirichletCondition& condition, int dimension, const Functions& functions) {
    const Amplitude amplitudes[3]{{condition, 0, functions}, {condition, 1, functions}, {condition, 2, functions}};
    const MeshSet& set = find_set(mesh_.listed, condition.node_set, dimension, condition.origin);
    const std::optional<Mat3> meant = replaces_ ? std::nullopt : frames_.of_set(set.nodes);
    for (const int node : nodes_of(mesh_.listed, set)) {
      Entry& entry = entry_of(node, dimension);
      if (replaces_ && entry.lowest_dimension < dimension) continue;
      for (int axis = 0; axis < 3; ++axis) {
        if (!amplitudes[axis].is_on) continue;
        if (meant && !means_the_same(amplitudes, axis, *meant, entry.constraint.frame)) {
          turned_.push_back({node, meant->column(axis), &condition});
        } else {
          hold(entry, axis, amplitudes[axis], dimension, condition.origin);
        }
      }
    }
  }

  void hold_in_z(int node) { entry_of(node, 0).constraint.components[2].is_on = true; }

  std::vector<Constraint> finish() const {
    for (const auto& [node, direction, condition] : turned_) {
      const Constraint& constraint = entries_.at(node).constraint;
      if (!is_held(direction, constraint.frame, constraint.components))
        condition->origin.fail(
            "ONOFF",
            text("is ambiguous at node ", mesh_.node_numbers[node],
                 ", which a LOCSYS condition turns unlike the rest of this set. To hold this direction there, "
                 "give the nodes that the sets share a condition that does so in their frame. To hold the turned "
                 "one, give those nodes a set and this condition of their own, and take them out of this set"));
    }
    std::vector<Constraint> constraints;
    for (const auto& entry : entries_) constraints.push_back(entry.second.constraint);
    return constraints;
  }

 private:
  struct Entry {
    Constraint constraint;
    int lowest_dimension;
    int dimensions[3]{};  ///< of the condition that holds each component
  };

  /// A direction that a condition holds, and that the node's frame has no axis for.
  struct Turned {
    int node;
    Vec3d direction;
    const DirichletCondition* condition;
  };

  Entry& entry_of(int node, int dimension) {
    return entries_.try_emplace(node, Entry{{node, frames_.of_node(node)}, dimension}).first->second;
  }

  /// That is so if the frames share the axis, or if the condition holds the same directions still in both.
  static bool means_the_same(const Amplitude (&amplitudes)[3], int axis, const Mat3& meant, const Mat3& frame) {
    if (norm(meant.column(axis) - frame.column(axis)) < 1e-10) return true;
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int k) {
      return !amplitudes[k].is_on || (amplitudes[k].value == 0 && is_held(meant.column(k), frame, amplitudes));
    });
  }

  void hold(Entry& entry, int axis, const Amplitude& amplitude, int dimension, const input::Origin& origin) const {
    Amplitude& own = entry.constraint.components[axis];
    const int node = entry.constraint.node;
    if (own.is_on && entry.dimensions[axis] < dimension) return;
    if (own.is_on && !agree(own, amplitude, mesh_.positions[node], input_))
      origin.fail("VAL",
                  text("another condition gives node ", mesh_.node_numbers[node], " another value in ", "xyz"[axis]));
    own = amplitude;
    entry.dimensions[axis] = dimension;
  }

  const Mesh& mesh_;
  const Input& input_;
  const Frames& frames_;
  bool replaces_;
  std::map<int, Entry> entries_;
  std::vector<Turned> turned_;
};

}  // namespace

Amplitude::Amplitude(const VectorCondition& condition, int axis, const Functions& functions)
    : is_on(condition.is_on[axis] != 0) {
  if (!is_on) return;
  value = condition.values[axis];
  if (condition.functions[axis] == 0) return;
  function = &functions.get(condition.functions[axis], condition.origin.of("FUNCT"));
  component = function->component_count() > 1 ? axis : 0;
  if (component >= function->component_count())
    condition.origin.fail("FUNCT", text("FUNCT", condition.functions[axis], " has no component ", component));
}

std::vector<Constraint> find_constraints(const Mesh& mesh, const Input& input, const Functions& functions) {
  Mistakes mistakes;
  const Frames frames(mesh, input, mistakes);
  Gathering gathering(mesh, input, frames);
  for (int dimension = 0; dimension < 4; ++dimension) {
    for (const DirichletCondition& condition : input.conditions.dirichlet[dimension])
      mistakes.attempt([&] { gathering.add(condition, dimension, functions); });
  }
  mistakes.throw_if_any();
  for (int node = 0; input.dynamic.is_plane && node < mesh.node_count(); ++node) gathering.hold_in_z(node);
  return gathering.finish();
}

std::vector<Vec3d> find_initial_velocities(const Mesh& mesh, const Input& input, const Functions& functions) {
  std::vector<Vec3d> velocities;
  for (int dimension = 3; dimension >= 0; --dimension) {
    for (const VelocityCondition& condition : input.conditions.velocities[dimension]) {
      if (input.dynamic.is_static()) condition.origin.warn("FIELD", "has no effect in Statics");
      velocities.resize(mesh.node_count());
      const Function* function =
          condition.function > 0 ? &functions.get(condition.function, condition.origin.of("FUNCT")) : nullptr;
      if (function != nullptr && function->component_count() == 2)
        condition.origin.fail("FUNCT", "expected a function of 1 or 3 components");
      const FunctionAtTime field = function != nullptr ? function->at(0) : FunctionAtTime{};
      for (const int node :
           nodes_of(mesh.listed, find_set(mesh.listed, condition.node_set, dimension, condition.origin))) {
        for (int axis = 0; axis < 3; ++axis)
          velocities[node][axis] =
              function != nullptr
                  ? field.component(function->component_count() > 1 ? axis : 0, mesh.positions[node]).value
                  : 0;
      }
    }
  }
  return velocities;
}

}  // namespace sluice::solid
