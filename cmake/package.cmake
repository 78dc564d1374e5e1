# The CMake package, in the build folder and installed; what `cmake --install` copies; and the .deb.

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/sluice")
set(data_folder "${CMAKE_INSTALL_DATADIR}/sluice")
set(exported sluice_options sluice_kernel_options sluice_core sluice_solvers sluice_grid sluice_particle sluice_solid sluice_maxwell
    sluice_coupling sluice_app)

export(TARGETS ${exported} sluice_linalg NAMESPACE sluice:: FILE sluiceTargets.cmake)
set(kokkos_folder "${Kokkos_DIR}")
configure_file(cmake/sluiceConfig.cmake.in sluiceConfig.cmake @ONLY)
configure_file(cmake/mend_kokkos_target.cmake mend_kokkos_target.cmake COPYONLY)
write_basic_package_version_file(sluiceConfigVersion.cmake COMPATIBILITY SameMajorVersion)

# A Kokkos that was built here goes along, since the libraries fit no other.
set(own_kokkos "${PROJECT_SOURCE_DIR}/build/kokkos")
cmake_path(IS_PREFIX own_kokkos "${Kokkos_DIR}" is_own_kokkos)
if(is_own_kokkos)
  install(DIRECTORY "${Kokkos_ROOT}/" DESTINATION "${CMAKE_INSTALL_LIBDIR}/sluice/kokkos" USE_SOURCE_PERMISSIONS
          PATTERN complete EXCLUDE)
  file(RELATIVE_PATH within "${Kokkos_ROOT}" "${Kokkos_DIR}")
  set(kokkos_folder "\${CMAKE_CURRENT_LIST_DIR}/../../sluice/kokkos/${within}")
endif()
configure_file(cmake/sluiceConfig.cmake.in installed/sluiceConfig.cmake @ONLY)

install(TARGETS sluice)
install(TARGETS sluice_linalg EXPORT sluiceTargets LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/sluice")
install(TARGETS ${exported} EXPORT sluiceTargets)
install(EXPORT sluiceTargets NAMESPACE sluice:: DESTINATION "${package_folder}")
install(FILES "${PROJECT_BINARY_DIR}/installed/sluiceConfig.cmake" "${PROJECT_BINARY_DIR}/sluiceConfigVersion.cmake"
              cmake/mend_kokkos_target.cmake DESTINATION "${package_folder}")
install(DIRECTORY src/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/sluice" FILES_MATCHING PATTERN *.hpp)
install(DIRECTORY input_files/ DESTINATION "${data_folder}")
install(FILES "${PROJECT_BINARY_DIR}/sluice.schema.json" DESTINATION "${data_folder}" OPTIONAL)
install(FILES docs/sluice.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN sluice.1 EXCLUDE)

file(RELATIVE_PATH python_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/sluice/python")
foreach(command plot animate)
  configure_file(cmake/python-command.in installed/sluice-${command} @ONLY)
  install(PROGRAMS "${PROJECT_BINARY_DIR}/installed/sluice-${command}" TYPE BIN)
endforeach()
install(DIRECTORY python/sluice DESTINATION "${data_folder}/python" FILES_MATCHING PATTERN *.py
        PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The sluice project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Particles and finite elements on CPU threads, MPI ranks and GPUs")
set(CPACK_PACKAGE_DESCRIPTION "Simulates flows, grains and solids from one input file, with probes and pictures.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mpi-default-bin, python3-matplotlib")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, libhdf5-dev, libicu-dev, libopenmpi-dev, libpng-dev, libyaml-cpp-dev, paraview")
set(CPACK_COMPONENTS_ALL Unspecified)
include(CPack)
