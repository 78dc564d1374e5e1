#include "solid/structure/work.hpp"

#include "core/loops.hpp"
#include "core/timers.hpp"
#include "solid/structure/structure.hpp"

namespace sluice::solid {
namespace detail {

/// An array that the problem has no use for is null.
struct AddWork {
  Supports::ByNode supports;
  const Vec3d *displacements, *velocities, *force_residual, *loads, *applied, *applied_before, *momenta;
  const double* lumped_masses;  ///< in place of the momenta
  double share_now, share_before;
  Vec3d *displacements_before, *forces_before, *velocities_before, *momenta_before, *moves;
  Work::OfNode* work;  ///< null to only note the state
  bool moves_supports;

  SLUICE_INLINE void operator()(int node) const {
    const Vec3d move = displacements[node] - displacements_before[node];
    const Vec3d coupled = applied != nullptr ? applied[node] : Vec3d{};
    Vec3d force = loads != nullptr ? loads[node] : Vec3d{};
    if (moves_supports) force += supports.fixed_part(node, force_residual[node] - coupled);
    double own = dot(force + forces_before[node], move) / 2;
    if (velocities != nullptr) {
      const Vec3d momentum = momenta != nullptr ? momenta[node] : lumped_masses[node] * velocities[node];
      // A support's work against inertia is taken from its impulse, since its velocity may jump.
      own +=
          dot(supports.fixed_part(node, momentum - momenta_before[node]), velocities[node] + velocities_before[node]) /
          2;
      momenta_before[node] = momentum;
      velocities_before[node] = velocities[node];
    }
    forces_before[node] = force;
    displacements_before[node] = displacements[node];
    if (work == nullptr) return;
    if (moves != nullptr) moves[node] = move;
    Work::OfNode& sum = work[node];
    sum.own += own;
    sum.coupled += share_now * dot(coupled, move);
    if (applied_before != nullptr) sum.coupled += share_before * dot(applied_before[node], move);
    sum.peak = std::fmax(sum.peak, sum.own + sum.coupled);
  }
};

}  // namespace detail

Work::Work(const Structure& structure)
    : of_nodes("solid::work::of_nodes", structure.partition.count()),
      loads(structure.new_vectors("solid::work::loads")),
      last_move(structure.new_vectors("solid::work::last_move")),
      moves_supports_(structure.model.moves_supports()),
      forces_before_(structure.new_vectors("solid::work::forces")),
      displacements_before_(structure.new_vectors("solid::work::displacements")),
      velocities_before_(structure.new_vectors("solid::work::velocities")),
      momenta_before_(structure.new_vectors("solid::work::momenta")),
      momenta_(structure.new_vectors("solid::work::momenta")) {}

void Work::begin(const Structure& structure) { update(structure, {0}, false); }

void Work::add_step(const Structure& structure, const CoupledShares& shares) {
  const bool is_left_alone = !structure.has_loads() && !moves_supports_ && !structure.applied.is_touched();
  if (!is_left_alone || !structure.dynamic.is_explicit()) update(structure, shares, true);
}

void Work::update(const Structure& structure, const CoupledShares& shares, bool adds) {
  const TimedRegion timer("solid::work");
  const auto read_if = [](bool is_used, const Vectors& vectors) {
    return is_used ? vectors.read(MemorySpace::Device) : nullptr;
  };
  const auto write_if = [](bool is_used, auto& array) { return is_used ? array.write(MemorySpace::Device) : nullptr; };
  const bool has_loads = structure.has_loads(), moves_mass = moves_supports_ && structure.mass;
  if (has_loads) set_sum(loads, {});
  for (const Load& load : structure.loads) load.add_to(loads);
  for (const Springs& springs : structure.springs) springs.add_to(loads);
  if (structure.contact && structure.contact->does_work()) set_sum(loads, {{1, loads}, {1, structure.contact->forces}});
  const bool is_lumped = moves_mass && structure.mass->is_lumped();
  if (moves_mass && !is_lumped) {
    set_sum(momenta_, {});
    structure.mass->add_product(1, structure.now.velocity, momenta_);
  }
  const detail::AddWork add{
      .supports = structure.supports.by_node(),
      .displacements = read_if(true, structure.now.displacement),
      .velocities = read_if(moves_mass, structure.now.velocity),
      .force_residual = read_if(moves_supports_, structure.force_residual),
      .loads = read_if(has_loads, loads),
      .applied = read_if(structure.applied.is_touched(), structure.applied),
      .applied_before = shares.forces_before != nullptr ? shares.forces_before->read(MemorySpace::Device) : nullptr,
      .momenta = read_if(moves_mass && !is_lumped, momenta_),
      .lumped_masses = is_lumped ? structure.mass->diagonal().read(MemorySpace::Device) : nullptr,
      .share_now = shares.now,
      .share_before = shares.before,
      .displacements_before = write_if(true, displacements_before_),
      .forces_before = write_if(true, forces_before_),
      .velocities_before = write_if(moves_mass, velocities_before_),
      .momenta_before = write_if(moves_mass, momenta_before_),
      .moves = write_if(!structure.dynamic.is_explicit(), last_move),
      .work = write_if(adds, of_nodes),
      .moves_supports = moves_supports_};
  for_each("solid::work::add", {0, structure.partition.own_count()}, add);
}

}  // namespace sluice::solid
