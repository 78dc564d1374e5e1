sluice_add_library(coupling
  USES sluice::particle sluice::solid
  HOST
    contact_step.cpp
    scheme.cpp
    settings.cpp
  KERNELS
    interface.cpp)
