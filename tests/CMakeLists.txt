find_package(GTest)
if(NOT TARGET GTest::gmock)
  message(STATUS "GoogleTest and GoogleMock were not found, so the tests are not built. utilities/test installs them.")
  return()
endif()

add_executable(sluice_tests)
sluice_add_sources(sluice_tests
  USES sluice::app GTest::gmock GTest::gtest
  HOST
    main.cpp
    app/simulation_test.cpp
    core/formats_test.cpp
    core/function_test.cpp
    core/input_test.cpp
    core/layout_test.cpp
    core/ode_methods_test.cpp
    core/solid_test.cpp
    fuzz/corpus_test.cpp
    fuzz/parsers.cpp
    grid/poisson_test.cpp
    maxwell/harmonic_inversion_test.cpp
    particle/container_test.cpp
    particle/geometry_test.cpp
    particle/regions_test.cpp
    particle/row_test.cpp
    particle/sph_laws_test.cpp
    particle/wall_test.cpp
    solid/energies_test.cpp
    solid/tangent_test.cpp
  KERNELS
    core/buffered_loops_test.cpp
    core/dual_array_test.cpp
    core/ode_batch_test.cpp
    core/reductions_test.cpp
    docs/porting_test.cpp
    grid/grid_test.cpp
    solvers/diffusion_test.cpp
  SWEEPS
    particle/neighbour_loop_test.cpp)
foreach(target sluice_tests sluice_tests_kernels)
  target_include_directories(${target} PRIVATE .)
endforeach()

add_executable(write_grid)
sluice_add_sources(write_grid USES sluice::grid HOST grid/write_grid.cpp)

# A header and no definition on the command line, whose quotes Kokkos's launcher for nvcc would drop.
file(CONFIGURE OUTPUT corpus_folder.hpp
     CONTENT "inline constexpr const char* corpus_folder = \"${CMAKE_CURRENT_SOURCE_DIR}/fuzz/corpus\";\n")
set_source_files_properties(fuzz/corpus_test.cpp PROPERTIES INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}")

# Built by other projects. They stand here so that the linter finds their options.
add_library(sluice_outside OBJECT EXCLUDE_FROM_ALL fuzz/main.cpp package/charges.cpp package/lumped_body.cpp
            package/sweep.cpp package/user.cpp)
target_include_directories(sluice_outside PRIVATE .)
target_link_libraries(sluice_outside PRIVATE sluice::particle sluice_kernel_options)

add_test(NAME unit COMMAND sluice_tests --gtest_brief=1)
add_test(NAME unit_check_memory COMMAND sluice_tests --gtest_brief=1 --check-memory)
foreach(ranks 2 5)
  add_test(NAME unit_on_${ranks}_ranks COMMAND "${MPIEXEC_EXECUTABLE}" -n ${ranks} --oversubscribe
           $<TARGET_FILE:sluice_tests> --gtest_brief=1 --gtest_filter=Grid*:Solvers* --check-memory)
  set_tests_properties(unit_on_${ranks}_ranks PROPERTIES
    ENVIRONMENT "OMPI_ALLOW_RUN_AS_ROOT=1;OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1;OMP_NUM_THREADS=1")
endforeach()

add_test(NAME cmake_package COMMAND "${CMAKE_CTEST_COMMAND}"
  --build-and-test "${CMAKE_CURRENT_SOURCE_DIR}/package" "${CMAKE_CURRENT_BINARY_DIR}/package"
  --build-generator "${CMAKE_GENERATOR}" --build-target user
  --build-options "-Dsluice_DIR=${PROJECT_BINARY_DIR}" "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}"
  --test-command user)

# 4C's regression cases are other people's data and not part of this repository.
set(SLUICE_4C_CASES "${PROJECT_SOURCE_DIR}/../shared/cases" CACHE PATH "Folder with 4C's regression cases and their runner")
set_tests_properties(unit unit_check_memory PROPERTIES ENVIRONMENT "SLUICE_VALIDATION_DATA=${SLUICE_4C_CASES}/../validation")

find_program(SLUICE_PYTHON python3 HINTS "${PROJECT_SOURCE_DIR}/build/python/bin")
file(GLOB suites CONFIGURE_DEPENDS app/test_*.py laws/test_*.py docs/test_*.py utilities/test_*.py)
foreach(suite ${suites})
  get_filename_component(name "${suite}" NAME_WE)
  if(suite MATCHES "/laws/[^/]*$")
    string(REGEX REPLACE "^test_" "laws_of_" name "${name}")
  else()
    string(REGEX REPLACE "^test_" "" name "${name}")
  endif()
  add_test(NAME ${name} COMMAND "${SLUICE_PYTHON}" -m pytest "${suite}")
  set_property(TEST ${name} PROPERTY ENVIRONMENT "SLUICE=$<TARGET_FILE:sluice>" "SLUICE_MPIEXEC=${MPIEXEC_EXECUTABLE}"
               "SLUICE_CXX=${CMAKE_CXX_COMPILER}" "SLUICE_4C_CASES=${SLUICE_4C_CASES}" OMP_NUM_THREADS=1)
endforeach()

# CTest ends its output with the names of these.
function(sluice_skip_suite name)
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E echo skipped)
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
endfunction()

set(groups sph walls thermal solid coupling solid-more peridynamics)
if(SLUICE_TRILINOS_VERSION STREQUAL "not used")
  sluice_skip_suite(iterative_solvers_on_the_host_for_want_of_Trilinos)
endif()

if(EXISTS "${SLUICE_4C_CASES}/run")
  set(run_cases "${SLUICE_PYTHON}" "${SLUICE_4C_CASES}/run" $<TARGET_FILE:sluice>)
  foreach(group ${groups})
    add_test(NAME 4c_${group} COMMAND ${run_cases} ${group} --restart)
    add_test(NAME 4c_${group}_check_memory COMMAND ${run_cases} ${group} --restart --options=--check-memory)
    add_test(NAME 4c_${group}_default_numerics COMMAND ${run_cases} ${group} --default-numerics)
    set_tests_properties(4c_${group}_check_memory 4c_${group}_default_numerics PROPERTIES ENVIRONMENT OMP_NUM_THREADS=1)
  endforeach()
  if(SLUICE_WEEKLY)
    foreach(ranks 2 3)
      add_test(NAME 4c_cases_on_${ranks}_ranks
               COMMAND ${run_cases} ${groups} --restart "--launcher=${MPIEXEC_EXECUTABLE} -n ${ranks} --oversubscribe")
      set_tests_properties(4c_cases_on_${ranks}_ranks PROPERTIES
        PROCESSORS ${ranks} ENVIRONMENT "OMPI_ALLOW_RUN_AS_ROOT=1;OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1")
    endforeach()
  endif()
else()
  sluice_skip_suite(4c_cases_for_want_of_their_folder)
endif()

# Threads and ranks spin for long while they wait, which makes small tests crawl when they run side by side.
get_property(all_tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${all_tests} APPEND PROPERTY ENVIRONMENT GOMP_SPINCOUNT=3000 KMP_BLOCKTIME=1 OMPI_MCA_mpi_yield_when_idle=1)
set_property(TEST ${all_tests} PROPERTY TIMEOUT 3600)
