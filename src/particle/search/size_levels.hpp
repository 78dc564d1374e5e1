#pragma once

#include "core/random.hpp"
#include "particle/search/cell_table.hpp"

namespace sluice {

/// The search among spheres of very different sizes (Ogarko & Luding 2012). Level 0 has those that fit the cells of the
/// set, and each further level has radii of up to twice those of the last, in cells of twice the edge. The cells of all
/// levels share one hashed table.
class SizeLevels {
 public:
  static constexpr int most_levels = 16;

  struct Lookup;

  /// For the owned particles and the ghosts, where they were at the last sort. The radii are the `w` of the records,
  /// and those up to `usual_radius` have the level 0.
  void build(const CellTable& cells, const DualArray<Quad<double>>& spheres, const DualArray<Identifier>& identifiers,
             double usual_radius);

  Lookup lookup(const CellTable& cells, double usual_radius) const;

 private:
  unsigned occupied_ = 0;  ///< a bit for each level
  DualArray<std::uint8_t> tags_{"search::levels::tags"};
  DualArray<int> starts_{"search::levels::starts"}, cursors_{"search::levels::cursors"};
  DualArray<int> slots_{"search::levels::slots"};
};

struct SizeLevels::Lookup {
  CellGrid grid;
  CellEntries entries;
  float usual_radius;        ///< in the grid's unit
  const std::uint8_t* tags;  ///< by particle: 16 times the level, plus the phase
  const int *starts, *slots;
  unsigned mask, occupied;

  SLUICE_INLINE int level_of(int i) const { return tags[i] / most_levels; }

  /// How many cells of a level the torus of the grid has along an axis.
  SLUICE_INLINE unsigned cells_of(int level, int axis) const {
    const auto of_units = static_cast<unsigned>(static_cast<float>(grid.cells[axis]) * grid.edge[axis]);
    return at_least(of_units >> level, 1U);
  }

  SLUICE_INLINE unsigned cell_of(const Vec3<float>& encoded, int level, int axis) const {
    return static_cast<unsigned>(std::uint64_t{bit_cast<std::uint32_t>(encoded[axis])} * cells_of(level, axis) >> 32);
  }

  /// Cells along x stay neighbours.
  SLUICE_INLINE unsigned bucket_of(int level, unsigned x, unsigned y, unsigned z) const {
    return (static_cast<unsigned>(mix(level, std::uint64_t{y} << 32 | z)) + x) & mask;
  }

  SLUICE_INLINE unsigned bucket_of_slot(int slot) const {
    const Vec3<float> encoded = entries.sorted[slot].xyz();
    const int level = level_of(entries.index_at(slot));
    return bucket_of(level, cell_of(encoded, level, 0), cell_of(encoded, level, 1), cell_of(encoded, level, 2));
  }

  /// Calls `visit(j)` for the others of the wanted phases, from a level on, that may have been within the skin of i.
  /// It does one of `parts` shares of the work. The order depends neither on threads nor on ranks.
  template <class Visit>
  SLUICE_INLINE void for_each_near(int i, int first_level, const PerPhase<bool>& is_wanted, const Visit& visit,
                                   int part = 0, int parts = 1) const {
    const Vec3<float> own = entries.of_particle(i).xyz();
    for (unsigned left = occupied >> first_level << first_level; left != 0; left &= left - 1) {
      const int level = lowest_set_bit(left);
      const float reach = 1.001F + usual_radius * static_cast<float>((1 << level_of(i)) + (1 << level) - 2);
      const Stretch x = stretch_of(own, reach, level, 0), y = stretch_of(own, reach, level, 1),
                    z = stretch_of(own, reach, level, 2);
      for (unsigned row = part; row < y.count * z.count; row += parts) {
        visit_row(level, x, y.cell(row % y.count), z.cell(row / y.count), [&](int j, const Vec3<float>& other) {
          const Vec3<float> offset = grid.frame.offset(own, other);
          if (j != i && is_wanted.values[tags[j] % most_levels] && dot(offset, offset) < reach * reach) visit(j);
        });
      }
    }
  }

 private:
  /// Cells that follow each other on a ring.
  struct Stretch {
    unsigned first, count, ring;

    SLUICE_INLINE unsigned cell(unsigned k) const { return first + k < ring ? first + k : first + k - ring; }
  };

  SLUICE_INLINE Stretch stretch_of(const Vec3<float>& own, float reach, int level, int axis) const {
    const unsigned ring = cells_of(level, axis);
    const double steps = reach / grid.frame.step[axis];
    if (2 * steps * ring >= FixedPointFrame::steps_per_turn * (ring - 1)) return {0, ring, ring};
    const auto cell_at = [&](std::uint32_t shift) {
      return static_cast<unsigned>(std::uint64_t{bit_cast<std::uint32_t>(own[axis]) + shift} * ring >> 32);
    };
    const unsigned first = cell_at(0 - static_cast<std::uint32_t>(steps)),
                   last = cell_at(static_cast<std::uint32_t>(steps));
    return {first, (last >= first ? last - first : last + ring - first) + 1, ring};
  }

  /// A run of buckets ends where the ring or the table does. Other cells share its buckets.
  template <class Visit>
  SLUICE_INLINE void visit_row(int level, const Stretch& x, unsigned y, unsigned z, const Visit& visit) const {
    for (unsigned done = 0; done < x.count;) {
      const unsigned first = x.cell(done), bucket = bucket_of(level, first, y, z);
      const unsigned run = at_most(at_most(x.count - done, x.ring - first), mask + 1 - bucket);
      for (int k = starts[bucket]; k < starts[bucket + run]; ++k) {
        const int j = entries.index_at(slots[k]);
        if (level_of(j) != level) continue;
        const Vec3<float> other = entries.sorted[slots[k]].xyz();
        if (cell_of(other, level, 1) == y && cell_of(other, level, 2) == z && cell_of(other, level, 0) - first < run)
          visit(j, other);
      }
      done += run;
    }
  }
};

}  // namespace sluice
