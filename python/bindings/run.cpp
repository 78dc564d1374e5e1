#include "run.hpp"

#include <nanobind/stl/string.h>

#include "core/log.hpp"
#include "core/text.hpp"
#include "process.hpp"

namespace nb = nanobind;

namespace sluice::python {
namespace {

/// The runtime must come first, since a Context takes its budgets of memory from there.
Context make_context() {
  runtime();
  return {};
}

input::Document load(const std::optional<std::filesystem::path>& file, const std::string& text,
                     const std::vector<std::string>& assignments) {
  std::optional<input::Document> document;
  mpi::together([&] {
    document.emplace(file ? input::Document::from_file(*file) : input::Document::from_text(text, "case"));
    if (!file) document->forget_lines();
    for (const std::string& assignment : assignments) document->set(assignment);
  });
  return std::move(document.value());
}

}  // namespace

Run::Run() : outer_(make_context()) {
  outer_.listener = [this](const std::string& line, bool is_warning) { messages_.emplace_back(line, is_warning); };
}

Simulation& Run::simulation() {
  runtime();
  if (!simulation_) throw RunError("the simulation has not been opened");
  return *simulation_;
}

void Run::open(const std::optional<std::filesystem::path>& file, const std::string& text,
               const std::vector<std::string>& assignments, const RunOptions& options, nb::object force) {
  const Context::Scope scope(outer_);
  force_ = std::move(force);
  Catalogue catalogue;
  if (!force_.is_none()) catalogue.force = [this](Phase phase, double time) { return ask_for_forces(phase, time); };
  input::Document document = load(file, text, assignments);
  log::info("layout:    " + runtime().layout());
  simulation_.emplace(std::move(document), options, catalogue);
  if (!force_.is_none() && simulation_->assembly().find<ParticleField>() == nullptr)
    throw InputError("force: it acts on particles, and the problem has none");
  change([&] { simulation_->start(); });
}

void Run::change(const std::function<void()>& action) {
  const Context::Scope scope(simulation().context());
  if (is_busy_) throw RunError("a force may only look at the simulation, since it is called in the middle of a step");
  if (has_failed_) throw RunError("a step of this simulation has failed, so it cannot go on");
  if (has_ended_) throw RunError("this simulation is finished");
  loans_.take_back();
  mpi::together([&] { check_written(); });
  is_busy_ = true;
  try {
    follow_written();
    action();
  } catch (...) {
    is_busy_ = false;
    has_failed_ = true;
    loans_.take_back();
    simulation_->abandon();
    throw;
  }
  is_busy_ = false;
}

void Run::advance() {
  change([&] { simulation_->advance(); });
}

void Run::wait_for_output() {
  change([&] { simulation_->wait_for_output(); });
}

std::string Run::finish() {
  std::string report;
  change([&] {
    simulation_->stop();
    report = simulation_->finish().json();
  });
  has_ended_ = true;
  return report;
}

const double* Run::ask_for_forces(Phase phase, double time) {
  const nb::object result = force_(nb::find(*this), name_of(phase), time);
  const std::size_t count = count_of(name_of(phase));
  if (result.is_none() || count == 0) {
    loans_.take_back();
    return nullptr;
  }
  decltype(forces_on_device_) forces;
  if (!nb::try_cast(result, forces) || forces.shape(0) != count)
    throw nb::value_error(text("the force on ", name_of(phase), " must have the shape (", count, ", 3)").c_str());
  if (forces.device_type() == nb::device::cpu::value) {
    if (!forces_) forces_.emplace("python::forces", 0, 3);
    forces_->resize_for_overwrite(count);
    std::copy_n(forces.data(), 3 * count, forces_->overwrite());
    loans_.take_back();
    return forces_->read(MemorySpace::Device);
  }
  if (forces.device_type() != device_type() || forces.device_id() != runtime().gpu_number())
    throw nb::value_error("the force is on another device than the simulation");
  wait_for_all_streams();
  forces_on_device_ = forces;
  loans_.take_back();
  return forces.data();
}

}  // namespace sluice::python
