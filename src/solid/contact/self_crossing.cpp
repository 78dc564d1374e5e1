#include "solid/contact/self_crossing.hpp"

#include <numeric>

#include "core/mesh/outer_faces.hpp"
#include "core/text.hpp"
#include "solid/contact/surface.hpp"

namespace sluice::solid {
namespace {

struct Face {
  int element, width;
  double thickness, offset;
  std::array<int, 9> numbers;
};

struct MovedNode {
  int number;
  Vec3d position, displacement;
};

bool has_deformed_far(const Model& model, const Partition& partition, const Vectors& displacements) {
  constexpr double share_of_size = 0.002;
  std::vector<int> own(partition.own_count());
  std::iota(own.begin(), own.end(), 0);
  DualArray<int> nodes("solid::contact::nodes");
  nodes.assign(own);
  Vec3d range;
  for (int axis = 0; axis < 3; ++axis) {
    const Summary all = summarise(displacements, axis, nodes);
    range[axis] = all.most - all.least;
  }
  return norm(range) > share_of_size * norm(model.mesh.bounds.size());
}

}  // namespace

std::optional<std::string> find_self_crossing(const Model& model, const Partition& partition,
                                              const Vectors& displacements) {
  const Mesh& mesh = model.mesh;
  const auto is_linear = [](const Block& block) { return block.formulation.is_linear; };
  if (std::ranges::all_of(mesh.blocks, is_linear) || !has_deformed_far(model, partition, displacements))
    return std::nullopt;

  std::vector<Vec3d> moves(displacements.size());
  displacements.copy_to_host(displacements.indices(), moves.data());
  std::vector<Face> faces;
  std::map<int, MovedNode> own_nodes;
  for_each_outer_face(mesh.listed, [&](const ListedElement& element, const Numbers& numbers) {
    if (!mesh.owns(mesh.node_with(numbers[0]))) return;
    const double of_membrane = mesh.blocks[&element.block - mesh.listed.blocks.data()].formulation.thickness;
    Face& face =
        faces.emplace_back(Face{element.number(),
                                static_cast<int>(numbers.size()),
                                of_membrane > 0 ? of_membrane : thickness_behind(mesh.listed, element, numbers),
                                of_membrane / 2,
                                {}});
    std::ranges::copy(numbers, face.numbers.begin());
    for (const int number : numbers)
      own_nodes[number] = {number, mesh.listed.nodes.at(number), moves[partition.local(mesh.node_with(number))]};
  });
  std::vector<MovedNode> nodes;
  for (const auto& entry : own_nodes) nodes.push_back(entry.second);

  ContactSurface outline;
  std::map<int, int> places;
  moves.clear();
  for (const MovedNode& node : mpi::gather(nodes)) {
    if (!places.try_emplace(node.number, moves.size()).second) continue;
    outline.positions.push_back(node.position);
    moves.push_back(node.displacement);
  }
  for (Face& face : mpi::gather(faces)) {
    const std::span own(face.numbers.data(), face.width);
    for (int& number : own) number = places[number];
    ContactFacet like{};
    like.element = face.element;
    like.thickness = face.thickness;
    like.offset = face.offset;
    outline.add_face(own, like);
  }
  Surface surface(outline, {});
  surface.displacements.assign(moves);
  surface.place(nullptr);
  const auto pair = surface.find_crossing();
  if (!pair) return std::nullopt;
  return text(describe(outline, pair->first), " meets ", describe(outline, pair->second));
}

}  // namespace sluice::solid
