cmake_minimum_required(VERSION 3.25)
project(sluice VERSION 0.1.0 LANGUAGES C CXX)

set(SLUICE_BACKEND "" CACHE STRING "Backend of the Kokkos to build: OpenMP or Cuda. Empty: use the installed Kokkos")
set(SLUICE_CUDA_SM "" CACHE STRING "Compute capability to build Kokkos for, such as 90. Empty: that of this machine's GPU")
set(SLUICE_CPU "native" CACHE STRING "Processor to compile for, as in -march. Empty: the compiler's default")
option(SLUICE_PACKS "Run the neighbour loop on SIMD packs on the CPU" ON)
option(SLUICE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SLUICE_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/kokkos.cmake)
include(cmake/targets.cmake)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(yaml-cpp REQUIRED)
find_package(CLI11 REQUIRED)
# Not FindHDF5, which fails on Debian's HDF5 2.
find_path(SLUICE_HDF5_INCLUDE_DIR hdf5.h HINTS ${HDF5_ROOT} ENV HDF5_ROOT PATH_SUFFIXES hdf5/serial include REQUIRED)
find_library(SLUICE_HDF5_LIBRARY NAMES hdf5_serial hdf5 NAMES_PER_DIR HINTS ${HDF5_ROOT} ENV HDF5_ROOT
             PATH_SUFFIXES lib lib64 REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(src/core)
add_subdirectory(src/particle)
add_subdirectory(src/app)
include(cmake/package.cmake)

if(SLUICE_TESTS)
  add_subdirectory(benchmarks)
  enable_testing()
  add_subdirectory(tests)
endif()
