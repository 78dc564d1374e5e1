sluice_add_library(solvers
  USES sluice::core
  HOST
    corner_level.cpp
    dense_algebra.cpp
    gathered_level.cpp
    krylov.cpp
  KERNELS
    aggregates.cpp
    coarsest_level.cpp
    constraints.cpp
    graph.cpp
    vectors.cpp
  SWEEPS
    chebyshev.cpp
    element_operator.cpp
    lobpcg.cpp
    smoothed_aggregation.cpp
    sparse_matrix.cpp)
target_include_directories(sluice_solvers SYSTEM PRIVATE $<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>)
