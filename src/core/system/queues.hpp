#pragma once

#include "core/kokkos.hpp"
#include "core/system/gpu.hpp"

namespace sluice {

/// The execution-space instance behind a queue. Without a GPU all three are the default one.
DeviceExecution instance_of(Queue queue);

}  // namespace sluice
