// Between two list builds the history lies in the lists. For a build and a restart it becomes contact records, which
// name the partner by its identifier and follow their particle.
#include "particle/models/grains/kernel_views.hpp"

#include "particle/contact_records.hpp"

namespace sluice::dem {
namespace detail {

/// Part of the restart format. At a wall, the record of the offset comes before the two of its memory.
enum Kind : std::uint8_t {
  tangential,
  rolling,
  bond,
  touching_offset,
  adhering_offset,
  wall_first,
  wall_second,
  kind_count = 8
};

SLUICE_INLINE double key_of(std::int64_t partner, Kind kind) {
  return static_cast<double>(kind_count * partner + kind);
}

SLUICE_INLINE ContactRecord make_record(std::int64_t partner, Kind kind, const Quad<double>& q) {
  return {key_of(partner, kind), {q.x, q.y, q.z, q.w}};
}

SLUICE_INLINE Quad<double> values_of(const ContactRecord& record) {
  return {record.values[0], record.values[1], record.values[2], record.values[3]};
}

/// Calls `visit(place, kind)` for each history that the entry's marks stand for.
template <class Visit>
SLUICE_INLINE void for_each_kept(const HistoryView& history, int slot, std::uint32_t marks, const Visit& visit) {
  if ((marks & has_springs) != 0 && history.tangential != nullptr) visit(history.tangential[slot], tangential);
  if ((marks & has_springs) != 0 && history.rolling != nullptr) visit(history.rolling[slot], rolling);
  if ((marks & has_bond) != 0 && history.bonds != nullptr) visit(history.bonds[slot], bond);
}

/// Appends to the records of the particles. Without records it only counts.
struct Packer {
  ScalarView first, count;
  ContactRecord* records;

  SLUICE_INLINE void append(int i, const ContactRecord& record) const {
    if (records != nullptr) records[static_cast<long>(first(i) + count(i))] = record;
    count(i) += 1;
  }
};

void pack_pairs(Workspace& work, int particle_count, const Packer& packer) {
  const HistoryView history(work);
  const auto label = read(work.labels);
  for_each(
      "dem::history::pack_pairs", {0, particle_count}, KOKKOS_LAMBDA(int i) {
        packer.count(i) = 0;
        history.rows.for_each_pair(i, [&](int slot, std::uint32_t entry) {
          for_each_kept(history, slot, entry, [&](const Quad<double>& values, Kind kind) {
            packer.append(i, make_record(label(PairList::Rows::partner_in(entry)).identifier, kind, values));
          });
        });
      });
}

void pack_walls(std::optional<wall::ContactSet>& set, Kind kind, const Packer& packer) {
  if (!set || !set->rules().remembers) return;
  const wall::ContactRows rows = set->rows();
  for_each(
      "dem::history::pack_walls", rows.rows, KOKKOS_LAMBDA(int row) {
        const int i = rows.particles[row];
        for (int slot = rows.slots(row).begin; slot < rows.slots(row).end; ++slot) {
          const wall::Contact& contact = rows.contacts[slot];
          packer.append(i, make_record(contact.facet, kind, {contact.offset.x, contact.offset.y, contact.offset.z, 0}));
          packer.append(i, make_record(contact.facet, wall_first, rows.memories[slot].first));
          packer.append(i, make_record(contact.facet, wall_second, rows.memories[slot].second));
        }
      });
}

struct Unpacker {
  ConstScalarView first, count;
  const ContactRecord* records;

  SLUICE_INLINE IndexRange of(int i) const {
    return {static_cast<int>(first(i)), static_cast<int>(first(i) + count(i))};
  }
};

struct UnpackPair {
  HistoryView history;
  const Label* labels;
  Unpacker packed;

  SLUICE_INLINE void operator()(int i, int slot) const {
    const IndexRange own = packed.of(i);
    std::uint32_t entry = history.rows.entries[slot];
    const Identifier partner = labels[PairList::Rows::partner_in(entry)].identifier;
    for_each_kept(history, slot, has_springs | has_bond, [&](Quad<double>& values, Kind kind) {
      int k = own.begin;
      while (k < own.end && packed.records[k].key != key_of(partner, kind)) ++k;
      values = k < own.end ? values_of(packed.records[k]) : Quad<double>{};
      if (k < own.end) entry |= kind == bond ? has_bond : has_springs;
    });
    history.rows.entries[slot] = entry;
  }
};

void unpack_walls(std::optional<wall::ContactSet>& set, Kind kind, const Unpacker& packed) {
  if (!set || !set->rules().remembers) return;
  const wall::ContactRows rows = set->rows();
  const auto facet_count = static_cast<std::int64_t>(set->walls().mesh().facets.size());  // a restart may know more
  for_each(
      "dem::history::unpack_walls", rows.rows, KOKKOS_LAMBDA(int row) {
        const IndexRange own = packed.of(rows.particles[row]);
        int slot = rows.starts[row];
        for (int k = own.begin; k + 2 < own.end && slot < rows.starts[row + 1]; ++k) {
          const auto key = static_cast<std::int64_t>(packed.records[k].key);
          if (key % kind_count != kind || key / kind_count >= facet_count) continue;
          rows.contacts[slot] = {values_of(packed.records[k]).xyz(), {}, static_cast<int>(key / kind_count)};
          rows.memories[slot++] = {values_of(packed.records[k + 1]), values_of(packed.records[k + 2])};
        }
        rows.counts[row] = slot - rows.starts[row];
      });
}

}  // namespace detail

void Sweeps::pack_history() const {
  const TimedRegion timer("dem::history");
  mirror_springs();
  detail::Packer packer{overwrite<State::first_contact_record>(particles),
                        overwrite<State::contact_record_count>(particles), nullptr};
  const auto pack = [&] {
    detail::pack_pairs(work, particles.size(), packer);
    detail::pack_walls(work.touching, detail::touching_offset, packer);
    detail::pack_walls(work.adhering, detail::adhering_offset, packer);
  };
  pack();
  DualArray<ContactRecord>& records = particles.contact_records();
  records.resize_for_overwrite(place_contact_records(particles, {0, particles.size()}, 0, work.record_starts));
  packer.records = records.overwrite(MemorySpace::Device);
  pack();
}

void Sweeps::unpack_history() const {
  const TimedRegion timer("dem::history");
  const detail::Unpacker packed{read<State::first_contact_record>(particles),
                                read<State::contact_record_count>(particles),
                                particles.contact_records().read(MemorySpace::Device)};
  work.pairs.for_each_slot("dem::history::unpack_pairs",
                           detail::UnpackPair{HistoryView(work), work.labels.read(MemorySpace::Device), packed});
  detail::unpack_walls(work.touching, detail::touching_offset, packed);
  detail::unpack_walls(work.adhering, detail::adhering_offset, packed);
}

}  // namespace sluice::dem
