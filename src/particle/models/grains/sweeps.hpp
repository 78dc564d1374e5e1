// The kernels of a DEM step. solver.cpp puts them in order.
#pragma once

#include "particle/models/grains/clump_table.hpp"
#include "particle/models/grains/parameters.hpp"
#include "particle/search/pair_list.hpp"
#include "particle/stepping/force_stage.hpp"
#include "particle/walls/contact_set.hpp"
#include "particle/walls/wall_heat.hpp"

namespace sluice::dem {

struct Label {
  Identifier identifier;
  /// Twice the index of a moving body, or twice the first identifier of a clump plus one. It is -2 for other spheres.
  std::int64_t body;

  SLUICE_INLINE bool is_of_clump() const { return body % 2 == 1; }
  SLUICE_INLINE Identifier first_of_clump() const { return body / 2; }
};

/// What the kernels keep from one step to the next.
struct Workspace {
  Workspace(NeighbourList& lists, Housekeeping& of_set) : neighbours(lists), housekeeping(of_set) {}

  NeighbourList& neighbours;
  Housekeeping& housekeeping;

  // Records of the owned particles and the ghosts.
  DualArray<Quad<double>> spheres{"dem::records::sphere"};  ///< position and radius
  DualArray<Quad<double>> motions{"dem::records::motion"};  ///< velocity, and the mass, negated if no force moves it
  DualArray<Quad<double>> spins{"dem::records::spin"};      ///< if grains rotate; and the place of the material
  DualArray<Label> labels{"dem::records::label"};           ///< as of the last list build
  DualArray<Identifier> identifiers{"dem::records::identifier"};  ///< the same, for the levels
  DualArray<Quad<double>> heats{"dem::records::heat"};

  /// By the place of a material: the temperature of such a wall, and its resistivity.
  DualArray<Quad<double>> wall_heats{"dem::wall_heats"};
  /// If the walls from the mesh have its temperatures.
  std::optional<wall::NodeHeat> mesh_heat;
  double resistivity_of_mesh = 0;
  SizeLevels levels;

  // Those of MaterialPairs.
  DualArray<Quad<double>> material_pairs{"dem::material_pairs"};
  DualArray<int> materials_of_parts{"dem::materials_of_parts"};

  /// The first mark of an entry says that its springs hold something, the second that its bond does.
  PairList pairs{neighbours, neighbours.partnerships()};
  DualArray<Spring> tangential{"dem::history::tangential"}, rolling{"dem::history::rolling"};
  DualArray<Bond> bonds{"dem::history::bonds"};

  /// The memory of a touching contact is its two springs, and that of an adhering one its bond.
  std::optional<wall::ContactSet> touching, adhering;
  DualArray<int> record_starts{"dem::history::starts"};
};

struct Sweeps {
  const Parameters& parameters;
  ParticleContainer& particles;
  Workspace& work;

  /// These two start every evaluation. The first also finds grains that are too fast for the step, and the second sends
  /// the records to the ranks that need them. The spheres of clumps move as the table says, unless that is empty.
  void record(double time_step = 0, const ClumpTable& clumps = {}) const;
  void share_records() const;

  /// For the device. It has no table under another law.
  MindlinLaw mindlin_law() const;

  /// Lists the pairs that are less than `margin` from interacting.
  void list_pairs(double margin) const;

  /// Sets force and moment, and closes the step.
  void sum_contacts(Phase phase, const ForceStage& stage) const;

  /// These add to what `sum_contacts` left.
  void add_adhesion(Phase phase, const ForceStage& stage) const;
  void add_wall_contacts(const ForceStage& stage) const;
  void add_wall_adhesion(const ForceStage& stage) const;

  /// Follows the contacts. It sets the flows of heat, and warms the grains that are no clumps.
  void conduct_heat(double time_step) const;

  /// For a step in which a wall may have jumped over a grain.
  void watch_fast_walls(const ForceStage& stage) const;

  /// Brings the springs of a pair up to date on both its sides, for whoever reads them outside `sum_contacts`.
  void mirror_springs() const;

  /// Of the last evaluation. Each partner of a pair gets half.
  void add_elastic_energy_of_pairs(DualArray<double>& energies) const;
  void add_elastic_energy_at_walls(DualArray<double>& energies) const;

  /// The array holds ContactSums.
  void add_contact_stress(DualArray<double>& sums) const;

  /// Moves the history to the particles' contact records, and back into new lists.
  void pack_history() const;
  void unpack_history() const;
};

}  // namespace sluice::dem
