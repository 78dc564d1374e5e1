#include "fuzz/parsers.hpp"

#include <unistd.h>

#include <fstream>

#include "app/input_file.hpp"
#include "core/formats/stl.hpp"
#include "core/formats/table.hpp"
#include "core/formats/vtk_reader.hpp"
#include "core/geometry/solid.hpp"
#include "core/mesh/mesh_file.hpp"
#include "core/text.hpp"

namespace sluice::test {
namespace {

void parse_input(const std::string& bytes) { read_problem(input::Document::from_text(bytes, "/nowhere/case.yaml")); }

void parse_expression(const std::string& bytes) {
  const std::vector<Instruction> program = compile({bytes, {}}, {true, {"a", "b"}});
  const Instruction* code = program.data();
  const Jet variables[]{{1, 2, 3}, {}};
  run_program(code, {0.5, -1, 0}, {0.25, 1}, variables);
}

void parse_table(const std::string& bytes) {
  const Table table = read_table(bytes, "table", {{"x"}, {"y"}, {"z"}});
  for (const std::vector<double>& column : table.columns) {
    if (!column.empty() && column.size() != table.lines.size()) throw std::logic_error("the table is ragged");
  }
}

void parse_stl(const std::string& bytes) {
  const TriangleMesh mesh(read_stl(bytes, "stl"));
  make_enclosure(mesh, survey_edges(mesh).is_oriented)->signed_distance(mesh.bounds.centre(), 1);
}

void parse_vtk(const std::string& bytes) { read_vtk_points(bytes, "/nowhere/points.vtu"); }

/// For the readers that take a path.
template <MeshFile (*read)(const std::string&, const Place&)>
void parse_mesh(const std::string& bytes) {
  const std::filesystem::path path = std::filesystem::temp_directory_path() / text("sluice-fuzz-", getpid());
  std::ofstream(path, std::ios::binary) << bytes;
  const std::shared_ptr<void> removal(nullptr, [&](void* /*none*/) { std::filesystem::remove(path); });
  read(path, {});
}

void parse_vtu(const std::string& bytes) { read_vtu(bytes, "/nowhere/mesh.vtu"); }

}  // namespace

bool parses(const std::string& format, const std::string& bytes) {
  static const std::map<std::string, void (*)(const std::string&)> parsers{{"input", parse_input},
                                                                           {"expression", parse_expression},
                                                                           {"table", parse_table},
                                                                           {"stl", parse_stl},
                                                                           {"vtk", parse_vtk},
                                                                           {"gmsh", parse_mesh<read_gmsh>},
                                                                           {"abaqus", parse_mesh<read_abaqus>},
                                                                           {"vtu", parse_vtu}};
  try {
    parsers.at(format)(bytes);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace sluice::test
