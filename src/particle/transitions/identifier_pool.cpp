#include "particle/transitions/identifier_pool.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/memory/views.hpp"
#include "core/parallel/combined_arrays.hpp"
#include "core/parallel/mpi.hpp"

namespace sluice {
namespace {

using Word = std::uint64_t;
constexpr int word_bits = 64;

SLUICE_INLINE Word bit_of(Identifier identifier) { return Word{1} << identifier % word_bits; }

SLUICE_INLINE int count_ones(Word word) {
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return static_cast<int>(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

/// The identifiers are distinct and their bits are all the other way, so a sum does it.
void set_bits(DualArray<Word>& bitmap, const DualArray<Identifier>& identifiers, bool value) {
  const auto words = write(bitmap);
  const auto identifier = read(identifiers);
  for_each(
      "transitions::pool::mark", identifiers.indices(), KOKKOS_LAMBDA(int k) {
        const Word bit = bit_of(identifier(k));
        Kokkos::atomic_add(&words(identifier(k) / word_bits), value ? bit : 0 - bit);
      });
}

void start_bitmap(DualArray<Word>& bitmap, std::size_t word_count, const DualArray<Identifier>& identifiers) {
  bitmap.resize_for_overwrite(word_count);
  clear_on_device(bitmap);
  set_bits(bitmap, identifiers, true);
}

/// For each word, how many of its bits have the value.
DualArray<int>& count_bits(const DualArray<Word>& bitmap, bool value, DualArray<int>& counts) {
  counts.resize_for_overwrite(bitmap.size());
  const auto words = read(bitmap);
  const auto count = overwrite(counts);
  for_each(
      "transitions::pool::count", bitmap.indices(),
      KOKKOS_LAMBDA(int k) { count(k) = count_ones(value ? words(k) : ~words(k)); });
  return counts;
}

struct Draw {
  View<const Word*> taken, originals;
  View<const int*> free_before, originals_before;
  View<const Identifier*> original;
  View<Identifier*> drawn;

  SLUICE_INLINE void operator()(int k) const {
    const Identifier word = original(k) / word_bits;
    drawn(k) = free_identifier(originals_before(word) + count_ones(originals(word) & (bit_of(original(k)) - 1)));
  }

  /// The one that has so many free ones below it.
  SLUICE_INLINE Identifier free_identifier(int place) const {
    int word = 0;
    for (int end = static_cast<int>(taken.size()); end - word > 1;) {
      const int middle = (word + end) / 2;
      (free_before(middle) <= place ? word : end) = middle;
    }
    Word free = ~taken(word);
    for (int passed = free_before(word); passed < place; ++passed) free &= free - 1;
    return Identifier{word} * word_bits + count_ones(~free & (free - 1));
  }
};

}  // namespace

void IdentifierPool::survey(const ParticleContainer& particles) {
  const Identifier largest =
      mpi::combined(std::max(maximum(particles.identifiers()), Identifier{0}), mpi::Combine::Max);
  start_bitmap(taken_, largest / word_bits + 1, particles.identifiers());
  mpi::combine(taken_, mpi::Combine::Sum);
}

void IdentifierPool::release(const DualArray<Identifier>& identifiers) { set_bits(taken_, identifiers, false); }

const DualArray<Identifier>& IdentifierPool::draw_for(const DualArray<Identifier>& originals) {
  drawn_.resize_for_overwrite(originals.size());
  while (exclusive_scan_with_total(count_bits(taken_, false, free_before_)) < originals.indices().end)
    taken_.resize(taken_.size() + originals.size() / word_bits + 1);
  start_bitmap(originals_, taken_.size(), originals);
  exclusive_scan(count_bits(originals_, true, originals_before_));
  for_each("transitions::pool::draw", originals.indices(),
           Draw{read(taken_), read(originals_), read(free_before_), read(originals_before_), read(originals),
                overwrite(drawn_)});
  set_bits(taken_, drawn_, true);
  return drawn_;
}

}  // namespace sluice
