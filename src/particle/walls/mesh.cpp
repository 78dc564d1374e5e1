#include "particle/walls/mesh.hpp"

#include <algorithm>

#include "core/mesh/outer_faces.hpp"
#include "core/mesh/set_cells.hpp"
#include "core/shapes/placement_keys.hpp"
#include "core/text.hpp"
#include "particle/input/input.hpp"

namespace sluice::wall {
namespace {

Material find_material(const ParticleInput& input, int number, const Place& place) {
  if (number < 0) return {};
  const MaterialEntry& entry = input.material(number, place);
  if (entry.as<MaterialSettings>() == nullptr)
    throw InputError(place, text("a wall needs a MAT_ParticleWallDEM, which material ", number, " is not"));
  Material material = *entry.as<MaterialSettings>();
  material.place = static_cast<int>(&entry - input.materials.data());
  return material;
}

/// Its facets follow those of the last part.
Part& add_part(Mesh& mesh, const ParticleInput& input, const std::string& name, int material, const Place& place) {
  const IndexRange facets{mesh.parts.empty() ? 0 : mesh.parts.back().facets.end, static_cast<int>(mesh.facets.size())};
  for (int k = facets.begin; k < facets.end; ++k) mesh.facets[k].part = static_cast<int>(mesh.parts.size());
  Part& part = mesh.parts.emplace_back(Part{name, place, {}, facets, {0, static_cast<int>(mesh.nodes.size())}});
  part.material = find_material(input, material, place);
  return part;
}

void append(Mesh& mesh, const Surface& surface) {
  const auto first = static_cast<int>(mesh.nodes.size());
  mesh.nodes.insert(mesh.nodes.end(), surface.nodes.begin(), surface.nodes.end());
  for (const auto [a, b, c, d] : surface.facets)
    mesh.facets.push_back({{first + a, first + b, first + c, d < 0 ? d : first + d}, 0});
}

void add_bounding_box(Mesh& mesh, const ParticleInput& input) {
  Box box{input.domain.lower, input.domain.upper};
  std::array<bool, 6> is_open{};
  for (int axis = 0; axis < 3; ++axis) {
    is_open[2L * axis] = is_open[2L * axis + 1] = input.domain.periodic[axis] != 0;
    if (input.domain.periodic[axis] != 0) continue;
    const double inset = std::min(1e-12, 1e-9 * box.size()[axis]);  // 4C's, unless the units make that long
    box.lower[axis] += inset;
    box.upper[axis] -= inset;
  }
  append(mesh, sides_of(box, is_open));
  if (mesh.facets.empty())
    input.dynamic.origin.fail("PARTICLE_WALL_SOURCE", "all sides of the box are periodic, so none is a wall");
  for (int k = 0; k < std::ssize(mesh.nodes); ++k) mesh.numbered_nodes[k + 1] = k;
  add_part(mesh, input, "BoundingBox", input.dynamic.wall_material, input.dynamic.origin.of("PARTICLE_WALL_MAT"));
}

const MeshSet& set_of(const SurfaceCondition& condition, const ListedMesh& listed) {
  return listed.find_set(condition.node_set, 2, condition.origin);
}

void add_listed_nodes(Mesh& mesh, const ParticleInput& input) {
  const ListedMesh& listed = *input.mesh;
  for (const SurfaceCondition& condition : input.walls.conditions) {
    for (const int number : set_of(condition, listed).nodes) {
      if (!listed.nodes.contains(number)) continue;
      const Vec3d position = listed.nodes.at(number);
      if (!Box{input.domain.lower, input.domain.upper}.contains(position))
        condition.origin.fail("E", text("wall node ", number, " at ", position, " lies outside DOMAINBOUNDINGBOX"));
      if (mesh.numbered_nodes.try_emplace(number, mesh.nodes.size()).second) mesh.nodes.push_back(position);
    }
  }
}

/// A quadratic face becomes several.
std::vector<FacetNodes> facets_of(const Numbers& face, const ListedElement& element, const ListedMesh& listed,
                                  const Mesh& mesh) {
  const auto fail = [&](const std::string& what) {
    throw InputError(listed.place_of(element), text("a wall facet of element ", element.number(), ' ', what));
  };
  std::vector<FacetNodes> facets;
  for (const std::array<int, 4>& piece : flat_pieces(face.size())) {
    FacetNodes& facet = facets.emplace_back(FacetNodes{{-1, -1, -1, -1}, 0});
    std::vector<std::string> names;
    for (std::size_t k = 0; k < piece.size() && piece[k] >= 0; ++k) {
      const int number = face[piece[k]];
      if (!listed.nodes.contains(number)) fail(text("has the node ", number, ", which NODE COORDS lacks"));
      if (!mesh.numbered_nodes.contains(number)) fail(text("has its corners in the set, but not its node ", number));
      facet.nodes[k] = mesh.numbered_nodes.at(number);
      names.push_back(text(number));
    }
    if (WallView{.nodes = mesh.nodes.data(), .facets = &facet}.facet(0).is_degenerate())
      fail(text("is degenerate: the nodes ", joined(names), " span no area, or do not run around a convex one"));
  }
  return facets;
}

/// Adds the faces that the set stands for, in the order of their sorted node numbers.
void add_faces(Mesh& mesh, const ParticleInput& input, const MeshSet& set) {
  const ListedMesh& listed = *input.mesh;
  const SetCells wanted(listed, set, 2, input.numerics.follows_4c(Switch::faces_from_nodes));
  std::map<CellKey, std::vector<FacetNodes>> faces;
  for (const ListedBlock& block : listed.blocks) {
    const std::vector<std::vector<int>> sides = parts_of(*block.kind.cell, 2);
    for (int k = 0; k < block.size(); ++k) {
      for (const std::vector<int>& side : sides) {
        const Numbers face = block[k].pick(side);
        if (!wanted.contains(face)) continue;
        const bool is_new =
            faces.try_emplace(key_of(corners_of(2, face)), facets_of(face, block[k], listed, mesh)).second;
        if (!is_new || !block.kind.cell->is_quadratic()) continue;
        std::vector<int>& nodes = mesh.quadratic_faces.emplace_back();
        for (const int number : face) nodes.push_back(mesh.numbered_nodes.at(number));
      }
    }
  }
  for (const auto& face : faces) mesh.facets.insert(mesh.facets.end(), face.second.begin(), face.second.end());
}

void add_conditions(Mesh& mesh, const ParticleInput& input) {
  std::multimap<int, SurfaceCondition> conditions;
  for (const SurfaceCondition& condition : input.walls.conditions)
    conditions.emplace(condition.node_set.number, condition);
  if (conditions.empty())
    input.dynamic.origin.fail("PARTICLE_WALL_SOURCE",
                              "DiscretCondition needs the section DESIGN SURFACE PARTICLE WALL");
  add_listed_nodes(mesh, input);
  for (const auto& [node_set, condition] : conditions) {
    const std::size_t before = mesh.facets.size();
    add_faces(mesh, input, set_of(condition, *input.mesh));
    const std::string& name = condition.name.empty() ? condition.node_set.name : condition.name;
    if (mesh.facets.size() == before)
      condition.origin.fail("E", text("no face of the mesh has all its nodes in ",
                                      name.empty() ? text("DSURFACE ", node_set) : quote(name),
                                      "; faces inside a body count only if the mesh names them"));
    add_part(mesh, input, name.empty() ? text("DSURFACE", node_set) : name, condition.material,
             condition.origin.of("MAT"))
        .is_coupled = input.is_coupled;
  }
}

void add_shape(Mesh& mesh, const ParticleInput& input, const ShapeSettings& shape) {
  const Box domain{input.domain.lower, input.domain.upper};
  const Box bounds = shape.surface.bounds();
  check_units(shape.origin, shape.file, bounds.size(), domain.size());
  if (!shape.motion && !bounds.overlaps(domain))
    throw InputError(shape.origin.section,
                     text("the wall spans ", bounds.lower, " to ", bounds.upper, ", outside DOMAINBOUNDINGBOX"));
  const bool is_taken = mesh.find_part(shape.name) || std::ranges::any_of(input.shapes, [&](const auto& other) {
                          return same_word(other.name, shape.name);
                        });
  if (!shape.name.empty() && is_taken)
    shape.origin.fail("NAME", "another wall or shape is already named " + quote(shape.name));
  const auto first_node = static_cast<int>(mesh.nodes.size());
  append(mesh, shape.surface);
  mesh.is_rounded = mesh.is_rounded || !shape.file.empty();
  Part& part = add_part(mesh, input, shape.name, shape.material, shape.origin.of("MAT"));
  part.nodes.begin = first_node;
  part.motion = shape.motion ? &*shape.motion : nullptr;
}

}  // namespace

Mesh::Mesh(const ParticleInput& input) {
  Mistakes mistakes;
  if (input.dynamic.wall_source == WallSource::BoundingBox) mistakes.attempt([&] { add_bounding_box(*this, input); });
  if (input.dynamic.wall_source == WallSource::Conditions) mistakes.attempt([&] { add_conditions(*this, input); });
  for (const ShapeSettings& shape : input.walls.shapes) mistakes.attempt([&] { add_shape(*this, input, shape); });
  mistakes.throw_if_any();
}

std::optional<int> Mesh::find_part(const std::string& name) const {
  const auto part = std::ranges::find_if(parts, [&](const Part& candidate) { return same_word(candidate.name, name); });
  return part == parts.end() || name.empty() ? std::nullopt : std::optional<int>(part - parts.begin());
}

}  // namespace sluice::wall
