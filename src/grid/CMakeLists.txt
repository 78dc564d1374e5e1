sluice_add_library(grid
  USES sluice::core
  HOST
    files.cpp
    grid.cpp
  KERNELS
    halo.cpp
    multigrid.cpp
    pockets.cpp
    poisson_matrix.cpp
    poisson_solver.cpp)
# Otherwise GCC does not vectorise a row in which a cell chooses between two values. It changes no result.
target_compile_options(sluice_grid_kernels PRIVATE -fno-trapping-math)
