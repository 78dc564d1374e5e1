# Finds the libraries, apart from Kokkos and Trilinos, and names all that are missing at once.

set(missing_packages "")
macro(sluice_find debian_package name)
  find_package(${name} ${ARGN} QUIET)
  if(NOT ${name}_FOUND)
    list(APPEND missing_packages ${debian_package})
  endif()
endmacro()

set(MPI_CXX_SKIP_MPICXX ON)
sluice_find(libopenmpi-dev MPI COMPONENTS CXX)
sluice_find(libboost-dev Boost 1.74 CONFIG)
sluice_find(libyaml-cpp-dev yaml-cpp)
sluice_find(libcli11-dev CLI11)
sluice_find(nlohmann-json3-dev nlohmann_json 3.9)
sluice_find(libeigen3-dev Eigen3 NO_MODULE)
sluice_find(libicu-dev ICU COMPONENTS uc)
sluice_find(libpng-dev PNG)
sluice_find(zlib1g-dev ZLIB)
sluice_find(libc6-dev Threads)
# Not FindHDF5, which fails on Debian's HDF5 2.
find_path(SLUICE_HDF5_INCLUDE_DIR hdf5.h HINTS ${HDF5_ROOT} ENV HDF5_ROOT PATH_SUFFIXES hdf5/serial include)
find_library(SLUICE_HDF5_LIBRARY NAMES hdf5_serial hdf5 NAMES_PER_DIR HINTS ${HDF5_ROOT} ENV HDF5_ROOT
             PATH_SUFFIXES lib lib64)
if(NOT SLUICE_HDF5_INCLUDE_DIR OR NOT SLUICE_HDF5_LIBRARY)
  list(APPEND missing_packages libhdf5-dev)
endif()

if(missing_packages)
  list(JOIN missing_packages " " missing_packages)
  message(FATAL_ERROR "sluice needs system packages that are missing. On Debian or Ubuntu:\n"
                      "  sudo apt-get install ${missing_packages}")
endif()
