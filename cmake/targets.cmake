# How the targets of sluice are compiled.

find_program(SLUICE_CCACHE ccache)

# Everything that includes Kokkos, and so passes through the device compiler.
add_custom_target(sluice_kernels)

add_library(sluice_options INTERFACE)
set_target_properties(sluice_options PROPERTIES EXPORT_NAME options)
target_include_directories(sluice_options INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>"
                           "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/sluice>")
target_compile_features(sluice_options INTERFACE cxx_std_20)
# A compiler may fuse a*b+c in a vectorised loop and not in its remainder, and then the bits depend on the thread count.
target_compile_options(sluice_options INTERFACE -ffp-contract=off -fno-math-errno)
if(SLUICE_CPU)
  target_compile_options(sluice_options INTERFACE "-march=${SLUICE_CPU}")
endif()
if(NOT SLUICE_PACKS)
  target_compile_definitions(sluice_options INTERFACE SLUICE_NO_PACKS)
endif()

# What a file needs to include Kokkos and to hold kernels.
add_library(sluice_kernel_options INTERFACE)
set_target_properties(sluice_kernel_options PROPERTIES EXPORT_NAME kernels)
target_link_libraries(sluice_kernel_options INTERFACE Kokkos::kokkos)
if(Kokkos_ENABLE_CUDA AND Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA")
  set(SLUICE_USES_NVCC ON)
  # Fast math touches only float. 20011 and 20014 are calls of a host function in a kernel, by default mere warnings.
  target_compile_options(sluice_kernel_options INTERFACE --use_fast_math --expt-relaxed-constexpr -lineinfo -Wno-shadow
                         "SHELL:-Xcudafe --diag_error=20011" "SHELL:-Xcudafe --diag_error=20014")
  if(SLUICE_UNOPTIMISED_KERNELS)
    target_compile_options(sluice_kernel_options INTERFACE -Xptxas=-O0 "SHELL:-Xcompiler -O0")
  endif()
elseif(Kokkos_ENABLE_HIP)
  # Loops over the unknowns of an ODE or an element ask to be unrolled, also where their length is known only at run time.
  target_compile_options(sluice_kernel_options INTERFACE -Wno-pass-failed)
endif()

function(sluice_set_warnings_and_cache target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow $<$<BOOL:${SLUICE_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)  # GCC 12 raises it falsely on "text" + string
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    target_compile_options(${target} PRIVATE -Wno-pass-failed)  # Kokkos asks for every loop to be vectorised
  endif()
  if(SLUICE_CCACHE)
    set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "${SLUICE_CCACHE}")
  endif()
endfunction()

function(sluice_compile_for_host target)
  target_link_libraries(${target} PUBLIC sluice_options)
  sluice_set_warnings_and_cache(${target})
endfunction()

function(sluice_compile_for_device target)
  sluice_compile_for_host(${target})
  target_link_libraries(${target} PRIVATE sluice_kernel_options)
  if(SLUICE_USES_NVCC AND SLUICE_CCACHE AND Kokkos_NVCC_WRAPPER)
    # Kokkos's launcher swaps the compiler only if it comes first on the command line, so ccache has to do the swap.
    set_target_properties(${target} PROPERTIES
      CXX_COMPILER_LAUNCHER "env;CCACHE_COMPILER=${Kokkos_NVCC_WRAPPER};${SLUICE_CCACHE}")
  endif()
endfunction()

# sluice_add_sources(TARGET HOST files... KERNELS files... SWEEPS files... USES libraries...)
#
# HOST files cannot include Kokkos and never pass through nvcc. KERNELS files can. SWEEPS are kernels that run the
# neighbour loop, where every particle takes the same instructions and fused multiply-add is therefore safe.
function(sluice_add_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HOST;KERNELS;SWEEPS;USES")
  target_sources(${target} PRIVATE ${arg_HOST})
  sluice_compile_for_host(${target})
  target_link_libraries(${target} PUBLIC ${arg_USES})
  if(arg_KERNELS OR arg_SWEEPS)
    add_library(${target}_kernels OBJECT ${arg_KERNELS} ${arg_SWEEPS})
    set_target_properties(${target}_kernels PROPERTIES OPTIMIZE_DEPENDENCIES ON)
    sluice_compile_for_device(${target}_kernels)
    add_dependencies(sluice_kernels ${target}_kernels)
    target_link_libraries(${target}_kernels PRIVATE ${arg_USES})
    set_source_files_properties(${arg_SWEEPS} PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_kernels>)
  endif()
endfunction()

function(sluice_add_library name)
  add_library(sluice_${name} STATIC)
  add_library(sluice::${name} ALIAS sluice_${name})
  set_target_properties(sluice_${name} PROPERTIES EXPORT_NAME ${name})
  sluice_add_sources(sluice_${name} ${ARGN})
  target_link_libraries(sluice_${name} INTERFACE $<LINK_ONLY:Kokkos::kokkos>)
endfunction()
