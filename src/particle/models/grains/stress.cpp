// What the contacts of the last evaluation give to the stress of each grain (Love 1927, Weber 1966).

#include "particle/models/grains/kernel_views.hpp"

namespace sluice::dem {
namespace detail {

struct PairStress {
  RecordView records;
  HistoryView history;
  ContactLaw law;
  MindlinLaw mindlin;
  Friction friction;
  ContactSums* sums;

  /// The springs stay as they are, since no time passes.
  SLUICE_INLINE Vec3d force_of(int i, int j, int slot, std::uint32_t entry, const ContactPoint<double>& point) const {
    Spring tangential =
        history.tangential != nullptr && (entry & has_springs) != 0 ? history.tangential[slot] : Spring{};
    Spring rolling{};
    if (mindlin.table == nullptr) return law.load<true, false>(point, friction, tangential, rolling, 0).force;
    const MaterialPair pair = mindlin.pair_of(records.materials<double>(&i), records.materials<double>(&j));
    return (pair.cohesion > 0 ? MindlinLaw::load<false, true>(law, point, pair, tangential, rolling, 0)
                              : MindlinLaw::load<false, false>(law, point, pair, tangential, rolling, 0))
        .force;
  }

  SLUICE_INLINE void operator()(int i) const {
    const bool rotates = records.spins != nullptr;
    sums[i].grains = 1;
    history.rows.for_each_pair(i, [&](int slot, std::uint32_t entry) {
      const int j = PairList::Rows::partner_in(entry);
      const ContactPoint point = between_spheres(records.ball(i, rotates), records.ball(j, rotates),
                                                 records.offset(records.sphere(i), records.sphere(j)));
      const Vec3d lever = point.own_lever * point.normal;
      if (point.overlap > -mindlin.reach) sums[i].add(lever, force_of(i, j, slot, entry, point));
      if ((entry & has_bond) != 0) sums[i].add(lever, history.bonds[slot].y * point.normal);
      if (point.overlap > 0) sums[i].contacts += 1;
    });
  }
};

void add_stress_at_walls(std::optional<wall::ContactSet>& set, const RecordView& records, ContactSums* sums) {
  if (!set) return;
  const wall::ContactRows rows = set->rows();
  const bool counts = !set->rules().is_adhesive;
  for_each(
      "dem::stress::walls", rows.rows, KOKKOS_LAMBDA(int row) {
        const int i = rows.particles[row];
        for (int slot = rows.slots(row).begin; slot < rows.slots(row).end; ++slot) {
          sums[i].add(rows.contacts[slot].offset, -1 * rows.contacts[slot].force);
          if (counts && norm(rows.contacts[slot].offset) < records.sphere(i).w) sums[i].contacts += 1;
        }
      });
}

}  // namespace detail

void Sweeps::add_contact_stress(DualArray<double>& sums) const {
  mirror_springs();
  auto* own = reinterpret_cast<ContactSums*>(sums.write(MemorySpace::Device));
  const RecordView records(work);
  for_each_receiver<Occupancy::Low>("dem::stress::pairs", {0, particles.size()},
                                    detail::PairStress{records, HistoryView(work), parameters.contact_law(),
                                                       mindlin_law(), parameters.friction(), own});
  detail::add_stress_at_walls(work.touching, records, own);
  detail::add_stress_at_walls(work.adhering, records, own);
}

}  // namespace sluice::dem
