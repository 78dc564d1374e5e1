#include "particle/container.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "core/memory/array_operations.hpp"
#include "support.hpp"

namespace sluice {
namespace {

using testing::HasSubstr;
using enum MemorySpace;

/// What the manual promises of one array's memory, in plain terms.
struct ModelArray {
  explicit ModelArray(std::size_t bytes_per_item) : item_bytes(bytes_per_item) {}

  std::size_t item_bytes, size = 0, capacity = 0, transferred = 0;
  std::array<bool, 2> allocated{}, current{};

  static int side(MemorySpace space) { return space == Device && test::has_two_sides() ? 1 : 0; }
  bool touched() const { return current[0] || current[1]; }
  MemorySpace working_side() const { return current[side(Device)] ? Device : Host; }
  std::size_t bytes(int on_side) const { return allocated[on_side] ? capacity * item_bytes : 0; }

  void access(MemorySpace space, Access access) {
    const int here = side(space);
    if (access != Access::Overwrite && !current[here] && current[1 - here]) transferred += size * item_bytes;
    allocated[here] = current[here] = true;
    if (access != Access::Read) current[1 - here] = false;
  }

  void resize(std::size_t new_size, bool keeps_contents = true) {
    const std::size_t roomy = touched() ? new_size + new_size / 8 : new_size;
    if (!keeps_contents) current = {};
    if (new_size > capacity || (keeps_contents && !allocated[0] && !allocated[1])) reallocate(roomy);
    size = new_size;
  }

  void reallocate(std::size_t new_capacity) {
    capacity = new_capacity;
    allocated = current;
  }
};

/// Applies the same random operations to a container and to vectors.
class RandomOperations {
 public:
  explicit RandomOperations(unsigned seed) : random_(seed) {
    particles_.add_states(Phase::phase1, {State::position, State::velocity, State::density});
  }

  void step() {
    const int k = pick(3);
    switch (pick(10)) {
      case 0: return resize(pick(5) == 0 ? 0 : pick(70));
      case 1: return permute_or_remove();
      case 2: return pick(3) == 0 ? shrink() : change_identifiers();
      case 3: return compare_values(k);
      case 4: return set_on_host(k);
      case 5: return access(k, pick(2) == 0 ? Host : Device, pick(2) == 0 ? Access::Read : Access::Write);
      case 6: return overwrite_on_device(k);
      case 7: return scale_and_search(k);
      case 8: return add_vectors(k % 2);
      default: return access(k, Device, Access::Write);
    }
  }

  void compare_ledger() const {
    std::size_t host = start_.host_bytes, device = start_.device_bytes, transferred = start_.transfer_bytes;
    for (const ModelArray& array : models_) {
      host += array.bytes(0);
      device += array.bytes(1);
      transferred += array.transferred;
    }
    EXPECT_EQ(memory_ledger().host_bytes, host);
    EXPECT_EQ(memory_ledger().device_bytes, device);
    EXPECT_EQ(memory_ledger().transfer_bytes, transferred + transferred_arguments_);
  }

  void compare_values(int k) {
    models_[k].access(Host, Access::Read);
    const double* values = particles_.get_ptr_to_state(states[k]);
    EXPECT_EQ(std::vector(values, values + values_[k].size()), values_[k]);
    if (pick(4) > 0) return;
    models_[identifier].access(Host, Access::Read);
    const Identifier* identifiers = particles_.identifiers().read();
    EXPECT_EQ(std::vector(identifiers, identifiers + particles_.size()), identifiers_);
  }

 private:
  static constexpr std::array states{State::position, State::velocity, State::density};
  static constexpr int identifier = 3, scratch = 4, survivors = 5;

  int pick(int count) { return static_cast<int>(random_() % count); }
  static std::size_t width(int k) { return info_of(states[k]).dimension; }

  void resize(int size) {
    particles_.resize(size);
    for (int k = 0; k <= identifier; ++k) models_[k].resize(size);
    for (int k = 0; k < identifier; ++k) values_[k].resize(size * width(k));
    identifiers_.resize(size);
  }

  void shrink() {
    particles_.shrink_to_fit();
    for (const int k : {scratch, survivors}) models_[k].resize(0, false);
    for (ModelArray& array : models_) array.reallocate(array.size);
  }

  void permute_or_remove() {
    std::vector<int> order;
    ModelArray argument(sizeof(int));
    ModelArray* order_model = &argument;
    if (pick(2) == 0) {
      order.resize(particles_.size());
      std::iota(order.begin(), order.end(), 0);
      std::ranges::shuffle(order, random_);
      particles_.permute(test::array_of(order));
      argument.resize(order.size());
      argument.access(Host, Access::Overwrite);
    } else {
      order = remove_some();
      order_model = &models_[survivors];
    }
    for (int k = 0; k <= identifier; ++k) {
      if (models_[k].touched()) {
        const MemorySpace side = models_[k].working_side();
        order_model->access(side, Access::Read);
        models_[k].access(side, Access::Write);
        models_[scratch].resize(order.size() * models_[k].item_bytes, false);
        models_[scratch].access(side, Access::Overwrite);
      }
      models_[k].resize(order.size());
    }
    transferred_arguments_ += argument.transferred;
    for (int k = 0; k < identifier; ++k) values_[k] = gathered(values_[k], order, width(k));
    identifiers_ = gathered(identifiers_, order, 1);
  }

  std::vector<int> remove_some() {
    std::vector<int> kept;
    std::vector<std::uint8_t> marks;
    for (int i = 0; i < particles_.size(); ++i) {
      marks.push_back(pick(4) == 0 ? 1 : 0);
      if (marks.back() == 0) kept.push_back(i);
    }
    const DualArray<std::uint8_t> array = test::array_of(marks);
    const MemorySpace side = pick(2) == 0 ? Host : Device;
    array.read(side);
    transferred_arguments_ += ModelArray::side(side) * marks.size();
    particles_.remove(array);
    models_[survivors].resize(marks.size(), false);
    models_[survivors].access(side, Access::Overwrite);
    models_[survivors].resize(kept.size());
    return kept;
  }

  template <class T>
  static std::vector<T> gathered(const std::vector<T>& values, const std::vector<int>& order, std::size_t item_width) {
    std::vector<T> result;
    for (const int i : order) std::copy_n(values.begin() + i * item_width, item_width, std::back_inserter(result));
    return result;
  }

  void access(int k, MemorySpace space, Access kind) {
    models_[k].access(space, kind);
    if (kind == Access::Read) particles_.get_ptr_to_state(states[k], space);
    if (kind == Access::Write) particles_.get_ptr_to_state_writable(states[k], space);
  }

  void set_on_host(int k) {
    const bool everywhere = pick(2) == 0;
    models_[k].access(Host, everywhere ? Access::Overwrite : Access::Write);
    double* values =
        everywhere ? particles_.get_ptr_to_state_overwrite(states[k]) : particles_.get_ptr_to_state_writable(states[k]);
    for (std::size_t i = 0; i < values_[k].size(); ++i) {
      if (everywhere || pick(2) == 0) values[i] = values_[k][i] = pick(200) - 100;
    }
  }

  void overwrite_on_device(int k) {
    models_[k].access(Device, Access::Overwrite);
    particles_.get_ptr_to_state_overwrite(states[k], Device);
    const double value = pick(9);
    fill(particles_.array(states[k]), value);
    std::ranges::fill(values_[k], value);
  }

  void scale_and_search(int k) {
    models_[k].access(models_[k].working_side(), Access::Write);
    scale(particles_.array(states[k]), -0.5);
    for (double& value : values_[k]) value *= -0.5;
    if (values_[k].empty()) return;
    EXPECT_EQ(minimum(particles_.array(states[k])), std::ranges::min(values_[k]));
    EXPECT_EQ(maximum(particles_.array(states[k])), std::ranges::max(values_[k]));
  }

  void add_vectors(int target) {
    const int source = 1 - target;
    const MemorySpace side = models_[models_[target].touched() ? target : source].working_side();
    models_[source].access(side, Access::Read);
    models_[target].access(side, Access::Write);
    add(particles_.array(states[target]), 2, particles_.array(states[source]));
    for (std::size_t i = 0; i < values_[target].size(); ++i) values_[target][i] += 2 * values_[source][i];
  }

  void change_identifiers() {
    models_[identifier].access(Host, Access::Write);
    Identifier* identifiers = particles_.identifiers().write();
    for (int i = 0; i < particles_.size(); ++i) identifiers[i] = identifiers_[i] = (Identifier{1} << 40) + pick(1000);
    const MemorySpace side = pick(2) == 0 ? Host : Device;
    models_[identifier].access(side, Access::Write);
    particles_.identifiers().write(side);
    if (identifiers_.empty()) return;
    EXPECT_EQ(minimum(particles_.identifiers()), std::ranges::min(identifiers_));
    EXPECT_EQ(maximum(particles_.identifiers()), std::ranges::max(identifiers_));
  }

  std::mt19937 random_;
  MemoryLedger start_ = memory_ledger();
  ParticleContainer particles_;
  std::array<ModelArray, 6> models_{ModelArray(24), ModelArray(24), ModelArray(8),
                                    ModelArray(8),  ModelArray(1),  ModelArray(4)};
  std::size_t transferred_arguments_ = 0;
  std::array<std::vector<double>, 3> values_;
  std::vector<Identifier> identifiers_;
};

TEST(ParticleContainer, RandomOperationsMatchAPlainModelInValuesAndBytes) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    RandomOperations operations(seed);
    for (int step = 0; step < 200; ++step) {
      operations.step();
      operations.compare_ledger();
      ASSERT_FALSE(HasFailure()) << "seed " << seed << ", step " << step;
    }
    for (int state = 0; state < 3; ++state) operations.compare_values(state);
  }
}

TEST(ParticleContainer, AStateHasMemoryOnlyWhereItWasAskedFor) {
  const test::CheckingMemory checking;
  ParticleContainer particles;
  particles.add_states(Phase::phase1, {State::density, State::pressure});
  particles.resize(10);
  particles.get_ptr_to_state(State::density);
  EXPECT_TRUE(particles.array(State::density).is_allocated(Host));
  EXPECT_FALSE(particles.array(State::density).is_allocated(Device));
  EXPECT_FALSE(particles.array(State::pressure).is_allocated(Host));
}

TEST(ParticleContainer, AStateThatIsNotStoredIsNamedInTheError) {
  ParticleContainer particles;
  particles.set_constant(Phase::phase1, State::mass, 2);
  EXPECT_THAT(test::message_of<std::logic_error>([&] { particles.get_ptr_to_state(State::density); }),
              HasSubstr("'density' is not stored"));
  EXPECT_THAT(test::message_of<std::logic_error>([&] { particles.get_ptr_to_state_writable(State::mass); }),
              HasSubstr("constant within each phase"));
  EXPECT_EQ(particles.constant(Phase::phase1, State::mass), 2);
}

TEST(ParticleContainer, RangesFollowThePhases) {
  ParticleContainer particles;
  particles.resize(4);
  std::ranges::copy(std::array{Phase::boundary, Phase::phase1, Phase::boundary, Phase::boundary},
                    particles.phases_writable().overwrite());
  EXPECT_THROW(particles.range_of(Phase::phase1), std::logic_error);
  particles.permute(test::array_of<int>({1, 0, 2}));
  EXPECT_EQ(particles.range_of(Phase::phase1), (IndexRange{0, 1}));
  EXPECT_TRUE(particles.range_of(Phase::phase2).empty());
  EXPECT_EQ(particles.range_of(Phase::boundary), (IndexRange{1, 3}));
}

}  // namespace
}  // namespace sluice
