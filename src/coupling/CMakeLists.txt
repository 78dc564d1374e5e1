sluice_add_library(coupling
  USES sluice::particle sluice::solid
  HOST
    defaults.cpp
    scheme.cpp
    settings.cpp
  KERNELS
    interface.cpp)
