#include "solid/contact/mortar.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"

namespace sluice::solid {
namespace detail {

constexpr MemorySpace device = MemorySpace::Device;
/// How near facets must be to count, in the size of the smaller.
constexpr double reach_of_contact = 0.2, reach_of_tie = 0.5;

template <int capacity>
struct IntegratePair {
  MortarView mortar;
  const int* slaves;
  int* overlaps;
  OverlapSums* sums;
  double* weights;
  bool is_tie, is_exact;

  SLUICE_INLINE void operator()(int pair) const {
    constexpr double least_facing = 0.3, full_facing = 0.6, nearly_flat = 1e-3;
    overlaps[pair] = 0;
    const SurfaceView& surface = mortar.surface;
    const Vec3d of_slave = surface.normals[slaves[pair]], of_master = surface.normals[mortar.pairs.columns[pair]];
    const double facing = fade_in((-dot(of_slave, of_master) - least_facing) / (full_facing - least_facing));
    if (facing == 0) return;
    const ContactFacet &slave = surface.facets[slaves[pair]], &master = surface.facets[mortar.pairs.columns[pair]];
    // An edge is pushed along the normal of the face that it meets, so the flatter facet gives the direction.
    Vec3d axes[3];
    axes[2] =
        master.is_wall()
            ? -1 * of_master
            : unit_vector((nearly_flat + master.sharpness) * of_slave - (nearly_flat + slave.sharpness) * of_master);
    axes[0] = unit_vector(cross(axes[2], std::abs(axes[2].x) < 0.6 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0}));
    axes[1] = cross(axes[2], axes[0]);
    const Vec3d origin = surface.positions[slave.corner(0)];
    const double reach = is_tie
                             ? reach_of_tie * slave.size
                             : reach_of_contact * (master.is_wall() ? slave.size : std::fmin(slave.size, master.size));
    const ContactRule& rule = mortar.rule_of(slave, master);
    Overlap<capacity> overlap;
    if (!overlap.integrate({slave, surface.positions, origin, axes}, {master, surface.positions, origin, axes},
                           is_tie ? reach : depth_limit(slave, master), reach, !is_tie,
                           facing * rule.share * rule.stiffness, is_exact))
      return;
    overlaps[pair] = 1;
    overlap.sums.normal = axes[2];
    sums[pair] = overlap.sums;
    SLUICE_UNROLL
    for (int k = 0; k < 8 * capacity; ++k)
      weights[8L * capacity * pair + k] = overlap.weights[k / (2 * capacity)][k % (2 * capacity)];
  }
};

struct SumGaps {
  MortarView mortar;
  NodalGap* gaps;

  SLUICE_INLINE void operator()(int node) const {
    NodalGap sum;
    double area = 0;
    mortar.for_each_overlap(node, [&](int pair, int corner, const ContactFacet& slave, const ContactFacet& master) {
      const OverlapSums& own = mortar.sums[pair];
      const ContactRule& rule = mortar.rule_of(slave, master);
      const double weight = own.areas[corner];
      sum.stiffness += weight;
      sum.gap += own.gaps[corner];
      sum.depth += weight * depth_limit(slave, master);
      sum.normal += weight * own.normal;
      sum.friction += weight * rule.friction;
      sum.most_slip += weight * rule.most_shear / rule.stiffness;
      area += weight / rule.stiffness;
    });
    if (sum.stiffness <= 0 || dot(sum.normal, sum.normal) <= 0) {
      gaps[node].stiffness = 0;
      return;
    }
    const double mean = 1 / sum.stiffness;
    gaps[node] = {sum.stiffness,       mean * sum.gap,       mean * sum.depth,    unit_vector(sum.normal),
                  mean * sum.friction, mean * sum.most_slip, sum.stiffness / area};
  }
};

/// Each node gathers its force, in an order that depends on neither the threads nor the time of the last search.
struct GatherForces {
  MortarView mortar;
  const Vec3d* stretches;
  const int* nodes;
  Vec3d* forces;

  SLUICE_INLINE Vec3d of_pair(int pair, const ContactFacet& slave, int place) const {
    Vec3d sum;
    for (int k = 0; k < slave.corner_count && mortar.overlaps[pair] != 0; ++k)
      sum += mortar.weights_of(pair, k)[place] * stretches[slave.corner(k)];
    return sum;
  }

  SLUICE_INLINE void operator()(int node) const {
    const solvers::GraphView &own = mortar.surface.facets_of_nodes, &pairs = mortar.pairs,
                             &by_master = mortar.by_master;
    Vec3d sum;
    for (int entry = own.starts[node]; entry < own.starts[node + 1]; ++entry) {
      const int facet = own.columns[entry] / 16, place = own.columns[entry] % 16;
      for (int pair = pairs.starts[facet]; pair < pairs.starts[facet + 1]; ++pair)
        sum += of_pair(pair, mortar.surface.facets[facet], place);
      for (int k = by_master.starts[facet]; k < by_master.starts[facet + 1]; ++k) {
        const int slave = by_master.columns[k];
        sum += -1 * of_pair(pairs.find(slave, facet), mortar.surface.facets[slave], mortar.capacity + place);
      }
    }
    forces[nodes[node]] += sum;
  }
};

void list_rows(const solvers::GraphView& graph, int* rows) {
  for_each(
      "solid::contact::slaves", {0, graph.row_count}, KOKKOS_LAMBDA(int row) {
        for (int k = graph.starts[row]; k < graph.starts[row + 1]; ++k) rows[k] = row;
      });
}

}  // namespace detail

using detail::device;

Mortar::Mortar(Surface& surface, bool is_tie, bool is_exact)
    : gaps("solid::contact::gaps", surface.nodes().size()),
      stretches("solid::contact::stretches", gaps.size()),
      slopes("solid::contact::slopes", gaps.size()),
      surface_(surface),
      is_tie_(is_tie),
      capacity_(std::ranges::max(surface.outline().facets, {}, &ContactFacet::width).width > 4 ? 9 : 4),
      margin_(is_tie ? 0 : 0.4 * surface.outline().usual(&ContactFacet::size)),
      weights_("solid::contact::weights", 0, 8 * capacity_) {
  is_exact_ = is_exact || capacity_ > 4;
  upload(rules_, is_tie ? surface.outline().tied : surface.outline().touching);
}

MortarView Mortar::view() const {
  return {
      surface_.view(), pairs_.view(),          by_master_.view(),  rules_.read(device),  surface_.outline().group_count,
      capacity_,       overlaps_.read(device), sums_.read(device), weights_.read(device)};
}

void Mortar::integrate() {
  if (searched_at_.size() == 0 || surface_.moved_since(searched_at_) > margin_) {
    pairs_ = surface_.find_pairs(rules_, margin_, is_tie_ ? detail::reach_of_tie : detail::reach_of_contact, is_tie_);
    by_master_ = transposed(pairs_, pairs_.row_count(), pairs_.row_count());
    copy_on_device(searched_at_, surface_.displacements);
    for (DualBuffer* array : std::initializer_list<DualBuffer*>{&slaves_, &overlaps_, &sums_, &weights_}) {
      array->resize_for_overwrite(pairs_.columns.size());
      array->overwrite_bytes(device);
    }
    detail::list_rows(pairs_.view(), slaves_.write(device));
  }
  const auto run = [&]<int capacity> {
    for_each("solid::contact::integrate", slaves_.indices(),
             detail::IntegratePair<capacity>{view(), slaves_.read(device), overlaps_.write(device), sums_.write(device),
                                             weights_.write(device), is_tie_, is_exact_});
  };
  capacity_ == 4 ? run.template operator()<4>() : run.template operator()<9>();
  for_each("solid::contact::gaps", gaps.indices(), detail::SumGaps{view(), gaps.write(device)});
}

void Mortar::add_forces(Vectors& forces) const {
  if (slaves_.size() == 0) return;
  for_each("solid::contact::forces", gaps.indices(),
           detail::GatherForces{view(), stretches.read(device), surface_.nodes().read(device), forces.write(device)});
}

}  // namespace sluice::solid
