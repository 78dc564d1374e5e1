#pragma once

#include <bitset>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <vector>

#include "core/index_range.hpp"
#include "core/memory/dual_array.hpp"
#include "particle/phase.hpp"
#include "particle/state.hpp"

namespace sluice {

using Identifier = std::int64_t;

/// Something that a particle remembers of a contact. The interaction gives key and values their meaning.
struct ContactRecord {
  double key;
  double values[4];
};

/// The particles that a rank owns, as one array per state. A state has no memory until it is first touched, and none on
/// the device until the device asks for it. Kernels take views from particle/views.hpp; whole states are filled,
/// scaled, added and searched by core/memory/array_operations.hpp.
///
/// A pointer or view holds until the container changes its size or the same state is accessed on the other side.
/// Asking for a state that is not stored throws std::logic_error.
class ParticleContainer {
 public:
  explicit ParticleContainer(std::shared_ptr<const StateTable> table = std::make_shared<StateTable>());

  const StateTable& state_table() const { return *table_; }

  /// Lets the particles of a phase carry these states, starting at zero.
  void add_states(Phase phase, std::initializer_list<State> states);

  /// Takes a state from all phases, and frees its array.
  void remove_state(State state);

  /// An empty container with the same states and constants.
  ParticleContainer without_particles() const;

  /// Takes the particles and contact records of a container with the same states, on the device.
  void copy_from(ParticleContainer& other);

  /// Gives all particles of a phase the same value of a scalar state, which then needs no array.
  void set_constant(Phase phase, State state, double value);

  /// Whether the state has an array. It spans all particles, but means something only for the phases that carry it.
  bool stores(State state) const { return stored_[index_of(state)]; }
  bool carries(Phase phase, State state) const { return carried_[phase][index_of(state)]; }
  std::optional<double> constant(Phase phase, State state) const { return constants_[phase][index_of(state)]; }

  /// Phases from this number on carry no state, so that work by phase can stop there.
  int phase_limit() const { return phase_limit_; }

  int size() const { return static_cast<int>(identifiers_.size()); }

  /// Pointers to values laid out as p[particle * dimension + component].
  const double* get_ptr_to_state(State state, MemorySpace space = MemorySpace::Host) const;
  double* get_ptr_to_state_writable(State state, MemorySpace space = MemorySpace::Host);

  /// Skips the copy from the other side. The caller must set the state of every particle.
  double* get_ptr_to_state_overwrite(State state, MemorySpace space = MemorySpace::Host);

  const DualArray<double>& array(State state) const;
  DualArray<double>& array(State state);
  const DualArray<Identifier>& identifiers() const { return identifiers_; }
  DualArray<Identifier>& identifiers() { return identifiers_; }
  const DualArray<Phase>& phases() const { return phases_; }
  DualArray<Phase>& phases_writable();

  /// Particles own ranges of these, by the states 'first contact record' and 'contact record count'. So any number of
  /// them follows a particle through sorting, migration and a restart.
  const DualArray<ContactRecord>& contact_records() const { return contact_records_; }
  DualArray<ContactRecord>& contact_records() { return contact_records_; }

  /// Every stored state, the identifiers and the phases, for moving whole particles.
  std::vector<DualBuffer*> arrays();
  std::size_t bytes_per_particle() const;

  /// Where the particles of a phase are. They must be grouped by ascending phase, as set-up and sorting leave them.
  IndexRange range_of(Phase phase) const;

  // Each of the following changes every array on the side where it is current, and copies no state to the other.

  /// New particles are of the first phase, with identifier and states zero.
  void resize(int size);
  void shrink_to_fit();
  void release_work_arrays();
  /// Lends it memory for reordering, until the same call takes that back.
  void swap_scratch(DualArray<std::byte>& other) { std::swap(scratch_, other); }

  /// Forgets all particles. The caller must set every state, identifier and phase next.
  void resize_for_overwrite(int size);

  /// Lets containers that are sorted in turn share what that needs.
  void swap_work_arrays(ParticleContainer& other) {
    if (&other != this) std::swap(scratch_, other.scratch_);
  }

  /// Particle k becomes what particle order[k] was. Those that `order` leaves out are removed.
  void permute(const DualArray<int>& order);

  /// Like `permute`, for an order that groups all particles by ascending phase. If they already are, it is quicker
  /// and works on the device.
  void sort(const DualArray<int>& order, bool may_spend_memory);

  /// Like `permute`, on the device and in few launches.
  void regroup(const DualArray<int>& order);

  /// Appends copies of some particles, whose indices are on the device. The caller must set their phases next.
  void append_copies(const int* originals, int count);

  /// Removes the particles whose mark is not zero. The others keep their order.
  void remove(const DualArray<std::uint8_t>& marks);

  /// Brings every array up to date in `space`, so that later accesses there copy nothing.
  void prefetch(MemorySpace space) const;

 private:
  /// All arrays but the phases, in groups that can be reordered at once.
  std::vector<std::vector<DualBuffer*>> batches_within(std::size_t scratch_bytes);

  static constexpr std::size_t index_of(State state) { return static_cast<std::size_t>(state); }
  void require(State state) const;
  template <class Self, class Action>
  static void for_each_array(Self& self, const Action& action);

  std::shared_ptr<const StateTable> table_;
  PerPhase<std::bitset<StateTable::most_states>> carried_;
  std::bitset<StateTable::most_states> stored_;  ///< by any phase
  int phase_limit_ = usual_phase_count;
  PerPhase<std::array<std::optional<double>, StateTable::most_states>> constants_;
  std::vector<DualArray<double>> states_;
  DualArray<Identifier> identifiers_{"particle::identifier"};
  DualArray<Phase> phases_{"particle::phase"};
  DualArray<ContactRecord> contact_records_{"particle::contact_records"};

  DualArray<std::byte> scratch_{"particle::permute::scratch"};
  DualArray<int> survivors_{"particle::remove::survivors"};

  struct Grouping {
    PerPhase<IndexRange> ranges;
    int descents = 0;
  };
  mutable std::optional<Grouping> grouping_;
  mutable DeviceValue<Grouping> found_grouping_{"particle::grouping"};
};

}  // namespace sluice
