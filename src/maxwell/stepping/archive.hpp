#pragma once

#include <functional>

#include "core/memory/upload.hpp"
#include "core/restart/folder.hpp"
#include "grid/grid.hpp"

namespace sluice::maxwell {

/// Is shown all that the field keeps from step to step, to write it, to read it back or to hash it. Arrays hold floats
/// or doubles.
class Archive {
 public:
  /// Names an item of a list in a way that does not depend on the ranks.
  using KeyOf = std::function<std::uint64_t(int)>;

  virtual ~Archive() = default;

  virtual void on_grid(const std::string& name, const grid::Grid& grid, DualBuffer& values) = 0;
  /// The first value of all `count` items comes first, then the second of all, and so on.
  virtual void listed(const std::string& name, int count, const KeyOf& key_of, DualBuffer& values) = 0;
  /// The same on all ranks.
  virtual void common(const std::string& name, std::vector<double>& values) = 0;

  void common_array(const std::string& name, DualArray<double>& values);
  void block(const std::string& name, grid::Block& cells);
  template <class Number>
  void number(const std::string& name, Number& value) {
    std::vector<double> one{static_cast<double>(value)};
    common(name, one);
    value = static_cast<Number>(one.at(0));
  }

  virtual bool restores() const { return false; }
};

using Archiving = std::function<void(Archive&)>;

/// Into this rank's part of a restart.
void write_state(const Archiving& state, Hdf5File& part);
/// From a restart of any number of ranks. Whatever it lacks is an InputError.
void read_state(const Archiving& state, const Restart& restart);
/// Collective.
std::uint64_t hash_state(const Archiving& state);

std::uint64_t key_of(const grid::Cell& cell, int component);

}  // namespace sluice::maxwell
