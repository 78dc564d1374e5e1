#include "particle/walls/mesh.hpp"

#include <algorithm>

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
  return *entry.as<MaterialSettings>();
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
      const auto node = listed.nodes.find(number);
      if (node == listed.nodes.end()) continue;
      if (!Box{input.domain.lower, input.domain.upper}.contains(node->second))
        condition.origin.fail("E", text("wall node ", number, " at ", node->second, " lies outside DOMAINBOUNDINGBOX"));
      if (mesh.numbered_nodes.try_emplace(number, mesh.nodes.size()).second) mesh.nodes.push_back(node->second);
    }
  }
}

/// Adds the faces that the set stands for, in the order of their sorted node numbers.
void add_faces(Mesh& mesh, const ParticleInput& input, const MeshSet& set) {
  const ListedMesh& listed = *input.mesh;
  const SetCells wanted(listed, set, 2, input.numerics.follows_4c(Switch::faces_from_nodes));
  std::map<std::vector<int>, FacetNodes> faces;
  for (const ListedElement& element : listed.elements) {
    for (const std::vector<int>& corners : element.cell->faces) {
      std::vector<int> numbers;
      for (const int corner : corners) numbers.push_back(element.nodes[corner]);
      if (!std::ranges::all_of(numbers, [&](int number) { return set.nodes.contains(number); })) continue;
      if (!wanted.contains(corners_of(2, numbers))) continue;
      const auto fail = [&](const std::string& what) {
        throw InputError(listed.place_of(element), text("a wall facet of element ", element.number, ' ', what));
      };
      if (element.cell->is_quadratic()) fail("is quadratic; walls take TRI3, QUAD4, TET4 and HEX8");
      FacetNodes facet{{-1, -1, -1, -1}, 0};

      for (std::size_t k = 0; k < numbers.size(); ++k) {
        if (!listed.nodes.contains(numbers[k])) fail(text("has the node ", numbers[k], ", which NODE COORDS lacks"));
        facet.nodes[k] = mesh.numbered_nodes.at(numbers[k]);
      }
      if (WallView{.nodes = mesh.nodes.data(), .facets = &facet}.facet(0).is_degenerate()) {
        std::vector<std::string> names;
        for (const int number : numbers) names.push_back(text(number));
        fail(text("is degenerate: the nodes ", joined(names), " span no area, or do not run around a convex one"));
      }
      std::ranges::sort(numbers);
      faces.try_emplace(numbers, facet);
    }
  }
  for (const auto& face : faces) mesh.facets.push_back(face.second);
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
