sluice_add_library(core
  HOST
    context.cpp
    error.cpp
    ledger.cpp
    log.cpp
    numerics.cpp
    text_file.cpp
    timers.cpp
    formats/stl.cpp
    formats/table.cpp
    formats/table_units.cpp
    formats/vtk_reader.cpp
    formats/word_reader.cpp
    function/expression.cpp
    function/function.cpp
    function/variable.cpp
    geometry/box_tree.cpp
    geometry/filled_volume.cpp
    geometry/mesh.cpp
    geometry/solid.cpp
    input/document.cpp
    input/hints.cpp
    input/keys.cpp
    input/reference.cpp
    input/schema.cpp
    input/value.cpp
    mesh/abaqus_reader.cpp
    mesh/bodies.cpp
    mesh/cell_type.cpp
    mesh/division.cpp
    mesh/exodus_reader.cpp
    mesh/gmsh_reader.cpp
    mesh/listed_mesh.cpp
    mesh/mesh_box.cpp
    mesh/mesh_file.cpp
    mesh/mesh_interior.cpp
    mesh/mesh_set.cpp
    mesh/node_owners.cpp
    mesh/outer_faces.cpp
    mesh/reference_cell.cpp
    mesh/second_order.cpp
    mesh/set_cells.cpp
    mesh/vtu_reader.cpp
    ode/methods.cpp
    output/csv.cpp
    output/file.cpp
    output/font.cpp
    output/image.cpp
    output/ply.cpp
    output/progress.cpp
    output/run_list.cpp
    output/series_settings.cpp
    output/vtk.cpp
    parallel/layout.cpp
    parallel/mpi.cpp
    parallel/node_halo.cpp
    pictures/camera.cpp
    pictures/painting.cpp
    pictures/pictures.cpp
    pictures/settings.cpp
    restart/folder.cpp
    restart/hdf5_file.cpp
    restart/stored_numerics.cpp
    shapes/form.cpp
    shapes/motion.cpp
    shapes/placement_keys.cpp
    shapes/wall_shape.cpp
    shapes/waves.cpp
    simulation/assembly.cpp
    simulation/clock.cpp
    simulation/features.cpp
    simulation/prefix.cpp
    simulation/problem.cpp
    simulation/report.cpp
    system/limits.cpp
    system/pages.cpp
    system/signals.cpp
  KERNELS
    backend.cpp
    buffering/chunks.cpp
    buffering/pipeline.cpp
    memory/array_gathering.cpp
    memory/array_operations.cpp
    memory/dual_array.cpp
    memory/texture.cpp
    parallel/exchange.cpp
    parallel/runtime.cpp
    pictures/shading.cpp
    pictures/surfaces.cpp
    system/gpu.cpp
    system/queues.cpp)
target_link_libraries(sluice_core PRIVATE
  $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp> MPI::MPI_CXX "${SLUICE_HDF5_LIBRARY}"
  ICU::uc PNG::PNG ZLIB::ZLIB Threads::Threads)
# Only their folders, so that a project that links sluice need not find these headers.
target_include_directories(sluice_core SYSTEM PRIVATE $<TARGET_PROPERTY:Boost::headers,INTERFACE_INCLUDE_DIRECTORIES>
                           $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
set_source_files_properties(restart/hdf5_file.cpp PROPERTIES COMPILE_OPTIONS "-isystem${SLUICE_HDF5_INCLUDE_DIR}")

find_path(SLUICE_NETCDF_INCLUDE_DIR netcdf.h)
find_library(SLUICE_NETCDF_LIBRARY netcdf)
if(SLUICE_NETCDF_INCLUDE_DIR AND SLUICE_NETCDF_LIBRARY)
  set_source_files_properties(mesh/exodus_reader.cpp PROPERTIES
    COMPILE_DEFINITIONS SLUICE_NETCDF COMPILE_OPTIONS "-idirafter${SLUICE_NETCDF_INCLUDE_DIR}")
  target_link_libraries(sluice_core PRIVATE "${SLUICE_NETCDF_LIBRARY}")
else()
  message(STATUS "netCDF was not found, so Exodus files will be refused.")
endif()

find_path(SLUICE_SCOTCH_INCLUDE_DIR scotch.h PATH_SUFFIXES scotch)
find_library(SLUICE_SCOTCH_LIBRARY scotch)
find_library(SLUICE_SCOTCH_ERROR_LIBRARY scotcherr)
if(SLUICE_SCOTCH_INCLUDE_DIR)
  file(STRINGS "${SLUICE_SCOTCH_INCLUDE_DIR}/scotch.h" scotch_has_contexts REGEX SCOTCH_contextOptionSetNum)
endif()
if(scotch_has_contexts AND SLUICE_SCOTCH_LIBRARY AND SLUICE_SCOTCH_ERROR_LIBRARY)
  set_source_files_properties(mesh/node_owners.cpp PROPERTIES
    COMPILE_DEFINITIONS SLUICE_SCOTCH COMPILE_OPTIONS "-idirafter${SLUICE_SCOTCH_INCLUDE_DIR}")
  target_link_libraries(sluice_core PRIVATE "${SLUICE_SCOTCH_LIBRARY}" "${SLUICE_SCOTCH_ERROR_LIBRARY}")
else()
  message(STATUS "Scotch 7 was not found, so meshes will be divided by bisection alone.")
endif()
