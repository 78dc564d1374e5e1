sluice_add_library(coupling
  USES sluice::particle sluice::solid
  HOST
    scheme.cpp
    settings.cpp
  KERNELS
    interface.cpp)
