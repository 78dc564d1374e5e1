#pragma once

#include "solid/contact/mortar.hpp"
#include "solid/data/partition.hpp"
#include "solid/setup/model.hpp"

namespace sluice::solid {

/// The forces between surfaces that touch or are tied. Every rank finds all of them, so nothing here communicates.
class Contact {
 public:
  /// The model must outlive it. Surfaces that overlap too far, and a tie whose sides do not meet, are an InputError.
  Contact(const Model& model, const Partition& partition);

  /// For the first step of a run, or of a continuation.
  void start(double time, const Vectors& displacements);
  /// As the members of Elements. The walls are to move to where they are at the end of the step; in an implicit
  /// scheme only `approach` takes them there.
  void begin_step(double end);
  void take_back();

  /// Subtracts its forces from the residual. What the walls have yet to move counts to first order.
  void subtract(const Vectors& displacements, double time_step, Vectors& residual);
  /// The share of a move, and of the rest of that of the walls, up to which no surface sinks deep into another. The
  /// walls go that far. With `may_stop_short`, it follows a long move only part of the way, but misses nothing.
  double approach(const Vectors& displacements, const Vectors& move, bool may_stop_short);

  /// What has gone wrong in any evaluation since the last call.
  std::optional<std::string> take_fault();
  /// Looks for bodies that cross, which takes about as long as a search.
  std::optional<std::string> find_crossing();
  /// Whether its forces can supply energy.
  bool does_work() const { return moves_walls_ || settings_.presses_overlaps; }
  /// For the log.
  std::string summary() const;

  const Surface& surface() const { return surface_; }
  const std::vector<Mortar>& mortars() const { return mortars_; }

  double firmness = 1;  ///< scales the stiffness of touching, on the way to a solution

  // At the nodes of the rank, as of the last evaluation.
  Vectors forces;
  DualArray<double> pressures;
  Vectors slips;  ///< the elastic part, whose stiffness gives the friction

 private:
  void mend_overlaps(const Place& place);
  void check_press_fit(const Place& place);
  void check_ties() const;
  void aim_walls(double time);
  void move_walls(double progress);
  /// Of the deepest constraint: its penetration over what can be told, and its node.
  std::pair<double, int> find_deepest() const;
  std::string describe_node(int node) const;

  const ContactSettings& settings_;
  const Functions& functions_;
  bool is_explicit_, moves_walls_ = false;
  Surface surface_;
  std::vector<Mortar> mortars_;  ///< that which touches comes first
  double size_, stride_;
  Vectors slips_before_, at_start_, integrated_at_{"solid::contact::integrated_at"};
  Vectors wall_targets_;
  double progress_ = 1;  ///< of the walls in this step
  bool is_integrated_ = false;
  DualArray<double> allowances_;  ///< the overlaps at the start
  double largest_overlap_ = 0;
  DeviceValue<int> sunken_node_{"solid::contact::fault"};  ///< from 1
};

}  // namespace sluice::solid
