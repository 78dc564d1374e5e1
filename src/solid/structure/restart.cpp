#include "solid/structure/restart.hpp"

#include <algorithm>
#include <bit>

#include "core/random.hpp"
#include "core/restart/stored_numerics.hpp"
#include "core/text.hpp"
#include "solid/data/restart_rows.hpp"

namespace sluice::solid {
namespace {

using Number = std::int64_t;

Tables tables_of_nodes(Structure& structure, bool has_work = true) {
  Motion& now = structure.now;
  Tables tables{{"displacement", &now.displacement},
                {"velocity", &now.velocity},
                {"acceleration", &now.acceleration},
                {"imbalance", &structure.force_residual},
                {"applied", &structure.applied}};
  if (has_work) tables.emplace_back("work", &structure.work.of_nodes);
  return tables;
}

Tables tables_of(Contact& contact) {
  return {{"slip", &contact.slips}, {"force", &contact.forces}, {"pressure", &contact.pressures}};
}

Tables tables_of_elements(LocalBlock& own) {
  Tables tables;
  if (history_size(own.law) > 0) tables.emplace_back("history", &own.history);
  if (own.block.formulation.enhanced_modes > 0) tables.emplace_back("enhancement", &own.enhancements);
  return tables;
}

/// What must be the same for a restart to fit.
std::vector<Number> outline_of(const Mesh& mesh) {
  std::uint64_t of_laws = 0;
  for (const Block& block : mesh.blocks) {
    constexpr int of_eas_mild = 9;  // which format 4 counts as 1
    const int modes = block.formulation.enhanced_modes;
    of_laws = mix(of_laws, 2 * history_size(*block.material.law) + (modes == of_eas_mild ? 1 : modes << 16));
  }
  const Division& whole = mesh.listed.division;
  return {whole.node_count, std::lround(mesh.size().elements), std::bit_cast<Number>(whole.hash_of_cells),
          std::bit_cast<Number>(of_laws)};
}

void read_balance(const Hdf5File& part, Structure& structure) {
  structure.energy_surplus = part.read_one<double>("solid/energy surplus");
  const std::vector<double> frequencies = part.read<double>("solid/frequencies", 2);
  const std::vector<Number> survey = part.read<Number>("solid/survey", 2);
  const double at_rest = structure.model.mesh.frequencies.highest;
  structure.stiffening = {std::max(frequencies[0], at_rest), std::max(frequencies[1], at_rest),
                          static_cast<int>(survey[0]), static_cast<int>(survey[1])};
}

const char* const positions_table = "reference position";

void check_positions(const Restart& restart, const Vectors& stored, const Structure& structure) {
  const Mesh& mesh = structure.model.mesh;
  const double tolerance = 1e-12 * mesh.extent();
  const Vec3d* positions = stored.read();
  for (int node = 0; node < mesh.node_count(); ++node) {
    const Vec3d then = positions[structure.partition.local(node)], now = mesh.positions[node];
    if (norm(then - now) <= tolerance) continue;
    restart.refuse_as_unfit(text(std::setprecision(12), "it has another mesh, in which node ", mesh.node_numbers[node],
                                 " lies at ", then, " and not at ", now));
  }
}

std::string folder_of_block(std::size_t number) { return text("solid/block ", number, '/'); }

}  // namespace

void write_solid(Hdf5File& part, Structure& structure, double time) {
  const Mesh& mesh = structure.model.mesh;
  if (mpi::is_root()) {
    part.write("solid/time", std::vector{time});
    part.write("solid/outline", outline_of(mesh));
    part.write("solid/is static", std::vector<Number>{structure.dynamic.is_static() ? 1 : 0});
    part.write("solid/energy surplus", std::vector{structure.energy_surplus});
    const Stiffening& stiffening = structure.stiffening;
    part.write("solid/frequencies", std::vector{stiffening.highest_frequency, stiffening.last_frequency});
    part.write("solid/survey", std::vector<Number>{stiffening.survey_interval, stiffening.steps_since_survey});
    write_numerics(part, structure.model.input.numerics);
  }
  Tables tables = tables_of_nodes(structure);
  Vectors none = structure.new_vectors("solid::force_residual");
  if (structure.dynamic.is_static())
    tables[3].second = &none;  // as in 4C, whose dynamics start from zero after statics
  Vectors positions = structure.new_vectors("solid::positions");
  Vec3d* at_rest = positions.write();
  for (int node = 0; node < mesh.node_count(); ++node) at_rest[structure.partition.local(node)] = mesh.positions[node];
  tables.emplace_back(positions_table, &positions);
  write_nodes(part, "solid/nodes/", mesh.listed, structure.partition, tables);
  if (structure.contact)
    write_nodes(part, "solid/contact/", mesh.listed, structure.partition, tables_of(*structure.contact));
  for (std::size_t k = 0; k < mesh.blocks.size(); ++k) {
    LocalBlock& own = structure.elements.blocks()[k];
    const std::vector<Number> numbers(own.block.numbers.begin(), own.block.numbers.end());
    if (!tables_of_elements(own).empty()) write_rows(part, folder_of_block(k), numbers, tables_of_elements(own));
  }
}

Moment read_solid(const Restart& restart, Structure& structure) {
  const Mesh& mesh = structure.model.mesh;
  if (!restart.first_part().has("solid")) restart.refuse_as_unfit("it has no solid");
  const std::vector<Number> then = restart.first_part().read<Number>("solid/outline", 4), now = outline_of(mesh);
  if (!std::equal(then.begin(), then.begin() + 3, now.begin()))
    restart.refuse_as_unfit(text("it has another mesh, of ", then[0], " nodes and ", then[1],
                                 " elements; this one has ", now[0], " and ", now[1]));
  if (then != now) restart.refuse_as_unfit("its elements have another history; keep the kind of material and TECH");

  const bool has_balance = restart.first_part().has("solid/energy surplus");  // format 4 lacks it
  if (has_balance) read_balance(restart.first_part(), structure);
  const bool has_positions = restart.format() > 4;
  Vectors positions = structure.new_vectors("solid::positions");
  Tables tables = tables_of_nodes(structure, has_balance);
  if (has_positions) tables.emplace_back(positions_table, &positions);
  read_nodes(restart, "solid/nodes/", mesh.listed, structure.partition, tables);
  if (structure.contact && restart.first_part().has("solid/contact"))
    read_nodes(restart, "solid/contact/", mesh.listed, structure.partition, tables_of(*structure.contact));
  for (int number = 0; number < restart.part_count(); ++number) {
    const auto part = restart.open_part(number);
    for (std::size_t k = 0; k < mesh.blocks.size(); ++k) {
      LocalBlock& own = structure.elements.blocks()[k];
      const std::vector<int>& numbers = own.block.numbers;
      const auto place_of = [&](int element) {
        const auto found = std::ranges::lower_bound(numbers, element);
        return found != numbers.end() && *found == element ? static_cast<int>(found - numbers.begin()) : -1;
      };
      if (!tables_of_elements(own).empty()) read_rows(*part, folder_of_block(k), tables_of_elements(own), place_of);
    }
  }
  if (has_positions) check_positions(restart, positions, structure);
  for (const auto& table : tables_of_nodes(structure)) table.second->write_bytes(MemorySpace::Device);
  structure.elements.begin_step();
  structure.elements.take_back();  // so that both copies of the history have it, on the device
  const auto time = restart.first_part().read_one<double>("solid/time");
  return {restart.step(), time, time};
}

bool was_static(const Restart& restart) {
  const Hdf5File& part = restart.first_part();
  return part.has("solid/is static") && part.read_one<Number>("solid/is static") != 0;
}

std::uint64_t state_hash(const Structure& structure) {
  const Motion& now = structure.now;
  const std::array arrays{now.displacement.read(), now.velocity.read(), now.acceleration.read()};
  std::uint64_t sum = 0;
  for (int node = 0; node < structure.partition.own_count(); ++node) {
    std::uint64_t hash = mix(0, structure.model.mesh.node_numbers[structure.partition.in_mesh(node)] - 1);
    for (int k = 0; k < 9; ++k) hash = mix(hash, std::bit_cast<std::uint64_t>(arrays[k / 3][node][k % 3] + 0.0));
    sum += hash;
  }
  return mpi::combined(sum, mpi::Combine::Sum);
}

}  // namespace sluice::solid
