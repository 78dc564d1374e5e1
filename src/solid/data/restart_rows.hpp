// Tables of a restart with a row for each node or element, by its number.
#pragma once

#include "core/restart/folder.hpp"
#include "solid/data/partition.hpp"

namespace sluice::solid {

/// By name. Their items are made of doubles.
using Tables = std::vector<std::pair<const char*, DualBuffer*>>;

/// The first items, one for each number.
void write_rows(Hdf5File& part, const std::string& folder, const std::vector<std::int64_t>& numbers,
                const Tables& tables);
/// `place_of` gives the item of a number, or -1.
void read_rows(const Hdf5File& part, const std::string& folder, const Tables& tables,
               const std::function<int(int)>& place_of);

/// The same for the own nodes, and from all parts for all nodes of the rank.
void write_nodes(Hdf5File& part, const std::string& folder, const ListedMesh& mesh, const Partition& partition,
                 const Tables& tables);
void read_nodes(const Restart& restart, const std::string& folder, const ListedMesh& mesh, const Partition& partition,
                const Tables& tables);

}  // namespace sluice::solid
