add_executable(sluice_fuzz)
sluice_add_sources(sluice_fuzz USES sluice::app HOST main.cpp parsers.cpp)
target_include_directories(sluice_fuzz PRIVATE ..)
set(sanitizers address,undefined,float-cast-overflow)
foreach(target sluice_core sluice_particle sluice_app sluice_fuzz)  # their kernels parse nothing
  target_compile_options(${target} PRIVATE -O1 -gline-tables-only -fsanitize=fuzzer-no-link,${sanitizers}
                         -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
endforeach()
target_link_options(sluice_fuzz PRIVATE -fsanitize=fuzzer,${sanitizers})
