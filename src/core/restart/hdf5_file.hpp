#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "core/index_range.hpp"

namespace sluice {

/// Call it before anything else can start the library, as netCDF does.
void set_up_hdf5();

/// An HDF5 file of tables of double or std::int64_t, with checksums over all data and all structure.
/// A failure is a RunError while writing, and while reading an InputError that calls the file damaged.
class Hdf5File {
 public:
  enum class Mode : bool { Read, Create };

  Hdf5File(std::filesystem::path path, Mode mode);
  ~Hdf5File();
  Hdf5File(const Hdf5File&) = delete;
  Hdf5File& operator=(const Hdf5File&) = delete;

  /// A name may hold '/', and groups are made as needed.
  template <class T>
  void write(const std::string& name, const T* values, std::size_t rows, int columns);

  template <class T>
  void write(const std::string& name, const std::vector<T>& values) {
    write(name, values.data(), values.size(), 1);
  }

  /// Closes the file and returns when it is on the disk.
  void commit();

  bool has(const std::string& name) const;

  /// None if there is no such group.
  std::vector<std::string> names_in(const std::string& group) const;

  int rows_of(const std::string& name) const;

  template <class T>
  void read(const std::string& name, IndexRange rows, int columns, T* values) const;

  template <class T>
  std::vector<T> read(const std::string& name, int count) const {
    std::vector<T> values(count);
    read(name, {0, count}, 1, values.data());
    return values;
  }

  template <class T>
  T read_one(const std::string& name) const {
    return read<T>(name, 1)[0];
  }

  [[noreturn]] void fail(const std::string& what) const;

 private:
  class Handle;
  std::int64_t checked(std::int64_t result, const std::string& what) const;

  std::filesystem::path path_;
  Mode mode_;
  std::int64_t file_ = -1;
};

}  // namespace sluice
