# Trilinos is found by its files, since its CMake package clashes with that of the Kokkos that the rest uses.
option(SLUICE_TRILINOS "Use Trilinos, if it is found, for linear solvers on the host" ON)
if(SLUICE_TRILINOS)
  find_path(SLUICE_TRILINOS_INCLUDE_DIR MueLu_CreateTpetraPreconditioner.hpp HINTS ${Trilinos_ROOT} ENV Trilinos_ROOT
            PATH_SUFFIXES trilinos include include/trilinos)
endif()

if(SLUICE_TRILINOS AND SLUICE_TRILINOS_INCLUDE_DIR AND TARGET Kokkos::kokkoscore)
  get_target_property(kokkos_type Kokkos::kokkoscore TYPE)
  if(kokkos_type STREQUAL "SHARED_LIBRARY")
    get_target_property(own_kokkos Kokkos::kokkoscore LOCATION)
    find_library(SLUICE_TRILINOS_kokkoscore NAMES trilinos_kokkoscore kokkoscore HINTS "${SLUICE_TRILINOS_INCLUDE_DIR}/../lib")
    file(REAL_PATH "${own_kokkos}" own_kokkos)
    file(REAL_PATH "${SLUICE_TRILINOS_kokkoscore}" its_kokkos)
    if(NOT own_kokkos STREQUAL its_kokkos)
      message(WARNING "Trilinos is left out: it would call ${own_kokkos} in place of its own Kokkos. Name a static Kokkos, "
                      "or that of Trilinos, with Kokkos_ROOT.")
      set(SLUICE_TRILINOS OFF)
    endif()
  endif()
endif()

if(SLUICE_TRILINOS AND SLUICE_TRILINOS_INCLUDE_DIR)
  file(STRINGS "${SLUICE_TRILINOS_INCLUDE_DIR}/Trilinos_version.h" version REGEX "define TRILINOS_VERSION_STRING")
  string(REGEX MATCH "[0-9.]+" version "${version}")
  add_library(sluice_linalg SHARED direct.cpp iterative.cpp linear_solver.cpp)
  find_path(SLUICE_TRILINOS_KOKKOS_INCLUDE_DIR Kokkos_Core.hpp NO_DEFAULT_PATH REQUIRED
            PATHS "${SLUICE_TRILINOS_INCLUDE_DIR}" PATH_SUFFIXES kokkos ../kokkos)
  target_include_directories(sluice_linalg SYSTEM PRIVATE "${SLUICE_TRILINOS_INCLUDE_DIR}" "${SLUICE_TRILINOS_KOKKOS_INCLUDE_DIR}")
  target_link_libraries(sluice_linalg PRIVATE MPI::MPI_CXX)
  foreach(name muelu-adapters muelu-interface muelu ifpack2 amesos2 belostpetra belos xpetra-sup xpetra tpetraext tpetra tpetraclassic
               trilinosss kokkoskernels teuchoskokkoscomm teuchoskokkoscompat teuchosremainder teuchosnumerics teuchoscomm
               teuchosparameterlist teuchoscore kokkoscontainers kokkoscore)
    find_library(SLUICE_TRILINOS_${name} NAMES trilinos_${name} ${name} HINTS "${SLUICE_TRILINOS_INCLUDE_DIR}/../lib")
    mark_as_advanced(SLUICE_TRILINOS_${name})
    if(SLUICE_TRILINOS_${name})
      target_link_libraries(sluice_linalg PRIVATE "${SLUICE_TRILINOS_${name}}")
    endif()
  endforeach()
  target_link_options(sluice_linalg PRIVATE LINKER:--no-undefined)
  # The work is done in Trilinos's own libraries, so little optimisation saves minutes here and costs nothing.
  target_compile_options(sluice_linalg PRIVATE -O1)
  target_compile_options(sluice_linalg PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fdelayed-template-parsing>)  # see .clang-tidy
  target_compile_options(sluice_linalg PRIVATE -Wno-cpp)  # MueLu 16 includes Epetra, which warns that it is deprecated
  add_library(sluice_linalg_alone OBJECT EXCLUDE_FROM_ALL without_trilinos.cpp)  # so that the linter finds its options
  target_include_directories(sluice_linalg_alone PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(sluice_linalg_alone PRIVATE Eigen3::Eigen MPI::MPI_CXX)
  # Older releases of Trilinos are no valid C++20, and one whose Kokkos was built as C++20 needs that.
  file(STRINGS "${SLUICE_TRILINOS_KOKKOS_INCLUDE_DIR}/KokkosCore_config.h" needs_cxx20 REGEX "^#define KOKKOS_ENABLE_CXX2")
  if(version VERSION_LESS 17 AND NOT needs_cxx20)
    set_target_properties(sluice_linalg sluice_linalg_alone PROPERTIES CXX_STANDARD 17)
  endif()
else()
  message(STATUS "Trilinos is not used, so the only linear solver on the host is a direct one.")
  set(version "not used")
  add_library(sluice_linalg SHARED without_trilinos.cpp)
  target_link_libraries(sluice_linalg PRIVATE Eigen3::Eigen MPI::MPI_CXX)
endif()
set(SLUICE_TRILINOS_VERSION "${version}" PARENT_SCOPE)

add_library(sluice::linalg ALIAS sluice_linalg)
target_include_directories(sluice_linalg PRIVATE "${PROJECT_SOURCE_DIR}/src")
sluice_set_warnings_and_cache(sluice_linalg)
set_target_properties(sluice_linalg PROPERTIES EXPORT_NAME linalg)
