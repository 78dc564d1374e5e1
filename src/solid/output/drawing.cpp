#include "solid/output/drawing.hpp"

#include "core/mesh/outer_faces.hpp"
#include "core/pictures/surfaces.hpp"

namespace sluice::solid {
namespace {

using Kind = Quantity::Kind;

std::vector<Quantity> drawable_quantities(bool is_alone) {
  std::vector<Quantity> all = all_quantities();
  std::erase_if(all,
                [](const Quantity& quantity) { return quantity.is_of_whole() || quantity.kind == Kind::Reaction; });
  all.push_back({"displacement", Kind::Displacement, DrawnField::magnitude});
  if (is_alone) all.push_back({"speed", Kind::Velocity, DrawnField::magnitude});
  return all;
}

std::vector<Vec3d> copy_of(const Vectors& vectors) {
  std::vector<Vec3d> copy(vectors.size());
  vectors.copy_to_host(vectors.indices(), copy.data());
  return copy;
}

std::vector<double> values_at_nodes(const Quantity& quantity, Readings& readings) {
  const Structure& structure = readings.solver.structure();
  std::vector<double> values;
  if (quantity.kind == Kind::OfElements) {
    const double* results = readings.element_results().at_nodes.read();
    for (long node = 0; node < structure.partition.count(); ++node)
      values.push_back(results[node * result_count + quantity.component]);
    return values;
  }
  for (const Vec3d& vector : copy_of(structure.now.*Motion::members()[static_cast<int>(quantity.kind)]))
    values.push_back(quantity.component == DrawnField::magnitude ? norm(vector) : vector[quantity.component]);
  return values;
}

}  // namespace

std::optional<DrawnField> DrawnField::named(const input::Value& word, bool is_alone) {
  for (const Quantity& quantity : drawable_quantities(is_alone)) {
    if (word.is(quantity.name)) return DrawnField{quantity};
  }
  return std::nullopt;
}

std::vector<std::string> DrawnField::names(bool is_alone) {
  std::vector<std::string> all;
  for (const Quantity& quantity : drawable_quantities(is_alone)) all.push_back(quantity.name);
  return all;
}

Skin::Skin(Structure& structure) : structure_(structure) {
  const Mesh& mesh = structure.model.mesh;
  for (std::vector<int>& nodes : outer_faces(mesh.listed)) {
    if (!mesh.owns(mesh.node_with(nodes.front()))) continue;
    for (int& node : nodes) node = structure.partition.local(mesh.node_with(node));
    for (const auto& [a, b, c, d] : flat_pieces(nodes.size())) {
      triangles_.push_back({nodes[a], nodes[b], nodes[c]});
      if (d >= 0) triangles_.push_back({nodes[a], nodes[c], nodes[d]});
    }
  }
}

std::vector<Vec3d> Skin::positions(double magnification) const {
  std::vector<Vec3d> moved = copy_of(structure_.now.displacement);
  for (int node = 0; node < std::ssize(moved); ++node)
    moved[node] = structure_.model.mesh.positions[structure_.partition.in_mesh(node)] + magnification * moved[node];
  return moved;
}

Box Skin::bounds(double magnification) const {
  Box own;
  for (const Vec3d& position : positions(magnification)) own.include(position);
  Box all;
  for (const Box& box : mpi::gather(std::vector{own})) all.include(box);
  return all;
}

void Skin::draw(const std::optional<DrawnField>& field, Readings& readings, Canvas& canvas) const {
  const PictureSettings& picture = canvas.picture;
  const Box& contents = canvas.scenery.contents;
  const bool is_casing = !contents.is_empty() && canvas.camera.sees_depth && bounds(0).axes_spanning(contents) == 3;
  const bool is_behind = picture.walls == WallStyle::Behind || (picture.walls != WallStyle::Solid && is_casing);
  SurfaceStyle style{.region = picture.region, .is_backdrop = is_behind, .is_stress = !field};
  SurfaceMesh mesh{positions(picture.magnification), {}, triangles_};
  if (picture.is_overview) {
    constexpr int past_phases = 15;
    canvas.legend.key[past_phases] = {"solid", {0.62, 0.45, 0.70}};
    style.plain_bits = Fragment::bits_of(past_phases);
    mesh.values.resize(mesh.vertices.size());
  } else {
    mesh.values = values_at_nodes(field ? field->quantity : Quantity{"", Kind::OfElements, mises_result}, readings);
    if (field) canvas.legend.quantity = field->quantity.name;
    canvas.legend.has_stress = !field;
  }
  draw_surface(mesh, style, canvas);
}

}  // namespace sluice::solid
