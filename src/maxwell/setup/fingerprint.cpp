#include "maxwell/setup/fingerprint.hpp"

#include "core/parallel/mpi.hpp"

namespace sluice::maxwell {
namespace {

const std::string group = "maxwell/input/";

struct Numbers : std::vector<double> {
  void add(double value) { push_back(value); }
  void add(const Vec3d& v) { insert(end(), {v.x, v.y, v.z}); }
  void add(const Box& box) { add(box.lower, box.upper); }
  void add(const std::vector<double>& list) { insert(end(), list.begin(), list.end()); }
  void add(const Cutter& form) {
    const Placement& placement = form.placement;
    add(1.0 * static_cast<int>(form.kind), form.solid->bounds(), form.from, placement.shift, placement.pivot,
        placement.rotation.change_of({1, 2, 3}));
  }
  void add(const Medium& medium) {
    add(medium.is_metal ? 1.0 : 0.0, medium.temperatures, medium.permittivity, medium.loss_factor, medium.conductivity);
    for (const Pole& pole : medium.poles) add(pole.inertia, pole.friction, pole.stiffness, pole.strength);
  }
  template <class... Parts>
    requires(sizeof...(Parts) > 1)
  void add(const Parts&... parts) {
    (add(parts), ...);
  }
};

std::map<std::string, Numbers> fingerprint_of(const Plan& plan, double time) {
  const Input& input = plan.input;
  std::map<std::string, Numbers> all{{"shapes or media", {}}, {"probes", {}}};
  Numbers& grid = all["grid"];
  grid.add(plan.layout.given, plan.layout.shape.corner, plan.layout.spacing(), plan.layout.courant,
           convert<double>(plan.layout.shape.cells));
  for (const Side side : plan.layout.sides) grid.add(static_cast<int>(side));
  for (const ShapeSettings& shape : input.shapes) {
    Numbers& numbers = all["shapes or media"];
    numbers.add(shape, input.medium(shape));
    for (const Cutter& cutter : shape.cut) numbers.add(cutter);
    for (const Cutter& cutter : shape.within) numbers.add(-1.0, cutter);
  }
  Numbers& sources = all["sources"];
  sources.add(input.settings.lowest_frequency(), input.settings.highest_frequency(),
              1.0 * input.settings.function.value_or(0));
  constexpr int samples = 64;
  for (int k = 0; k < samples && plan.signal.is_given(); ++k) sources.add(plan.signal(time * k / samples));
  for (const SourceSettings& source : input.sources) {
    sources.add(source.position, 1.0 * source.face, source.port, source.polarisation.value_or(Vec3d{}),
                source.amplitude, source.power, source.lag_degrees);
  }
  for (const ProbeSettings& probe : input.probes)
    all["probes"].add(1.0 * static_cast<int>(probe.kind), probe.region, plan.frequencies_of(probe));
  return all;
}

}  // namespace

void write_fingerprint(const Plan& plan, double time, Hdf5File& part) {
  if (!mpi::is_root()) return;
  part.write(group + "time", std::vector{time});
  for (const auto& [name, numbers] : fingerprint_of(plan, time)) part.write<double>(group + name, numbers);
}

void check_fingerprint(const Plan& plan, const Restart& restart) {
  const Hdf5File& part = restart.first_part();
  if (!part.has(group + "time")) restart.refuse_as_unfit("it has no electromagnetic field");
  const std::map<std::string, Numbers> all = fingerprint_of(plan, part.read_one<double>(group + "time"));
  for (const std::string name : {"grid", "sources", "shapes or media", "probes"}) {  // each depends on those before
    const Numbers& numbers = all.at(name);
    if (part.read<double>(group + name, part.rows_of(group + name)) != numbers)
      restart.refuse_as_unfit("its electromagnetic field had other " + (name == "grid" ? "cells or sides" : name));
  }
}

}  // namespace sluice::maxwell
