sluice_add_library(coupling
  USES sluice::particle sluice::solid
  HOST
    coupling_module.cpp
    defaults.cpp
    energy_watch.cpp
    scheme.cpp
    settings.cpp
    yielding_nodes.cpp
  KERNELS
    interface.cpp)
