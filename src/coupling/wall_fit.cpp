#include "coupling/wall_fit.hpp"

namespace sluice::coupling {
namespace {

/// By place along a line of three nodes.
using LineFit = std::array<std::array<double, 3>, 3>;

constexpr LineFit with_bulge(double more) { return {{{1, 0, 0}, {-more / 2, 1 + more, -more / 2}, {0, 0, 1}}}; }

/// The facets of a face of eight nodes give its middle nodes 5/24 of a uniform pressure, and those of others three
/// quarters of their due.
constexpr LineFit of_eight_nodes = with_bulge(3.0 / 5), of_others = with_bulge(1.0 / 3);
constexpr std::array simpson{1.0 / 6, 2.0 / 3, 1.0 / 6};

void fit_edges(const std::vector<int>& face, std::map<int, Weights>& all) {
  const std::size_t corners = face.size() / 2;
  const std::array<double, 3>& middle = (corners == 4 ? of_eight_nodes : of_others)[1];
  for (std::size_t k = 0; k < corners; ++k)
    all.try_emplace(
        face[corners + k],
        Weights{{face[k], middle[0]}, {face[corners + k], middle[1]}, {face[(k + 1) % corners], middle[2]}});
}

void fit_nine_nodes(const std::vector<int>& face, const wall::Mesh& wall, bool is_plane, std::map<int, Weights>& all) {
  constexpr int places[9]{0, 4, 1, 7, 8, 5, 3, 6, 2};  // row by row
  const auto runs_in_depth = [&](int corner) {
    const Vec3d edge = wall.nodes[face[corner]] - wall.nodes[face[0]];
    return is_plane && std::abs(edge.z) > norm(edge) / 2;
  };
  if (is_plane && !runs_in_depth(1) && !runs_in_depth(3)) return;  // it lies beside the flow
  const LineFit mean{simpson, simpson, simpson}, along = runs_in_depth(1) ? mean : of_others,
                                                 across = runs_in_depth(3) ? mean : of_others;
  for (int k = 0; k < 9; ++k) {
    Weights weights;
    for (int other = 0; other < 9; ++other) {
      const double weight = along[k % 3][other % 3] * across[k / 3][other / 3];
      if (weight != 0) weights[face[places[other]]] = weight;
    }
    all.try_emplace(face[places[k]], weights);
  }
}

}  // namespace

std::map<int, Weights> fit_quadratic_faces(const wall::Mesh& wall, bool is_plane) {
  std::map<int, Weights> all;
  for (const std::vector<int>& face : wall.quadratic_faces)
    face.size() == 9 ? fit_nine_nodes(face, wall, is_plane, all) : fit_edges(face, all);
  return all;
}

}  // namespace sluice::coupling
