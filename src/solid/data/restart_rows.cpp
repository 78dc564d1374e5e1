#include "solid/data/restart_rows.hpp"

namespace sluice::solid {
namespace {

using Number = std::int64_t;

int width_of(const DualBuffer& array) { return static_cast<int>(array.item_bytes() / sizeof(double)); }

}  // namespace

void write_rows(Hdf5File& part, const std::string& folder, const std::vector<Number>& numbers, const Tables& tables) {
  part.write(folder + "count", std::vector<Number>{std::ssize(numbers)});
  part.write(folder + "number", numbers);
  for (const auto& [name, array] : tables) {
    std::vector<double> values(numbers.size() * width_of(*array));
    if (array->is_touched()) array->copy_to_host({0, static_cast<int>(numbers.size())}, values.data());
    part.write(folder + name, values.data(), numbers.size(), width_of(*array));
  }
}

void read_rows(const Hdf5File& part, const std::string& folder, const Tables& tables,
               const std::function<int(int)>& place_of) {
  const auto count = static_cast<int>(part.read_one<Number>(folder + "count"));
  const std::vector<Number> numbers = part.read<Number>(folder + "number", count);
  for (const auto& [name, array] : tables) {
    const long width = width_of(*array);
    std::vector<double> values(count * width);
    part.read(folder + name, {0, count}, static_cast<int>(width), values.data());
    auto* items = static_cast<double*>(array->write_bytes(MemorySpace::Host));
    for (int row = 0; row < count; ++row) {
      if (const int place = place_of(static_cast<int>(numbers[row])); place >= 0)
        std::copy_n(&values[row * width], width, items + place * width);
    }
  }
}

void write_nodes(Hdf5File& part, const std::string& folder, const ListedMesh& mesh, const Partition& partition,
                 const Tables& tables) {
  std::vector<Number> numbers;
  for (int node = 0; node < partition.own_count(); ++node)
    numbers.push_back(mesh.nodes.numbers[partition.in_mesh(node)]);
  write_rows(part, folder, numbers, tables);
}

void read_nodes(const Restart& restart, const std::string& folder, const ListedMesh& mesh, const Partition& partition,
                const Tables& tables) {
  for (int number = 0; number < restart.part_count(); ++number) {
    read_rows(*restart.open_part(number), folder, tables,
              [&](int node) { return mesh.nodes.contains(node) ? partition.local(mesh.nodes.find(node)) : -1; });
  }
  for (const auto& table : tables) table.second->write_bytes(MemorySpace::Device);
}

}  // namespace sluice::solid
