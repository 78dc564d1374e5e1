#include "particle/container.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

void find_ranges(const DualArray<Phase>& phases, MemorySpace side, PerPhase<IndexRange>* ranges, int* descents) {
  const Phase* phase = phases.read(side);
  const int count = static_cast<int>(phases.size());
  for_each_on(
      side, "particle::container::find_ranges", {0, count}, KOKKOS_LAMBDA(int i) {
        if (i > 0 && phase[i] < phase[i - 1]) Kokkos::atomic_add(descents, 1);
        if (i == 0 || phase[i] != phase[i - 1]) (*ranges)[phase[i]].begin = i;
        if (i == count - 1 || phase[i] != phase[i + 1]) (*ranges)[phase[i]].end = i + 1;
      });
}

}  // namespace

ParticleContainer::ParticleContainer(std::shared_ptr<const StateTable> table) : table_(std::move(table)) {
  for (const StateInfo& info : *table_) states_.emplace_back(text("particle::", info.name), 0, info.dimension);
}

void ParticleContainer::add_states(Phase phase, std::initializer_list<State> states) {
  phase_limit_ = std::max(phase_limit_, static_cast<int>(phase) + 1);
  for (const State state : states) {
    stored_.set(index_of(state));
    carried_[phase].set(index_of(state));
    constants_[phase][index_of(state)].reset();
    states_[index_of(state)].resize(size());
  }
}

void ParticleContainer::remove_state(State state) {
  for (const Phase phase : all_phases) carried_[phase].reset(index_of(state));
  stored_.reset(index_of(state));
  states_[index_of(state)].release();
}

ParticleContainer ParticleContainer::without_particles() const {
  ParticleContainer empty(table_);
  empty.stored_ = stored_;
  empty.phase_limit_ = phase_limit_;
  empty.carried_ = carried_;
  empty.constants_ = constants_;
  return empty;
}

void ParticleContainer::copy_from(ParticleContainer& other) {
  const std::optional<Grouping> grouping = other.grouping_;
  const std::vector<DualBuffer*> targets = arrays(), sources = other.arrays();
  for (std::size_t k = 0; k < targets.size(); ++k) copy_on_device(*targets[k], *sources[k]);
  copy_on_device(contact_records_, other.contact_records_);
  grouping_ = other.grouping_ = grouping;
}

void ParticleContainer::set_constant(Phase phase, State state, double value) {
  const StateInfo& info = state_table()[state];
  if (info.dimension != 1) throw std::logic_error(text("the state '", info.name, "' is no scalar"));
  carried_[phase].reset(index_of(state));
  stored_[index_of(state)] = std::ranges::any_of(all_phases, [&](Phase other) { return carries(other, state); });
  constants_[phase][index_of(state)] = value;
}

void ParticleContainer::require(State state) const {
  if (stores(state)) return;
  const bool is_constant =
      std::ranges::any_of(all_phases, [&](Phase phase) { return constant(phase, state).has_value(); });
  throw std::logic_error(text("the particle state '", state_table()[state].name, "' is not stored: ",
                              is_constant ? "it is constant within each phase, so ask for constant(phase, state)"
                                          : "no phase was given it by add_states"));
}

const DualArray<double>& ParticleContainer::array(State state) const {
  require(state);
  return states_[index_of(state)];
}

DualArray<double>& ParticleContainer::array(State state) {
  require(state);
  return states_[index_of(state)];
}

const double* ParticleContainer::get_ptr_to_state(State state, MemorySpace space) const {
  return array(state).read(space);
}

double* ParticleContainer::get_ptr_to_state_writable(State state, MemorySpace space) {
  return array(state).write(space);
}

double* ParticleContainer::get_ptr_to_state_overwrite(State state, MemorySpace space) {
  return array(state).overwrite(space);
}

DualArray<Phase>& ParticleContainer::phases_writable() {
  grouping_.reset();
  return phases_;
}

IndexRange ParticleContainer::range_of(Phase phase) const {
  if (!grouping_) {
    const MemorySpace side = phases_.current_side();
    found_grouping_.set({});
    Grouping* found = found_grouping_.pointer(side);
    find_ranges(phases_, side, &found->ranges, &found->descents);
    grouping_ = found_grouping_.get();
  }
  if (grouping_->descents > 0) throw std::logic_error("the particles are not grouped by phase; sort them first");
  return grouping_->ranges[phase];
}

template <class Self, class Action>
void ParticleContainer::for_each_array(Self& self, const Action& action) {
  for (const StateInfo& info : self.state_table()) {
    if (self.stores(info.state)) action(self.states_[index_of(info.state)]);
  }
  action(self.identifiers_);
  action(self.phases_);
}

void ParticleContainer::resize(int size) {
  grouping_.reset();
  for_each_array(*this, [&](DualBuffer& array) { array.resize(size); });
}

void ParticleContainer::resize_for_overwrite(int size) {
  grouping_.reset();
  for_each_array(*this, [&](DualBuffer& array) { array.resize_for_overwrite(size); });
}

void ParticleContainer::shrink_to_fit() {
  for_each_array(*this, [](DualBuffer& array) { array.shrink_to_fit(); });
  release_work_arrays();
}

void ParticleContainer::release_work_arrays() {
  scratch_.release();
  survivors_.release();
}

std::vector<DualBuffer*> ParticleContainer::arrays() {
  grouping_.reset();
  std::vector<DualBuffer*> all;
  for_each_array(*this, [&](DualBuffer& array) { all.push_back(&array); });
  return all;
}

std::size_t ParticleContainer::bytes_per_particle() const {
  std::size_t bytes = 0;
  for_each_array(*this, [&](const DualBuffer& array) { bytes += array.item_bytes(); });
  return bytes;
}

void ParticleContainer::permute(const DualArray<int>& order) {
  grouping_.reset();
  for_each_array(*this, [&](DualBuffer& array) { gather(array, order, scratch_); });
}

void ParticleContainer::sort(const DualArray<int>& order, bool may_spend_memory) {
  // Over the link to the host, only the whole words of one array after the other make full packets.
  if (!grouping_ || grouping_->descents > 0 || memory_ledger().keeps_on_host) return permute(order);
  // Moving several states at once saves launches, which matters less the more particles there are.
  constexpr std::size_t scratch_bytes = 160 << 20;
  const bool has_scratch = scratch_.capacity() >= sizeof(Vec3d) * size();
  for (const auto& batch : batches_within(has_scratch ? scratch_.capacity() : may_spend_memory ? scratch_bytes : 0))
    gather_together(batch, order, scratch_);
}

void ParticleContainer::regroup(const DualArray<int>& order) {
  constexpr std::size_t scratch_bytes = 16 << 20;
  grouping_.reset();
  for (const auto& batch : batches_within(std::max(scratch_.capacity(), scratch_bytes)))
    gather_together(batch, order, scratch_);
  gather(phases_, order, scratch_);
}

void ParticleContainer::append_copies(const int* originals, int count) {
  grouping_.reset();
  for (const auto& batch : batches_within(SIZE_MAX)) sluice::append_copies(batch, originals, count);
  phases_.write(MemorySpace::Device);
  phases_.extend(identifiers_.size());
}

std::vector<std::vector<DualBuffer*>> ParticleContainer::batches_within(std::size_t scratch_bytes) {
  constexpr std::size_t most = 512;
  const std::size_t bytes_at_once = std::clamp(scratch_bytes / (size() + 1), sizeof(Vec3d), most);
  std::vector<std::vector<DualBuffer*>> batches(1);
  std::size_t bytes = 0;
  for_each_array(*this, [&](DualBuffer& array) {
    if (&array == &phases_) return;
    if (bytes + array.item_bytes() > bytes_at_once) {
      batches.emplace_back();
      bytes = 0;
    }
    batches.back().push_back(&array);
    bytes += array.item_bytes();
  });
  return batches;
}

void ParticleContainer::remove(const DualArray<std::uint8_t>& marks) {
  if (marks.size() != identifiers_.size()) throw std::invalid_argument("remove needs one mark per particle");
  find_unmarked(marks, survivors_);
  permute(survivors_);
}

void ParticleContainer::prefetch(MemorySpace space) const {
  for_each_array(*this, [&](const DualBuffer& array) { array.read_bytes(space); });
  contact_records_.read(space);
}

}  // namespace sluice
