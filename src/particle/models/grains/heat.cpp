// Conduction through the circles in which grains touch each other and walls (Batchelor & O'Brien 1977).

#include "particle/models/grains/kernel_views.hpp"
#include "particle/walls/wall_heat_kernels.hpp"

namespace sluice::dem {
namespace detail {

/// Heat per time and difference of temperature. The resistivities are the inverse conductivities of the two.
template <class T>
SLUICE_INLINE T conductance(T overlap, T reduced_radius, T resistivities, double share_of_circle) {
  return 4 * share_of_circle * root(at_least(overlap, 0.0) * reduced_radius) / resistivities;
}

template <class T>
struct HeatFlow {
  T all, from_walls;
};

/// A record holds the temperature, the resistivity, and 1 for a sphere of a wall.
struct HeatSweep {
  using Sum = HeatFlow<double>;
  static constexpr bool remembers = false;

  RecordView records;
  const Quad<double>* heats;
  double share_of_circle;
  ConstScalarView mass;
  ScalarView flow, wall_heating;

  template <class T>
  SLUICE_INLINE Mask<T> acts(const PairLanes& pairs) const {
    const Quad<T> own = at<T>(records.spheres, pairs.receivers), other = at<T>(records.spheres, pairs.partners);
    const Vec3<T> offset = records.offset(own, other);
    return dot(offset, offset) < (own.w + other.w) * (own.w + other.w);
  }

  SLUICE_INLINE void prepare_test(int partner) const { prefetch(records.spheres + partner); }

  SLUICE_INLINE void prepare(int partner, int /*slot*/) const { prefetch(heats + partner); }

  template <class T>
  SLUICE_INLINE HeatFlow<T> meet(const PairLanes& pairs) const {
    const Quad<T> own = at<T>(records.spheres, pairs.receivers), other = at<T>(records.spheres, pairs.partners);
    const Quad<T> own_heat = at<T>(heats, pairs.receivers), other_heat = at<T>(heats, pairs.partners);
    const Vec3<T> offset = records.offset(own, other);
    const T gained = (other_heat.x - own_heat.x) * conductance((own.w + other.w) - root(dot(offset, offset)),
                                                               own.w * other.w / (own.w + other.w),
                                                               own_heat.y + other_heat.y, share_of_circle);
    return {gained, other_heat.z * gained};
  }

  template <class T>
  static SLUICE_INLINE HeatFlow<T> terms(const PairLanes& /*pairs*/, const HeatFlow<T>& found) {
    return found;
  }

  SLUICE_INLINE void add(Sum& sum, const Sum& added) const {
    sum.all += added.all;
    sum.from_walls += added.from_walls;
  }

  /// A partner that is given its share has the receiver's phase, so neither is a wall.
  template <class T>
  SLUICE_INLINE void add(Sum* const* own, Sum* const* other, const HeatFlow<T>& added) const {
    for (int lane = 0; lane < lanes<T>; ++lane) {
      add(*own[lane], {lane_of(added.all, lane), lane_of(added.from_walls, lane)});
      other[lane]->all -= lane_of(added.all, lane);
    }
  }

  SLUICE_INLINE void finish(int i, const Sum& sum) const {
    flow(i) = sum.all;
    wall_heating(i) = sum.from_walls / mass(i);
  }
};

void record_heat(const Sweeps& sweeps) {
  Workspace& work = sweeps.work;
  work.heats.resize_for_overwrite(work.neighbours.record_count());
  const auto heat = overwrite(work.heats);
  const auto temperature = read<State::temperature>(sweeps.particles);
  for (const Phase phase : sweeps.parameters.phases()) {
    const double resistivity = 1 / sweeps.parameters.material(phase).conductivity, is_wall = is_mobile(phase) ? 0 : 1;
    for_each(
        "dem::records::heat", sweeps.particles.range_of(phase),
        KOKKOS_LAMBDA(int i) { heat(i) = {temperature(i), resistivity, is_wall, 0}; });
  }
  work.neighbours.halo().start(sweeps.parameters.phases(), {&work.heats});
}

void add_heat_of_mesh_walls(Workspace& work, const HeatSweep& sweep, double time_step) {
  const wall::ContactRows rows = work.touching->rows();
  const wall::WallView walls = work.touching->walls().view();
  const auto of_material = read(work.wall_heats);
  const wall::NodeHeat::View nodes = work.mesh_heat ? work.mesh_heat->view() : wall::NodeHeat::View{};
  const auto nodes_of_mesh = static_cast<int>(work.mesh_heat ? work.touching->walls().mesh().numbered_nodes.size() : 0);
  const double resistivity_of_mesh = work.resistivity_of_mesh;
  for_each(
      "dem::heat::walls", rows.rows, KOKKOS_LAMBDA(int row) {
        const int i = rows.particles[row];
        const Quad<double> own = sweep.heats[i], sphere = sweep.records.sphere(i);
        for (int slot = rows.slots(row).begin; slot < rows.slots(row).end; ++slot) {
          const wall::Contact& contact = rows.contacts[slot];
          const auto gain = [&](double temperature, double resistivity) {
            const double gained = (temperature - own.x) * conductance(sphere.w - norm(contact.offset), sphere.w,
                                                                      own.y + resistivity, sweep.share_of_circle);
            sweep.flow(i) += gained;
            sweep.wall_heating(i) += gained / sweep.mass(i);
            return gained;
          };
          const int place = walls.part_of(contact.facet).material.place;
          if (walls.facets[contact.facet].nodes[0] < nodes_of_mesh) {
            const wall::HeatSpot spot(nodes, walls, contact.facet, sphere.xyz() + contact.offset);
            spot.add_heat(-time_step * gain(spot.temperature(), resistivity_of_mesh));
          } else if (place >= 0) {
            gain(of_material(place).x, of_material(place).y);
          }
        }
      });
}

}  // namespace detail

void Sweeps::conduct_heat(double time_step) const {
  const TimedRegion timer("dem::heat");
  detail::record_heat(*this);
  const detail::HeatSweep sweep{.records = RecordView(work),
                                .heats = work.heats.read(MemorySpace::Device),
                                .share_of_circle = 1 / std::cbrt(parameters.settings().softening),
                                .mass = read<State::mass>(particles),
                                .flow = write_scalars(particles, parameters.states().heat_flow),
                                .wall_heating = write_scalars(particles, parameters.states().wall_heating)};
  for (const Phase phase : parameters.phases()) {
    if (is_mobile(phase)) work.pairs.sum_over_pairs("dem::heat::sum", phase, sweep);
  }
  work.neighbours.halo().finish();
  if (work.touching) detail::add_heat_of_mesh_walls(work, sweep, time_step);

  const auto temperature = write<State::temperature>(particles);
  for (const Phase phase : parameters.phases()) {
    if (!parameters.closes_step(phase)) continue;
    const double factor = time_step / parameters.material(phase).heat_capacity;
    for_each(
        "dem::heat::warm", particles.range_of(phase),
        KOKKOS_LAMBDA(int i) { temperature(i) += factor * sweep.flow(i) / sweep.mass(i); });
  }
}

}  // namespace sluice::dem
