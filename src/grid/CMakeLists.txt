sluice_add_library(grid
  USES sluice::core
  HOST
    files.cpp
    grid.cpp
  KERNELS
    halo.cpp
    multigrid.cpp
    poisson_matrix.cpp
    poisson_solver.cpp)
