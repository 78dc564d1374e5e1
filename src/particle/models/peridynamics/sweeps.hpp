// The kernels of peridynamics. model.cpp puts them in order.
//
// Two particles are bonded if they began within the horizon in one body, unless their bond has broken since. So every
// list build finds the bonds anew from the reference positions, and a particle only has to carry the identifiers of
// the partners that it has lost.
#pragma once

#include "particle/models/peridynamics/parameters.hpp"
#include "particle/search/pair_list.hpp"
#include "particle/walls/contact_set.hpp"

namespace sluice::pd {

/// They are the last of the matter's. A particle is its own partner at a mesh wall.
namespace fault {
enum Kind : std::uint8_t { Overstretched = Fault::FirstOfOtherModels - 3, Passes, StartsOverlapping };
}

/// What a list build reads of a partner.
struct Origin {
  Vec3d position;
  double body;  ///< negative for a wall
  Identifier identifier;
};

/// What the kernels keep from one step to the next.
struct Workspace {
  Workspace(NeighbourList& lists, Housekeeping& of_set, const Partnerships& partnerships)
      : neighbours(lists), housekeeping(of_set), pairs(lists, partnerships) {}

  NeighbourList& neighbours;
  Housekeeping& housekeeping;
  DualArray<Substance> substances{"pd::substances"};

  // Records of the owned particles and the ghosts.
  DualArray<Quad<double>> places{"pd::records::place"};    ///< position and critical stretch
  DualArray<Quad<double>> motions{"pd::records::motion"};  ///< velocity and substance, which is negative for a wall
  DualArray<Origin> origins{"pd::records::origin"};
  DualArray<Weighting> weightings{"pd::records::weighting"};

  /// Intact bonds, and pairs that may touch. The first mark says that a bond has broken and is in no record yet.
  PairList pairs;
  /// By slot. The stiffness is zero without an intact bond.
  DualArray<double> lengths{"pd::bonds::length"}, stiffnesses{"pd::bonds::stiffness"};

  std::optional<wall::ContactSet> touching;
  DualArray<ContactRecord> old_records{"pd::history::old_records"};
  DualArray<double> old_starts{"pd::history::old_starts"};
  DualArray<int> record_starts{"pd::history::starts"};
};

struct Sweeps {
  const Parameters& parameters;
  const States& states;
  ParticleContainer& particles;
  Workspace& work;

  /// Fills `places` and `motions`, and sends them to the ranks that need them.
  void record() const;

  /// Lists the intact bonds, and the pairs that are less than `margin` from touching.
  void list_pairs(double margin) const;
  /// In a new run, after the first lists: counts each particle's bonds and calibrates them.
  void set_up_bonds() const;
  /// Gives the listed bonds their length and stiffness.
  void measure_bonds() const;
  /// In a new run, after that. Returns for each crack whether it has cut a bond on this rank.
  std::vector<int> cut_pre_cracks() const;

  /// Moves the bonds that have broken into the contact records, unless the lists are outdated.
  void pack_history() const;

  /// Breaks bonds, finds damage and energy, and closes the step. The state 'force' holds that of a fluid, if there is
  /// one.
  void sum_forces(const ForceStage& stage) const;
  void add_wall_contacts(const ForceStage& stage) const;

  /// Those of the last evaluation, on bodies and on wall particles.
  void add_forces(DualArray<double>& forces) const;
};

}  // namespace sluice::pd
