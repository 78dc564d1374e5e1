sluice_add_library(coupling
  USES sluice::particle sluice::solid sluice::maxwell
  HOST
    coupling_module.cpp
    defaults.cpp
    energy_watch.cpp
    heating/exchange.cpp
    heating/heating_module.cpp
    scheme.cpp
    settings.cpp
    wall_fit.cpp
    yielding_nodes.cpp
  KERNELS
    heating/deposit.cpp
    heating/warming.cpp
    interface.cpp)
