#include "process.hpp"

#include <nanobind/nanobind.h>
#include <unistd.h>

#include <optional>
#include <thread>

#include "core/error.hpp"
#include "core/parallel/mpi.hpp"
#include "core/restart/hdf5_file.hpp"

namespace sluice::python {
namespace {

struct Process {
  mpi::Session session;
  std::optional<Runtime> runtime;
  std::thread::id thread = std::this_thread::get_id();
  pid_t number = getpid();
};

Process* process = nullptr;

/// It comes after all Python objects have gone, and with them all arrays.
void end_process() {
  if (process->number == getpid()) delete process;
}

}  // namespace

const Runtime& runtime() {
  if (process == nullptr) {
    process = new Process;
    set_up_hdf5();
    Py_AtExit(end_process);
  }
  if (process->number != getpid())
    throw RunError("this process was forked from one that has run sluice; start workers by the method 'spawn'");
  if (process->thread != std::this_thread::get_id())
    throw RunError("all simulations of a process must run in one thread; take processes to run several at once");
  return process->runtime ? *process->runtime : process->runtime.emplace();
}

}  // namespace sluice::python
