#include "solid/output/vtk_output.hpp"

#include <deque>

#include "core/text.hpp"

namespace sluice::solid {
namespace {

class Piece {
 public:
  explicit Piece(Structure& structure) {
    for (int k = 0; k < std::ssize(structure.elements.blocks()); ++k) {
      const LocalBlock& own = structure.elements.blocks()[k];
      const CellType& cell = *own.block.cell;
      for (int element = 0; element < own.size(); ++element) {
        if (!owns_element(structure, own, element)) continue;
        const std::size_t first = nodes_.size();
        nodes_.resize(first + cell.node_count);
        for (std::size_t a = 0; a < cell.node_count; ++a) {
          nodes_[first + (cell.in_vtk.empty() ? a : cell.in_vtk[a])] = own.host_nodes[element * cell.node_count + a];
          corners_.push_back(static_cast<std::int32_t>(first + a));
        }
        elements_.emplace_back(k, element);
        ends_.push_back(static_cast<std::int32_t>(nodes_.size()));
        types_.push_back(cell.vtk_type);
      }
    }
    cloud_.facets = {corners_, ends_, {}, types_};
    cloud_.coordinates = at_points(reinterpret_cast<const double*>(structure.elements.positions().read()), 3, 3);
  }

  void add_at_nodes(const std::string& name, const double* values, int stride, int width) {
    cloud_.arrays.push_back({name, width, at_points(values, stride, width)});
  }

  void add_at_nodes(const std::string& name, const std::function<int(int)>& of_node) {
    std::vector<std::int32_t>& values = integers_.emplace_back();
    for (const int node : nodes_) values.push_back(of_node(node));
    cloud_.arrays.push_back({name, 1, values});
  }

  void add_of_elements(const std::string& name, const std::function<int(int, int)>& of_block_and_element) {
    std::vector<std::int32_t>& values = integers_.emplace_back();
    for (const auto& [block, element] : elements_) values.push_back(of_block_and_element(block, element));
    cloud_.facets.arrays.push_back({name, 1, values});
  }

  void add_results(const std::string& name, const ElementResults& results, Result first, int width) {
    add_at_nodes("nodal_" + name, results.at_nodes.read() + first, result_count, width);
    std::vector<double>& values = reals_.emplace_back();
    for (const auto& [block, element] : elements_)
      std::copy_n(&results.of_elements[block][element * long{result_count} + first], width, std::back_inserter(values));
    cloud_.facets.arrays.push_back({"element_" + name, width, values});
  }

  const PointCloud& cloud() const { return cloud_; }

 private:
  std::span<const double> at_points(const double* values, long stride, int width) {
    std::vector<double>& copies = reals_.emplace_back();
    for (const int node : nodes_) std::copy_n(values + node * stride, width, std::back_inserter(copies));
    return copies;
  }

  std::vector<int> nodes_;
  std::vector<std::pair<int, int>> elements_;
  std::vector<std::int32_t> corners_, ends_;
  std::vector<std::uint8_t> types_;
  std::deque<std::vector<double>> reals_;
  std::deque<std::vector<std::int32_t>> integers_;
  PointCloud cloud_;
};

}  // namespace

void write_fields(VtkSeries& series, const FieldSettings& fields, Readings& readings) {
  Structure& structure = readings.solver.structure();
  const std::vector<LocalBlock>& blocks = structure.elements.blocks();
  Piece piece(structure);
  const auto add_motion = [&](bool is_wanted, const char* name, const Vectors& vectors) {
    if (is_wanted) piece.add_at_nodes(name, reinterpret_cast<const double*>(vectors.read()), 3, 3);
  };
  add_motion(fields.displacement, "displacement", structure.now.displacement);
  add_motion(fields.velocity, "velocity", structure.now.velocity);
  add_motion(fields.acceleration, "acceleration", structure.now.acceleration);
  if (fields.node_number)
    piece.add_at_nodes(
        "node_gid", [&](int node) { return structure.model.mesh.node_numbers[structure.partition.in_mesh(node)] - 1; });
  if (fields.element_number)
    piece.add_of_elements("element_gid", [&](int k, int element) { return blocks[k].block.numbers[element] - 1; });
  if (fields.owner) piece.add_of_elements("element_owner", [](int, int) { return mpi::rank(); });
  if (fields.material)
    piece.add_of_elements("material_id", [&](int k, int) { return blocks[k].block.material.number; });
  if (fields.stress) {
    const ElementResults& results = readings.element_results();
    const Measures& measures = structure.model.input.measures;
    if (measures.stress != StressKind::None)
      piece.add_results(measures.stress == StressKind::Cauchy ? "cauchy_stresses_xyz" : "2PK_stresses_xyz", results,
                        stress_result, 6);
    if (measures.strain != StrainKind::None)
      piece.add_results(text(std::array{"", "GL", "EA", "LOG"}[static_cast<int>(measures.strain)], "_strains_xyz"),
                        results, strain_result, 6);
    piece.add_results("von_mises_stress", results, mises_result, 1);
    piece.add_results("plastic_strain", results, plastic_result, 1);
  }
  mpi::together([&] { series.write(readings.solver.now().step, readings.solver.now().time, piece.cloud()); });
}

}  // namespace sluice::solid
