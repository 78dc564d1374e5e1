#include "solid/output/vtk_output.hpp"

#include <deque>

#include "core/text.hpp"
#include "solid/output/vtk_piece.hpp"

namespace sluice::solid {
namespace {

void add_results(VtkPiece& piece, const std::string& name, const ElementResults& results, Result first, int width) {
  piece.add_at_nodes("nodal_" + name, results.at_nodes.read() + first, result_count, width);
  piece.add_of_elements("element_" + name, width, [&](int block, long element) {
    return &results.of_elements[block][element * result_count + first];
  });
}

}  // namespace

void write_fields(VtkSeries& series, const FieldSettings& fields, Readings& readings) {
  Structure& structure = readings.solver.structure();
  const std::vector<LocalBlock>& blocks = structure.elements.blocks();
  VtkPiece piece(structure.model.mesh.listed, structure.partition);
  if (fields.displacement) piece.add_at_nodes("displacement", structure.now.displacement);
  if (fields.velocity) piece.add_at_nodes("velocity", structure.now.velocity);
  if (fields.acceleration) piece.add_at_nodes("acceleration", structure.now.acceleration);
  if (fields.contact && structure.contact) {
    piece.add_at_nodes("contact_force", structure.contact->forces);
    piece.add_at_nodes("contact_pressure", structure.contact->pressures.read(), 1, 1);
  }
  if (const DualBuffer* temperatures = structure.elements.temperatures())
    piece.add_at_nodes("temperature", static_cast<const double*>(temperatures->read_bytes(MemorySpace::Host)), 1, 1);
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
      add_results(piece, measures.stress == StressKind::Cauchy ? "cauchy_stresses_xyz" : "2PK_stresses_xyz", results,
                  stress_result, 6);
    if (measures.strain != StrainKind::None)
      add_results(piece, text(std::array{"", "GL", "EA", "LOG"}[static_cast<int>(measures.strain)], "_strains_xyz"),
                  results, strain_result, 6);
    add_results(piece, "von_mises_stress", results, mises_result, 1);
    add_results(piece, "plastic_strain", results, plastic_result, 1);
  }
  mpi::together([&] { series.write(readings.solver.now().step, readings.solver.now().time, piece.cloud()); });
}

}  // namespace sluice::solid
