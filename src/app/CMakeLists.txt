sluice_add_library(app
  USES sluice::coupling
  HOST
    check.cpp
    command_line.cpp
    continuation.cpp
    coupled_simulation.cpp
    driver.cpp
    input_file.cpp
    particle_simulation.cpp
    report.cpp
    run_output.cpp
    solid_simulation.cpp)
target_link_libraries(sluice_app PRIVATE CLI11::CLI11)
configure_file(version.hpp.in generated/app/version.hpp @ONLY)
target_include_directories(sluice_app PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

add_executable(sluice)
sluice_add_sources(sluice HOST main.cpp USES sluice::app)
set_target_properties(sluice PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                      INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}/sluice")
add_custom_command(TARGET sluice POST_BUILD COMMAND sluice --input-schema > "${PROJECT_BINARY_DIR}/sluice.schema.json"
                   BYPRODUCTS "${PROJECT_BINARY_DIR}/sluice.schema.json")
# Keeps this Kokkos out of sight of any library that brings its own.
target_link_options(sluice PRIVATE LINKER:--exclude-libs,ALL)
