#pragma once

#include <cmath>
#include <optional>

#include "core/memory/selection.hpp"
#include "core/memory/texture.hpp"
#include "particle/search/decomposition.hpp"
#include "particle/search/list_plan.hpp"
#include "particle/search/search_mode.hpp"

namespace sluice {

/// For every particle, those within its reach plus a skin, so that a list serves for several steps.
///
/// A row holds its neighbours by phase, cell and identifier. That order depends neither on threads nor on ranks nor on
/// where particles are stored, and so neither do the bits of any sum over it.
class NeighbourList {
 public:
  /// Their layout is in neighbour_rows.hpp.
  struct Rows {
    struct OfPhase {
      IndexRange receivers;
      unsigned partners = 0;       ///< a bit for each phase that the rows list; phase1 has a count in any case
      int capacity = 0;            ///< with SIMD packs, the indices per row; it grows as needed
      std::size_t first_byte = 0;  ///< with SIMD packs, where its rows begin
      DualArray<int> counts{"search::list::counts"}, tile_starts{"search::list::tile_starts"};
    };

    PerPhase<OfPhase> of_phase;
    DualArray<std::byte> indices{"search::list::indices"};
    bool is_wide = false;  ///< without SIMD packs, whether an index takes four bytes in place of three
  };

  /// What a kernel that fills the rows has found that they need.
  struct Demand {
    PerPhase<int> capacities;  ///< with SIMD packs, of the phases that have too little
    unsigned layers = 0;       ///< without; it counts on from one fill to the next
  };

  /// `particle_count` is about that of the whole run, and the same on all ranks.
  NeighbourList(const Domain& domain, double reach, const Partnerships& partnerships,
                SearchMode mode = SearchMode::Automatic, double thickest_skin = ListPlan::usual_skin,
                float halo_width = 1, double particle_count = HUGE_VAL);

  /// Collective. Migrates and sorts the particles and lists their neighbours, all by the given state of position.
  void build(ParticleContainer& particles, const ListPlan& plan = {}, State position = State::position);

  /// For when particles were added, removed or reordered, which a rank may do alone. Nothing may use the lists then,
  /// and the next step rebuilds them on all ranks.
  void invalidate() { is_outdated_ = true; }
  bool is_outdated() const { return is_outdated_; }

  double reach() const { return reach_; }
  const ListPlan& plan() const { return plan_; }
  void advance_drift() { plan_.drift += plan_.drift_per_step; }

  /// The thickest skin as a length, with the rounding of the cells.
  double widest_margin() const { return cells().grid().unit - reach_; }

  /// The lists hold until a particle has moved this far, apart from the plan's drift.
  double allowed_displacement() const { return plan_.skin * reach_ / 2; }

  /// The length of an array of records: the owned particles, and behind them the ghosts.
  int record_count() const { return record_count_; }

  bool walks_cells() const { return mode_ == SearchMode::Cells; }
  bool has_rows() const { return mode_ == SearchMode::Automatic || mode_ == SearchMode::Lists; }
  const Rows& rows() const { return rows_; }

  /// For code that hides a neighbour, by putting the particle itself in its place.
  Rows& rows_writable() { return rows_; }

  /// How many GPU threads share a row, and how many the work at a mesh wall. The fewer the particles, the more threads
  /// does each need to fill the card. Both enter the order of sums, and so must not depend on the ranks.
  int team_size() const;
  int team_size_at_walls() const;

  /// The mobile particles with a wall among their listed neighbours and the other way round, if they are known.
  struct Contacts {
    const int* indices;           ///< on the device
    CellTable::Receivers places;  ///< in `indices`
  };
  std::optional<Contacts> contacts(Phase phase) const;

  int build_count() const { return build_count_; }

  /// Lists the neighbours of a few particles, for a CPU that walks cells. It holds until the next call.
  void list_batch(Phase phase, IndexRange receivers, const PerPhase<bool>& is_partner);

  static int batch_size(int record_count) {
    return std::clamp(record_count / 32, 64, std::clamp(record_count / 512, 512, 16384));
  }

  const Partnerships& partnerships() const { return partnerships_; }
  const CellTable& cells() const { return decomposition_.cells(); }

  /// It finds neighbours within the reach and the plan's skin.
  CellLookup lookup() const { return cells().lookup((thickest_skin_ - plan_.skin) * reach_); }

  Textures& textures() { return textures_; }
  Decomposition& decomposition() { return decomposition_; }
  Halo& halo() { return decomposition_.halo(); }

 private:
  bool make_room(std::size_t bytes);
  bool fill(const Partnerships& partnerships);
  WorkMemory work_memory() const;
  void list_contacts(int phase_limit);
  void switch_to_cells();

  double reach_, thickest_skin_, particle_count_;
  ListPlan plan_;
  Partnerships partnerships_;
  SearchMode mode_;
  Decomposition decomposition_;
  int record_count_ = 0, build_count_ = 0;
  bool has_room_ = false, is_outdated_ = false;
  Rows rows_;
  Textures textures_;
  DualArray<int> contacts_{"search::list::contacts"};
  Selection selection_;
  std::vector<int> contact_starts_;  ///< for the interior and the border of each phase
  DeviceValue<Demand> demand_{"search::list::demand"};
  Demand last_demand_;
};

}  // namespace sluice
