sluice_add_library(app
  USES sluice::coupling
  HOST
    catalogue.cpp
    command_line.cpp
    continuation.cpp
    input_file.cpp
    program.cpp
    run_output.cpp
    simulation.cpp
    summary.cpp)
target_include_directories(sluice_app SYSTEM PRIVATE $<TARGET_PROPERTY:CLI11::CLI11,INTERFACE_INCLUDE_DIRECTORIES>)
# Keeps this Kokkos out of sight of any library that brings its own.
target_link_options(sluice_app INTERFACE LINKER:--exclude-libs,ALL)
configure_file(version.hpp.in generated/app/version.hpp @ONLY)
target_include_directories(sluice_app PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

add_executable(sluice)
sluice_add_sources(sluice HOST main.cpp USES sluice::app)
set_target_properties(sluice PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                      INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}/sluice")
# A program for a GPU may not start where it is built, as on a login node without the driver.
set(schema "${PROJECT_BINARY_DIR}/sluice.schema.json")
add_custom_command(TARGET sluice POST_BUILD BYPRODUCTS "${schema}" VERBATIM
                   COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:sluice>" "-DSCHEMA=${schema}"
                           -P "${PROJECT_SOURCE_DIR}/cmake/write_schema.cmake")
