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
  if (!is_alone) std::erase_if(all, [](const Quantity& quantity) { return quantity.kind == Kind::Temperature; });
  if (is_alone) all.push_back({"speed", Kind::Velocity, DrawnField::magnitude});
  return all;
}

}  // namespace

std::vector<double> values_at_nodes(const Quantity& quantity, Readings& readings) {
  const DualBuffer& array = values_of(readings, quantity);
  const std::size_t width = array.item_bytes() / sizeof(double);
  std::vector<double> all(array.size() * width), values;
  array.copy_to_host(array.indices(), all.data());
  for (std::size_t first = 0; first < all.size(); first += width)
    values.push_back(quantity.component == DrawnField::magnitude ? norm(load(&all[first], 0))
                                                                 : all[first + quantity.component]);
  return values;
}

void add_mesh(const Box& at_rest, Scenery& scenery) {
  scenery.frame.include(at_rest.widened(0.04 * norm(at_rest.size())));
  scenery.with_walls.include(at_rest);
  if (scenery.occupied.is_empty()) scenery.occupied = at_rest;  // beside a flat flow, the picture stays flat
}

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

Skin::Skin(const ListedMesh& mesh, const Partition& partition) : mesh_(mesh), partition_(partition) {
  for (std::vector<int>& nodes : outer_faces(mesh)) {
    if (!mesh.owns(mesh.nodes.find(nodes.front()))) continue;
    for (int& node : nodes) node = partition.local(mesh.nodes.find(node));
    for (const auto& [a, b, c, d] : flat_pieces(nodes.size())) {
      triangles_.push_back({nodes[a], nodes[b], nodes[c]});
      if (d >= 0) triangles_.push_back({nodes[a], nodes[c], nodes[d]});
    }
  }
}

std::vector<Vec3d> Skin::positions(const Vectors* displacements, double magnification) const {
  std::vector<Vec3d> moved(partition_.count());
  if (displacements != nullptr) displacements->copy_to_host(displacements->indices(), moved.data());
  for (int node = 0; node < std::ssize(moved); ++node)
    moved[node] = mesh_.nodes.positions[partition_.in_mesh(node)] + magnification * moved[node];
  return moved;
}

Box Skin::bounds(const Vectors* displacements, double magnification) const {
  Box own;
  for (const Vec3d& position : positions(displacements, magnification)) own.include(position);
  Box all;
  for (const Box& box : mpi::gather(std::vector{own})) all.include(box);
  return all;
}

void Skin::draw(const Vectors* displacements, const std::string& name,
                const std::function<std::vector<double>()>& values, Canvas& canvas) const {
  const PictureSettings& picture = canvas.picture;
  const Box& contents = canvas.scenery.contents;
  const bool is_casing =
      !contents.is_empty() && canvas.camera.sees_depth && bounds(nullptr, 0).axes_spanning(contents) == 3;
  const bool is_behind = picture.walls == WallStyle::Behind || (picture.walls != WallStyle::Solid && is_casing);
  SurfaceStyle style{.region = picture.region, .is_backdrop = is_behind, .is_stress = name.empty()};
  SurfaceMesh mesh{positions(displacements, picture.magnification), {}, triangles_};
  if (picture.is_overview) {
    constexpr int past_phases = 15;
    canvas.legend.key[past_phases] = {"solid", {0.62, 0.45, 0.70}};
    style.plain_bits = Fragment::bits_of(past_phases);
    mesh.values.resize(mesh.vertices.size());
  } else {
    mesh.values = values();
    if (!name.empty()) canvas.legend.quantity = name;
    canvas.legend.has_stress = name.empty();
  }
  draw_surface(mesh, style, canvas);
}

}  // namespace sluice::solid
