#pragma once

#include "solid/data/incidence.hpp"
#include "solid/data/partition.hpp"
#include "solid/elements/element_loop.hpp"
#include "solid/setup/model.hpp"

namespace sluice::solid {

/// The elements of a block that this rank has.
struct LocalBlock {
  const Block& block;
  std::vector<int> host_nodes;  ///< `nodes` for the host
  Law law;
  ShapeTable shapes;
  long first_place;  ///< among the nodes of all blocks' elements
  DualArray<Shapes::Row> shape_rows{"solid::elements::shapes"};
  DualArray<int> nodes{"solid::elements::nodes"}, numbers{"solid::elements::numbers"};

  /// By element, at the start of the step and as of the last evaluation.
  DualArray<double> history_before{"solid::elements::history"}, history{"solid::elements::history"};
  DualArray<double> enhancements_before{"solid::elements::enhancements"}, enhancements{"solid::elements::enhancements"};

  Vectors directions{"solid::elements::fibres"};
  DualArray<double> activations{"solid::elements::activations"};
  std::vector<const Function*> activating{};
  DualArray<double> energies{"solid::elements::energies"};

  /// Elements of one colour share no node.
  DualArray<int> by_colour{"solid::elements::by_colour"};
  std::vector<int> colour_starts{};

  int team_size = 1;  ///< for the forces alone

  int size() const { return block.size(); }
};

/// The elements of a rank, with their history, on the device.
class Elements {
 public:
  Elements(const Model& model, const Partition& partition);

  /// Must precede an evaluation with a matrix.
  void prepare_assembly();

  /// For the active stresses. At the start of a run, evaluations keep nothing that depends on the step.
  void move_to(double time, bool is_start = false);
  /// At all nodes. The array must outlive the evaluations.
  void feel(const DualBuffer& temperatures) { temperatures_ = &temperatures; }
  const DualBuffer* temperatures() const { return temperatures_; }
  /// Sets the internal forces.
  void evaluate(const Vectors& displacements, double time_step, Vectors& forces, const Stiffness& stiffness = {});

  /// Makes the history of the last evaluation that of the start. An evaluation must follow before the next call.
  void begin_step();

  /// Forgets what evaluations since then did to the enhancements.
  void take_back();

  /// Collective. What went wrong in any evaluation since the last call.
  std::optional<std::string> take_fault();

  /// On the host, `result_count` numbers for each point of each element, for the displacements of the last evaluation.
  std::vector<double> find_results(LocalBlock& own, const Vectors& displacements, double time_step,
                                   const Measures& measures);

  /// On the device, the strain energy of each element of a block, for the same displacements.
  const DualArray<double>& find_energies(LocalBlock& own, const Vectors& displacements, double time_step);

  /// Collective. What becomes of the bound on the frequencies with a lumped mass as the elements deform.
  double find_highest_frequency(const Vectors& displacements, double at_rest) const;

  std::vector<LocalBlock>& blocks() { return blocks_; }
  const Vectors& positions() const { return positions_; }

 private:
  ElementJob job_for(LocalBlock& own, const Vectors& displacements, double time_step);

  bool is_explicit_, is_start_ = false;
  const DualBuffer* temperatures_ = nullptr;
  std::vector<LocalBlock> blocks_;
  std::optional<Incidence> incidence_;
  Vectors positions_{"solid::positions"}, forces_{"solid::elements::forces"};
  DeviceValue<ElementFaults> faults_{"solid::elements::faults"};
};

}  // namespace sluice::solid
