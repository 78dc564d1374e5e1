#include "maxwell/stepping/archive.hpp"

#include <bit>
#include <unordered_map>

#include "core/parallel/mpi.hpp"
#include "core/random.hpp"
#include "grid/files.hpp"
#include "grid/reals.hpp"

namespace sluice::maxwell {
namespace {

const std::string group = "maxwell/";

class Writer : public Archive {
 public:
  explicit Writer(Hdf5File& part) : part_(part) {}

  void on_grid(const std::string& name, const grid::Grid& grid, DualBuffer& values) override {
    grid::write_share(part_, group + name, grid, values);
  }

  void listed(const std::string& name, int count, const KeyOf& key_of, DualBuffer& values) override {
    if (count == 0) return;
    const grid::ConstReals stored(values, MemorySpace::Host);
    const auto width = static_cast<int>(values.size() / count);
    std::vector<std::int64_t> keys;
    std::vector<double> rows;
    for (int item = 0; item < count; ++item) {
      keys.push_back(static_cast<std::int64_t>(key_of(item)));
      for (long k = 0; k < width; ++k) rows.push_back(stored[k * count + item]);
    }
    part_.write(group + name + "/keys", keys);
    part_.write(group + name + "/values", rows.data(), count, width);
  }

  void common(const std::string& name, std::vector<double>& values) override {
    if (mpi::is_root()) part_.write(group + name, values);
  }

 private:
  Hdf5File& part_;
};

class Reader : public Archive {
 public:
  explicit Reader(const Restart& restart) : restart_(restart) {}

  bool restores() const override { return true; }

  void on_grid(const std::string& name, const grid::Grid& grid, DualBuffer& values) override {
    for (int number = 0; number < restart_.part_count(); ++number)
      grid::read_share(*restart_.open_part(number), group + name, grid, values);
    values.read_bytes(MemorySpace::Device);
  }

  void listed(const std::string& name, int count, const KeyOf& key_of, DualBuffer& values) override {
    if (count == 0) return;
    const grid::Reals stored(values, MemorySpace::Host);
    const auto width = static_cast<int>(values.size() / count);
    std::unordered_multimap<std::uint64_t, int> missing;
    for (int item = 0; item < count; ++item) missing.emplace(key_of(item), item);
    for (int number = 0; number < restart_.part_count(); ++number) {
      const std::unique_ptr<Hdf5File> part = restart_.open_part(number);
      if (!part->has(group + name + "/keys")) continue;
      const int written = part->rows_of(group + name + "/keys");
      const auto keys = part->read<std::int64_t>(group + name + "/keys", written);
      std::vector<double> rows(static_cast<std::size_t>(written) * width);
      part->read(group + name + "/values", {0, written}, width, rows.data());
      for (long row = 0; row < written; ++row) {
        const auto [first, end] = missing.equal_range(keys[row]);
        for (auto entry = first; entry != end; ++entry) {
          for (long k = 0; k < width; ++k) stored.set(k * count + entry->second, rows[row * width + k]);
        }
        missing.erase(first, end);
      }
    }
    if (!missing.empty()) restart_.refuse_as_unfit("it lacks a part of " + name);
    values.read_bytes(MemorySpace::Device);
  }

  void common(const std::string& name, std::vector<double>& values) override {
    const Hdf5File& part = restart_.first_part();
    if (!part.has(group + name)) restart_.refuse_as_unfit("it has no " + name + " of an electromagnetic field");
    values = part.read<double>(group + name, part.rows_of(group + name));
  }

 private:
  const Restart& restart_;
};

/// Zeros do not count, whatever their sign.
class Hasher : public Archive {
 public:
  std::uint64_t sum = 0;

  void on_grid(const std::string& name, const grid::Grid& grid, DualBuffer& values) override {
    const grid::ConstReals stored(values, MemorySpace::Host);
    const std::uint64_t seed = seed_of(name);
    grid::visit_cells(grid.own(), [&](const grid::Cell& cell) {
      if (const double value = stored[grid.indexing()(cell)]; value != 0) add(seed ^ key_of(cell, 0), value);
    });
  }

  void listed(const std::string& /*name*/, int count, const KeyOf& key_of, DualBuffer& values) override {
    const grid::ConstReals stored(values, MemorySpace::Host);
    for (int item = 0; item < count; ++item) {
      const std::uint64_t key = key_of(item);
      for (long k = 0; k * count < std::ssize(values); ++k) add(mix(key, k), stored[k * count + item]);
    }
  }

  void common(const std::string& /*name*/, std::vector<double>& values) override {
    for (std::size_t k = 0; k < values.size() && mpi::is_root(); ++k) add(k, values[k]);
  }

 private:
  static std::uint64_t seed_of(const std::string& name) {
    std::uint64_t seed = 0;
    for (const unsigned char letter : name) seed = mix(seed, letter);
    return seed;
  }

  void add(std::uint64_t key, double value) {
    if (value != 0) sum += mix(mix(0, key), std::bit_cast<std::uint64_t>(value));
  }
};

}  // namespace

void Archive::common_array(const std::string& name, DualArray<double>& values) {
  std::vector<double> copy(values.size());
  values.copy_to_host(values.indices(), copy.data());
  common(name, copy);
  if (restores()) upload(values, copy);
}

void Archive::block(const std::string& name, grid::Block& cells) {
  for (int axis = 0; axis < 3; ++axis) {
    number(name + "/lower " + "xyz"[axis], cells.lower[axis]);
    number(name + "/upper " + "xyz"[axis], cells.upper[axis]);
  }
}

void write_state(const Archiving& state, Hdf5File& part) {
  Writer writer(part);
  state(writer);
}

void read_state(const Archiving& state, const Restart& restart) {
  Reader reader(restart);
  state(reader);
}

std::uint64_t hash_state(const Archiving& state) {
  Hasher hasher;
  state(hasher);
  return mpi::combined(hasher.sum, mpi::Combine::Sum);
}

std::uint64_t key_of(const grid::Cell& cell, int component) {
  return mix(mix(mix(mix(0, component), cell.x), cell.y), cell.z);
}

}  // namespace sluice::maxwell
