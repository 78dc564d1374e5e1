# Makes the build folder a CMake package: find_package(sluice) with sluice_DIR gives sluice::core and sluice::particle.

include(CMakePackageConfigHelpers)
export(TARGETS sluice_options sluice_core sluice_particle NAMESPACE sluice:: FILE sluiceTargets.cmake)
configure_file(cmake/sluiceConfig.cmake.in sluiceConfig.cmake @ONLY)
configure_file(cmake/mend_kokkos_target.cmake mend_kokkos_target.cmake COPYONLY)
write_basic_package_version_file(sluiceConfigVersion.cmake COMPATIBILITY SameMajorVersion)
