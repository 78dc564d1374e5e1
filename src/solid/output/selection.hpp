// What the probes and checks of the fields on a mesh have in common.
#pragma once

#include "core/simulation/field.hpp"
#include "solid/data/partition.hpp"
#include "solid/data/vectors.hpp"
#include "solid/setup/output_settings.hpp"

namespace sluice::solid {

/// The nodes at an address, and how their values combine. It is collective.
class Selection {
 public:
  Selection(const ListedMesh& mesh, const Partition& partition, const Address& address, const input::Origin& origin);

  /// Of one of the numbers that each node has, on the device.
  double reduce(const DualBuffer& values, int component) const;

 private:
  Address::Operation operation_;
  double total_count_;
  DualArray<int> own_nodes_{"solid::selection::nodes"};
};

Probe probe_of(const ProbeSettings& settings, const std::function<double(const Quantity&)>& measure);
/// A check whose `measure` throws an InputError fails, and the others go on.
std::vector<CheckedValue> check_all(const std::deque<CheckSettings>& checks,
                                    const std::function<double(const CheckSettings&)>& measure);
bool are_fields_due(const Clock& clock, const VtkSettings& settings, bool includes_last_step);

}  // namespace sluice::solid
