// The module sluice._core. Only the package uses it, and _core.pyi has its types.

#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "app/program.hpp"
#include "run.hpp"

namespace nb = nanobind;

namespace sluice::python {
namespace {

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  const auto raise = [](const char* type, const std::string& message) {
    const nb::object text = nb::steal(PyUnicode_DecodeUTF8(message.data(), std::ssize(message), "replace"));
    PyErr_SetObject(nb::module_::import_("sluice.errors").attr(type).ptr(), text.ptr());
  };
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise("InputError", error.what());
  } catch (const RunError& error) {
    raise("RunError", error.what());
  }
}

int command_line(std::vector<std::string> arguments) {
  std::vector<char*> pointers;
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  return run_command_line(static_cast<int>(pointers.size()), pointers.data(), {});
}

void bind_settings(nb::module_& module) {
  nb::class_<RunOptions>(module, "Options")
      .def(nb::init<>())
      .def_rw("prefix", &RunOptions::prefix)
      .def_rw("restarts_from_last", &RunOptions::restarts_from_last)
      .def_rw("restart_step", &RunOptions::restart_step)
      .def_rw("restart_from", &RunOptions::restart_from)
      .def_rw("device_memory", &RunOptions::device_memory)
      .def_rw("check_memory", &RunOptions::check_memory);
  nb::class_<Reading>(module, "Reading")
      .def_ro("columns", &Reading::columns)
      .def_ro("rows", &Reading::rows)
      .def_prop_ro("step", [](const Reading& reading) { return reading.moment.step; })
      .def_prop_ro("time", [](const Reading& reading) { return reading.moment.time; });
}

void bind_run(nb::module_& module) {
  nb::class_<Run>(module, "Run")
      .def(nb::init<>())
      .def("open", &Run::open, nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none())
      .def("advance", &Run::advance)
      .def("wait_for_output", &Run::wait_for_output)
      .def("finish", &Run::finish)
      .def("take_messages", &Run::take_messages)
      .def_prop_ro("step", [](Run& run) { return run.simulation().now().step; })
      .def_prop_ro("time", [](Run& run) { return run.simulation().now().time; })
      .def_prop_ro("end_time", [](Run& run) { return run.simulation().clock().schedule().end_time; })
      .def_prop_ro("is_at_end", [](Run& run) { return run.simulation().is_finished(); })
      .def_prop_ro("prefix", [](Run& run) { return std::filesystem::path(run.simulation().prefix()); })
      .def("readings", [](Run& run) { return run.simulation().latest_readings(); })
      .def_prop_ro("has_failed", &Run::has_failed)
      .def("phases", &Run::phases)
      .def("states_of", &Run::states_of)
      .def("count_of", &Run::count_of)
      .def("state", [](Run& run, const std::string& phase, const std::string& name, bool is_writable,
                       bool is_on_device) { return run.state(phase, name, {is_writable, is_on_device}); })
      .def("state_of_solid", &Run::state_of_solid)
      .def("steer", &Run::steer);
}

}  // namespace
}  // namespace sluice::python

// NOLINTNEXTLINE: the macro is nanobind's
NB_MODULE(_core, module) {
  using namespace sluice;
  nb::set_leak_warnings(false);  // a force that names its own simulation keeps that alive to the end
  nb::register_exception_translator(python::translate_error);
  python::bind_settings(module);
  python::bind_run(module);
  module.def("command_line", python::command_line);
  module.def("rank_count", mpi::size);
  module.def("on_any_rank", mpi::on_any_rank);
  module.def("fail_on_all_ranks", mpi::report_failure);
}
