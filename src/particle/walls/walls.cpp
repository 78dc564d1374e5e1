#include "particle/walls/walls.hpp"

#include "core/memory/maxima_kernels.hpp"
#include "core/memory/upload.hpp"
#include "core/memory/views.hpp"
#include "core/simd/pack.hpp"
#include "core/timers.hpp"
#include "particle/input/input.hpp"
#include "particle/stepping/alarm.hpp"
#include "particle/views.hpp"

namespace sluice::wall {
namespace {

/// As the argument of a kernel it reaches the device without a copy to wait for.
void set_on_device(DualArray<PartView>& parts, int number, const PartView& part) {
  PartView* target = parts.write(MemorySpace::Device) + number;
  for_each("wall::move::part", {0, 1}, KOKKOS_LAMBDA(int /*only*/) { *target = part; });
}

using Displaced = Maxima<7, double>;

SLUICE_INLINE void note_move(const Vec3d& from, const Vec3d& to, double* largest) {
  largest[0] = at_least(largest[0], norm(to - from));
  SLUICE_UNROLL
  for (int axis = 0; axis < 3; ++axis) {
    largest[1 + axis] = at_least(largest[1 + axis], -to[axis]);
    largest[4 + axis] = at_least(largest[4 + axis], to[axis]);
  }
}

void displace_nodes(IndexRange range, const FunctionAtTime& displacement, const DualArray<Vec3d>& first_nodes,
                    DualArray<Vec3d>& nodes, DualArray<SurfaceMotion>& motions, Displaced& displaced) {
  const auto first = read(first_nodes);
  const auto node = write(nodes);
  const auto motion = write(motions);
  displaced.raise(
      "wall::move::nodes", range, KOKKOS_LAMBDA(int k, double* largest) {
        const Vec3<Jet> u = displacement.vector(first(k));
        const Vec3d moved = first(k) + Vec3d{u.x.value, u.y.value, u.z.value};
        note_move(node(k), moved, largest);
        node(k) = moved;
        motion(k).acceleration = {u.x.second, u.y.second, u.z.second};
      });
}

/// Takes the maxima. Their travel adds up with what is pending, or else the larger counts.
void note_deformation(Displaced& displaced, PartView* parts, IndexRange numbers, Walls::Travel* travel, bool adds_up) {
  Displaced::Values* values = displaced.on_device();
  for_each(
      "wall::move::note", {0, 1}, KOKKOS_LAMBDA(int /*only*/) {
        const double* largest = values->largest;
        const double moved = at_least(largest[0], 0.0);
        for (int p = numbers.begin; p < numbers.end; ++p) {
          parts[p].slack += moved;
          parts[p].bounds = {{-largest[1], -largest[2], -largest[3]}, {largest[4], largest[5], largest[6]}};
        }
        travel->pending = adds_up ? travel->pending + moved : at_least(travel->pending, moved);
        *values = Displaced::Values::at_start();
      });
}

/// Collective.
void combine_over_ranks(Displaced& displaced) {
  Displaced::Values combined = displaced.take();
  mpi::combine(std::span<double>(combined.largest), mpi::Combine::Max);
  Displaced::Values* values = displaced.on_device();
  for_each("wall::move::combine", {0, 1}, KOKKOS_LAMBDA(int /*only*/) { *values = combined; });
}

Box bounds_of(const ParticleContainer& particles) {
  const auto position = read<State::position>(particles);
  const std::array<double, 7> largest = find_largest<7, double>(
      "wall::particle_bounds", {0, static_cast<int>(particles.size())},
      KOKKOS_LAMBDA(int i, double* own) { note_move({}, load(position, i), own); });
  return {{-largest[1], -largest[2], -largest[3]}, {largest[4], largest[5], largest[6]}};
}

SLUICE_INLINE void count_step(Walls::Travel& travel, double of_rigid_parts) {
  const double in_step = at_least(travel.pending, of_rigid_parts);
  travel = {in_step, travel.since_lists + in_step, 0};
}

void set_node_velocities(IndexRange range, const FunctionAtTime& displacement, const DualArray<Vec3d>& first_nodes,
                         DualArray<SurfaceMotion>& motions) {
  const auto first = read(first_nodes);
  const auto motion = write(motions);
  for_each(
      "wall::move::velocities", range, KOKKOS_LAMBDA(int k) {
        const Vec3<Jet> u = displacement.vector(first(k));
        motion(k).velocity = {u.x.first, u.y.first, u.z.first};
      });
}

/// A tree is split at medians, so the number of leaves below a node tells its height.
void refit_tree(const WallView& walls, BoxNode* tree, int facet_count) {
  for (long most = 1; most / 2 < facet_count; most *= 2) {
    for_each(
        "wall::refit", {0, 2 * facet_count - 1}, KOKKOS_LAMBDA(int k) {
          const int leaves = (tree[k].behind_subtree - k + 1) / 2;
          if (leaves > most || 2L * leaves <= most) return;
          Box box = leaves == 1 ? walls.facet(tree[k].item).bounds() : tree[k + 1].box;
          if (leaves > 1) box.include(tree[tree[k + 1].behind_subtree].box);
          tree[k].box = box;
        });
  }
}

std::vector<BoxNode> build_tree(const Mesh& mesh, IndexRange facets) {
  std::vector<Box> boxes;
  for (int k = facets.begin; k < facets.end; ++k) boxes.push_back(mesh.facet(k).bounds());
  std::vector<BoxNode> tree = build_box_tree(boxes);
  for (BoxNode& node : tree) node.item += node.item < 0 ? 0 : facets.begin;
  return tree;
}

}  // namespace

Walls::Walls(const ParticleInput& input, const Functions& functions)
    : mesh_(input), is_moving_(input.dynamic.moves_walls), origin_(input.domain.lower) {
  for (int axis = 0; axis < 3 && !input.numerics.follows_4c(Switch::periodic_walls); ++axis)
    period_[axis] = input.domain.periodic[axis] != 0 ? input.domain.upper[axis] - input.domain.lower[axis] : 0;
  const auto node_count = static_cast<int>(mesh_.nodes.size());
  wings_.assign(find_wings(mesh_.facets, node_count));
  const WallView at_rest{.nodes = mesh_.nodes.data(), .facets = mesh_.facets.data(), .wings = wings_.read()};
  std::vector<BoxNode> trees;
  std::vector<NormalCone> cones;
  for (const Part& part : mesh_.parts) {
    const int number = part.motion != nullptr ? part.motion->function_number() : 0;
    deformations_.push_back(number > 0 ? &functions.get(number, 3, part.motion->origin().of("FUNCT")) : nullptr);
    const Movement movement = part.is_coupled          ? Movement::Deforming
                              : part.motion == nullptr ? Movement::Fixed
                              : number > 0             ? Movement::Deforming
                                                       : Movement::Rigid;
    parts_.push_back({static_cast<int>(trees.size()), part.material, movement, {}});
    const std::vector<BoxNode> tree = build_tree(mesh_, part.facets);
    trees.insert(trees.end(), tree.begin(), tree.end());
    if (movement != Movement::Deforming)
      std::ranges::copy(find_normal_cones(at_rest, node_count, tree), std::back_inserter(cones));
    cones.resize(trees.size());
    bounds_.push_back(parts_.back().bounds = tree.front().box);
    is_moving_ = is_moving_ || movement != Movement::Fixed;
    if (movement != Movement::Deforming) continue;
    first_nodes_.assign(mesh_.nodes);
    node_motions_.resize(mesh_.nodes.size());
  }
  part_views_.assign(parts_);
  nodes_.assign(mesh_.nodes);
  facets_.assign(mesh_.facets);
  trees_.assign(trees);
  cones_.assign(cones);
}

double Walls::move_rigidly(int part, double time, double velocity_lag) {
  const PartMotion& motion = *mesh_.parts[part].motion;
  RigidPose& pose = parts_[part].pose;
  const Placement before = pose.placement();
  const RigidPose lagging = motion.at(time - velocity_lag);
  pose = motion.at(time);
  pose.spin = lagging.spin;
  for (int axis = 0; axis < 3; ++axis) pose.shift[axis].first = lagging.shift[axis].first;
  double farthest = 0;
  parts_[part].bounds = {};
  for (int k = 0; k < 8; ++k) {
    const Vec3d corner = bounds_[part].corner(k);
    parts_[part].bounds.include(pose.placement().to_world(corner));
    farthest = std::max(farthest, norm(pose.placement().to_world(corner) - before.to_world(corner)));
  }
  return farthest;
}

void Walls::move(double time, double velocity_lag, Housekeeping* housekeeping) {
  if (!is_moving_) return;
  const TimedRegion timer("wall::move");
  double farthest = 0;
  for (int p = 0; p < std::ssize(parts_); ++p) {
    if (const Function* function = deformations_[p]) {
      const IndexRange range = mesh_.parts[p].nodes;
      displace_nodes(range, function->at(time, MemorySpace::Device), first_nodes_, nodes_, node_motions_, displaced_);
      set_node_velocities(range, function->at(time - velocity_lag, MemorySpace::Device), first_nodes_, node_motions_);
      note_deformation(displaced_, part_views_.write(MemorySpace::Device), {p, p + 1}, device_travel_.pointer(), false);
    } else if (parts_[p].movement == Movement::Rigid) {
      farthest = std::max(farthest, move_rigidly(p, time, velocity_lag));
      set_on_device(part_views_, p, parts_[p]);
    }
  }
  const NeighbourList* lists = housekeeping != nullptr ? housekeeping->lists() : nullptr;
  const double allowed = lists != nullptr ? lists->widest_margin() : Box::far;
  if (!deforms()) {
    count_step(travel_, farthest);
    if (travel_.since_lists > allowed) housekeeping->ask_for_lists();
    return;
  }
  Travel* travel = device_travel_.pointer();
  const Alarm alarm = housekeeping != nullptr ? Alarm(*housekeeping) : Alarm();
  for_each(
      "wall::move::count", {0, 1}, KOKKOS_LAMBDA(int /*only*/) {
        count_step(*travel, farthest);
        if (travel->since_lists > allowed) alarm.raise(alarm.flags().lists_stale);
      });
}

void Walls::couple(const std::vector<int>& own_nodes, std::vector<int> owners) {
  upload(own_nodes_, own_nodes);
  if (mpi::size() > 1) shared_ = std::make_unique<SharedNodes>(std::move(owners));
}

void Walls::fetch_far_nodes() {
  if (shared_) shared_->send_to_all(nodes_, node_motions_);
}

void Walls::follow(const DualArray<Vec3d>& displacements, const DualArray<Vec3d>& velocities,
                   const DualArray<Vec3d>& accelerations) {
  const TimedRegion timer("wall::move");
  const auto first = read(first_nodes_), displacement = read(displacements), velocity = read(velocities),
             acceleration = read(accelerations);
  const auto node = write(nodes_);
  const auto motion = write(node_motions_);
  const auto own = read(own_nodes_);
  const auto body = KOKKOS_LAMBDA(int k, double* largest) {
    const Vec3d moved = first(own(k)) + displacement(k);
    note_move(node(own(k)), moved, largest);
    node(own(k)) = moved;
    motion(own(k)) = {velocity(k), acceleration(k)};
  };
  displaced_.raise("wall::move::follow", displacements.indices(), body);
  if (shared_) {
    combine_over_ranks(displaced_);
    shared_->send_to_near(nodes_, node_motions_);
  }
  const auto coupled = static_cast<int>(std::ranges::count(mesh_.parts, true, &Part::is_coupled));
  note_deformation(displaced_, part_views_.write(MemorySpace::Device), {0, coupled}, device_travel_.pointer(), true);
}

void Walls::follow_lists(double travel, const ParticleContainer& particles, double margin) {
  travel_.since_lists = travel;
  if (!deforms()) return;
  const TimedRegion timer("wall::move");
  if (shared_) {
    fetch_far_nodes();
    Box near = bounds_of(particles).widened(margin);
    for (int axis = 0; axis < 3; ++axis) {
      if (period_[axis] == 0) continue;
      near.lower[axis] = -Box::far;
      near.upper[axis] = Box::far;
    }
    shared_->choose_near(view(), static_cast<int>(mesh_.facets.size()), near);
  }
  for (int p = 0; p < std::ssize(parts_); ++p) {
    if (parts_[p].movement == Movement::Deforming)
      refit_tree(view(), trees_.write(MemorySpace::Device) + parts_[p].tree_root, mesh_.parts[p].facets.size());
  }
  const auto part = write(part_views_);
  Travel* on_device = device_travel_.pointer();
  for_each(
      "wall::refit", part_views_.indices(), KOKKOS_LAMBDA(int p) {
        part(p).slack = 0;
        if (p == 0) on_device->since_lists = travel;
      });
}

void Walls::check_defined_at(double time) const {
  for (const Function* function : deformations_) {
    if (function != nullptr) function->at(time);
  }
}

WallView Walls::view(MemorySpace space) const {
  constexpr double tie = 1e-7, tie_of_rounded_nodes = 1e-4;  // rounding folds an oblique plane a little at every edge
  return {.nodes = nodes_.read(space),
          .node_motions = node_motions_.size() > 0 ? node_motions_.read(space) : nullptr,
          .facets = facets_.read(space),
          .trees = trees_.read(space),
          .parts = part_views_.read(space),
          .part_count = static_cast<int>(parts_.size()),
          .tie = mesh_.is_rounded ? tie_of_rounded_nodes : tie,
          .period = period_,
          .origin = origin_,
          .wings = wings_.read(space),
          .cones = cones_.read(space)};
}

std::vector<Vec3d> Walls::node_positions() const {
  std::vector<Vec3d> positions(mesh_.nodes.size());
  nodes_.copy_to_host(nodes_.indices(), positions.data());
  for (std::size_t p = 0; p < parts_.size(); ++p) {
    if (parts_[p].movement != Movement::Rigid) continue;
    const IndexRange range = mesh_.parts[p].nodes;
    for (int k = range.begin; k < range.end; ++k) positions[k] = parts_[p].pose.placement().to_world(positions[k]);
  }
  return positions;
}

}  // namespace sluice::wall
