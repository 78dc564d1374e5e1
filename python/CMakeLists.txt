# The package sluice. In the build folder it is complete, so that PYTHONPATH can name that.

find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "The Python module needs Python 3.10 or later with its headers. On Debian: apt-get install python3-dev")
endif()
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT nanobind_ROOT)
  message(FATAL_ERROR "The Python module needs nanobind: ${Python_EXECUTABLE} -m pip install nanobind")
endif()
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(sluice_python NB_SUPPRESS_WARNINGS NOMINSIZE)
sluice_add_sources(sluice_python HOST bindings/loans.cpp bindings/module.cpp bindings/process.cpp bindings/run.cpp
                   bindings/states.cpp USES sluice::app)
set(package "${CMAKE_CURRENT_BINARY_DIR}/sluice")
set_target_properties(sluice_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY "${package}"
                      INSTALL_RPATH "$ORIGIN")

file(MAKE_DIRECTORY "${package}")
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/sluice" sluice/*.py sluice/*.pyi sluice/py.typed)
foreach(source ${sources})
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/sluice/${source}" "${package}/${source}" SYMBOLIC)
endforeach()

install(TARGETS sluice_python sluice_linalg LIBRARY DESTINATION sluice COMPONENT wheel EXCLUDE_FROM_ALL)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/input_files/examples" DESTINATION sluice COMPONENT wheel EXCLUDE_FROM_ALL
        PATTERN __pycache__ EXCLUDE)
