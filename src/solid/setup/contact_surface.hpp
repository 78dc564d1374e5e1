#pragma once

#include <set>

#include "solid/math/contact_facet.hpp"
#include "solid/setup/mesh.hpp"

namespace sluice::solid {

/// All faces that may touch or are tied. Every rank has the whole of it.
struct ContactSurface {
  /// The nodes of a wall, which follow those of the solid.
  struct Wall {
    const ContactWall* settings;
    IndexRange nodes;
  };

  std::vector<int> node_numbers;  ///< of the solid's
  std::vector<Vec3d> positions;
  std::vector<ContactFacet> facets;
  std::vector<Wall> walls;

  /// By the group of the slave, and then by that of the master.
  int group_count = 0;
  std::vector<ContactRule> touching, tied;
  std::vector<std::pair<const InterfaceCondition*, std::set<int>>> slaves_of_ties;  ///< with their groups
  double tangential_share = 1;                                                      ///< of the stiffness
  double damping_time = 0;
  double squared_frequency = 0;  ///< that a stiffness of the input adds in an explicit scheme

  int solid_facet_count() const;
  /// A length that nine in ten facets exceed.
  double usual(double ContactFacet::* length) const;
  bool has_friction() const;
  /// Adds the flat pieces of an outer face, whose nodes are given by their places in `positions`.
  void add_face(std::span<const int> nodes, ContactFacet like);
};

/// Of a mesh that is not yet divided. It leaves the nodes of the surface to all ranks.
ContactSurface find_contact_surface(ListedMesh& listed, const Input& input, const Functions& functions);
/// How far an element reaches behind one of its faces.
double thickness_behind(const ListedMesh& mesh, const ListedElement& element, const Numbers& face);

}  // namespace sluice::solid
