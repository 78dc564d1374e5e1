#include "solid/output/selection.hpp"

#include "core/log.hpp"
#include "core/parallel/mpi.hpp"
#include "core/text.hpp"
#include "solid/setup/patches.hpp"

namespace sluice::solid {

Selection::Selection(const ListedMesh& mesh, const Partition& partition, const Address& address,
                     const input::Origin& origin)
    : operation_(address.operation) {
  const std::vector<int> nodes = nodes_at(mesh, address, origin);
  total_count_ = mpi::combined(static_cast<double>(nodes.size()), mpi::Combine::Sum);
  own_nodes_.assign(partition.choose(nodes, 1));
}

double Selection::reduce(const DualBuffer& values, int component) const {
  const Summary all = summarise(values, component, own_nodes_);
  const double mean = all.sum / total_count_;
  if (operation_ == Address::Operation::Variance)
    return summarise(values, component, own_nodes_, mean).squares / total_count_;
  return std::array{all.sum, mean, all.least, all.most}[static_cast<std::size_t>(operation_)];
}

Probe probe_of(const ProbeSettings& settings, const std::function<double(const Quantity&)>& measure) {
  std::vector<std::string> columns;
  for (const Quantity& quantity : settings.quantities) columns.push_back(quantity.name);
  const auto measure_all = [&settings, measure] {
    CsvRow row;
    for (const Quantity& quantity : settings.quantities) row.emplace_back(measure(quantity));
    return std::vector<CsvRow>{row};
  };
  return {.settings = &settings,
          .columns = columns,
          .measure = measure_all,
          .includes_last_step = settings.includes_last_step};
}

std::vector<CheckedValue> check_all(const std::deque<CheckSettings>& checks,
                                    const std::function<double(const CheckSettings&)>& measure) {
  std::vector<CheckedValue> checked;
  for (const CheckSettings& check : checks) {
    std::optional<double> value;
    try {
      value = measure(check);
    } catch (const InputError& error) {
      log::warning(error.what());
    }
    checked.push_back({.entry = check.entry,
                       .quantity = check.quantities.front().name,
                       .subject = check.address.node ? text("node ", *check.address.node) : "the solid",
                       .label = check.label,
                       .value = value,
                       .expected = check.expected,
                       .tolerance = check.tolerance,
                       .place = check.origin.section});
  }
  return checked;
}

bool are_fields_due(const Clock& clock, const VtkSettings& settings, bool includes_last_step) {
  const Moment& now = clock.now();
  return (clock.is_finished() && includes_last_step) || Cadence{0, settings.structure_interval}.is_due(now) ||
         Cadence{settings.structure_every, {}}.is_due({now.step + settings.structure_offset});
}

}  // namespace sluice::solid
