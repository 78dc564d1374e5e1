#include "core/restart/hdf5_file.hpp"

#include <hdf5.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include "core/error.hpp"
#include "core/output/file.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

using Shape = std::array<hsize_t, 2>;

template <class T>
hid_t type_in_memory() {
  return std::is_same_v<T, double> ? H5T_NATIVE_DOUBLE : H5T_NATIVE_INT64;
}

}  // namespace

void set_up_hdf5() {
  // Its clean-up at exit crashes on a file that could not be closed, and cluster file systems often refuse its locks.
  H5dont_atexit();
  setenv("HDF5_USE_FILE_LOCKING", "FALSE", 0);
}

class Hdf5File::Handle {
 public:
  Handle(const Hdf5File& file, hid_t id, const std::string& what) : id_(file.checked(id, what)) {}
  ~Handle() { H5Idec_ref(id_); }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  operator hid_t() const { return id_; }

 private:
  hid_t id_;
};

Hdf5File::Hdf5File(std::filesystem::path path, Mode mode) : path_(std::move(path)), mode_(mode) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  const Handle access(*this, H5Pcreate(H5P_FILE_ACCESS), "");
  if (mode == Mode::Create) {
    H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110);  // older formats have no checksums on their indices
    H5Pset_cache(access, 0, 0, 0, 1);  // so that a write fails at once, and not when its table is closed
    file_ = checked(H5Fcreate(path_.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, access), "");
  } else {
    std::error_code ignored;
    if (!std::filesystem::exists(path_, ignored)) fail("it is missing");
    file_ = checked(H5Fopen(path_.c_str(), H5F_ACC_RDONLY, access), "it cannot be opened as HDF5, or is cut short");
  }
}

Hdf5File::~Hdf5File() {
  if (file_ >= 0) H5Fclose(file_);
}

void Hdf5File::fail(const std::string& what) const {
  if (mode_ == Mode::Create) fail_to_write(path_);
  throw InputError(text("the restart file '", path_.string(), "' is damaged: ", what));
}

std::int64_t Hdf5File::checked(std::int64_t result, const std::string& what) const {
  if (result < 0) fail(what);
  return result;
}

template <class T>
void Hdf5File::write(const std::string& name, const T* values, std::size_t rows, int columns) {
  constexpr hsize_t rows_per_checksum = 1 << 13;
  const Shape shape{rows, static_cast<hsize_t>(columns)};
  const Handle space(*this, H5Screate_simple(2, shape.data(), nullptr), name);
  const Handle link(*this, H5Pcreate(H5P_LINK_CREATE), name), layout(*this, H5Pcreate(H5P_DATASET_CREATE), name);
  H5Pset_create_intermediate_group(link, 1);
  if (rows > 0) {
    const hsize_t chunks = (rows - 1) / rows_per_checksum + 1;
    H5Pset_chunk(layout, 2, Shape{(rows - 1) / chunks + 1, shape[1]}.data());
    H5Pset_fletcher32(layout);
  }
  const hid_t type_in_file = std::is_same_v<T, double> ? H5T_IEEE_F64LE : H5T_STD_I64LE;
  const Handle table(*this, H5Dcreate2(file_, name.c_str(), type_in_file, space, link, layout, H5P_DEFAULT), name);
  if (rows > 0) checked(H5Dwrite(table, type_in_memory<T>(), H5S_ALL, H5S_ALL, H5P_DEFAULT, values), name);
}

void Hdf5File::commit() {
  checked(H5Fclose(std::exchange(file_, -1)), "");
  sync_to_disk(path_);
}

bool Hdf5File::has(const std::string& name) const {
  const std::size_t slash = name.rfind('/');
  if (slash != std::string::npos && !has(name.substr(0, slash))) return false;
  return checked(H5Lexists(file_, name.c_str(), H5P_DEFAULT), "its list of contents fails its checksum") > 0;
}

std::vector<std::string> Hdf5File::names_in(const std::string& group) const {
  std::vector<std::string> names;
  const auto add = [](hid_t, const char* name, const H5L_info_t*, void* list) -> herr_t {
    static_cast<std::vector<std::string>*>(list)->emplace_back(name);
    return 0;
  };
  if (has(group)) {
    checked(H5Literate_by_name(file_, group.c_str(), H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, add, &names, H5P_DEFAULT),
            "its list of contents fails its checksum");
  }
  return names;
}

int Hdf5File::rows_of(const std::string& name) const {
  const Handle table(*this, H5Dopen2(file_, name.c_str(), H5P_DEFAULT), text("'", name, "' is missing or unreadable"));
  const Handle stored(*this, H5Dget_space(table), name);
  Shape shape{};
  if (H5Sget_simple_extent_ndims(stored) == 2) H5Sget_simple_extent_dims(stored, shape.data(), nullptr);
  return static_cast<int>(shape[0]);
}

template <class T>
void Hdf5File::read(const std::string& name, IndexRange rows, int columns, T* values) const {
  if (rows.empty()) return;
  const Handle table(*this, H5Dopen2(file_, name.c_str(), H5P_DEFAULT), text("'", name, "' is missing or unreadable"));
  const Handle stored(*this, H5Dget_space(table), name);
  Shape shape{};
  if (H5Sget_simple_extent_ndims(stored) == 2) H5Sget_simple_extent_dims(stored, shape.data(), nullptr);
  const Shape first{static_cast<hsize_t>(rows.begin), 0};
  const Shape count{static_cast<hsize_t>(rows.size()), static_cast<hsize_t>(columns)};
  if (shape[0] < first[0] + count[0] || shape[1] != count[1]) fail(text("'", name, "' has the wrong size"));
  H5Sselect_hyperslab(stored, H5S_SELECT_SET, first.data(), nullptr, count.data(), nullptr);
  const Handle wanted(*this, H5Screate_simple(2, count.data(), nullptr), name);
  checked(H5Dread(table, type_in_memory<T>(), wanted, stored, H5P_DEFAULT, values),
          text("'", name, "' fails its checksum"));
}

template void Hdf5File::write(const std::string&, const double*, std::size_t, int);
template void Hdf5File::write(const std::string&, const std::int64_t*, std::size_t, int);
template void Hdf5File::read(const std::string&, IndexRange, int, double*) const;
template void Hdf5File::read(const std::string&, IndexRange, int, std::int64_t*) const;

}  // namespace sluice
