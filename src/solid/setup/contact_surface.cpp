#include "solid/setup/contact_surface.hpp"

#include "core/mesh/bodies.hpp"
#include "core/mesh/outer_faces.hpp"
#include "core/mesh/set_cells.hpp"
#include "core/text.hpp"
#include "solid/setup/contact_walls.hpp"

namespace sluice::solid {
namespace {

using Side = InterfaceCondition::Side;
using Sides = std::vector<const InterfaceCondition*>;

/// Facets that have the same rules.
struct Group {
  const Block* block = nullptr;
  Sides interfaces{}, ties{};
  const ContactWall* wall = nullptr;
  std::vector<double> thicknesses{};

  /// A bound from below on the mass that its nodes have for their area.
  double mass_per_area() const {
    const double share = block->cell->dimension == 2   ? 1
                         : block->cell->is_quadratic() ? 0.13
                         : block->width() == 8         ? 0.5
                                                       : 0.25;
    return share * block->material.density * thicknesses.front();
  }
  /// Of a layer of its elements. That of rubber depends on whether it can give way sideways.
  double stiffness(double times) const {
    const Elasticity own = stiffness_of(*block->material.law);
    const double thickness =
        block->cell->dimension == 2 ? 10 * thicknesses.front() : thicknesses[thicknesses.size() / 10];
    return std::max(times * own.young, own.bulk() / 2) / thickness;
  }
};

/// Which of some conditions name a face.
class NamedFaces {
 public:
  NamedFaces(const ListedMesh& mesh, const std::vector<InterfaceCondition>& conditions) : conditions_(conditions) {
    for (const InterfaceCondition& own : conditions)
      cells_.emplace_back(mesh, find_set(mesh, own.node_set, 2, own.origin), 2, false);
  }

  Sides of(const Numbers& face) {
    Sides sides;
    for (std::size_t k = 0; k < cells_.size(); ++k) {
      if (cells_[k].contains(face)) sides.push_back(&conditions_[k]);
    }
    used_.insert(sides.begin(), sides.end());
    return sides;
  }

  void check_all_are_used() const {
    for (const InterfaceCondition& own : conditions_) {
      if (!used_.contains(&own)) throw InputError(own.origin.section, "no outer face has all its nodes in the set");
    }
  }

 private:
  const std::vector<InterfaceCondition>& conditions_;
  std::vector<SetCells> cells_;
  std::set<const InterfaceCondition*> used_;
};

std::vector<Group> add_outer_faces(const Mesh& mesh, const ContactSettings& settings, ContactSurface& surface) {
  const ListedMesh& listed = mesh.listed;
  NamedFaces interfaces(listed, settings.interfaces), ties(listed, settings.ties);
  const std::vector<int> bodies = find_bodies(listed);
  std::vector<int> places(listed.nodes.size(), -1);
  std::vector<Group> groups;
  for_each_outer_face(listed, [&](const ListedElement& element, const Numbers& face) {
    const Group own{&mesh.blocks[&element.block - listed.blocks.data()], interfaces.of(face), ties.of(face)};
    if (!settings.is_everywhere && settings.walls.empty() && own.interfaces.empty() && own.ties.empty()) return;
    auto group = std::ranges::find_if(groups, [&](const Group& known) {
      return std::tie(known.block, known.interfaces, known.ties) == std::tie(own.block, own.interfaces, own.ties);
    });
    if (group == groups.end()) group = groups.insert(group, own);
    std::vector<int> nodes;
    for (const int number : face) {
      int& place = places[listed.nodes.find(number)];
      if (place < 0) {
        place = static_cast<int>(surface.positions.size());
        surface.node_numbers.push_back(number);
        surface.positions.push_back(listed.nodes.at(number));
      }
      nodes.push_back(place);
    }
    const double of_membrane = own.block->formulation.thickness;
    ContactFacet like{};
    like.group = static_cast<int>(group - groups.begin());
    like.body = bodies[listed.nodes.find(face[0])];
    like.element = element.number();
    like.thickness = of_membrane > 0 ? of_membrane : thickness_behind(listed, element, face);
    like.offset = of_membrane / 2;
    group->thicknesses.push_back(like.thickness);
    surface.add_face(nodes, like);
    std::ranges::reverse(nodes);
    if (of_membrane > 0) surface.add_face(nodes, like);
  });
  interfaces.check_all_are_used();
  ties.check_all_are_used();
  for (Group& group : groups) std::ranges::sort(group.thicknesses);
  return groups;
}

void find_sharpness(ContactSurface& surface) {
  std::vector<Vec3d> sums(surface.positions.size());
  std::vector<int> counts(sums.size());
  for (const ContactFacet& facet : surface.facets) {
    for (int k = 0; k < facet.corner_count; ++k) {
      sums[facet.corner(k)] += facet.normal;
      ++counts[facet.corner(k)];
    }
  }
  for (ContactFacet& facet : surface.facets) {
    for (int k = 0; k < facet.corner_count && facet.offset == 0; ++k)
      facet.sharpness = std::max(facet.sharpness, 1 - norm(sums[facet.corner(k)]) / counts[facet.corner(k)]);
  }
}

/// The two sides of an interface that two groups are on, or nulls.
std::pair<const InterfaceCondition*, const InterfaceCondition*> interface_of(const Sides& first, const Sides& second) {
  for (const InterfaceCondition* a : first) {
    for (const InterfaceCondition* b : second) {
      if (a->number == b->number &&
          (a->side == Side::Itself ? b->side == a->side : b->side != Side::Itself && b->side != a->side))
        return {a, b};
    }
  }
  return {};
}

class Rules {
 public:
  Rules(const Input& input, double frequency) : input_(input), settings_(input.contact), frequency_(frequency) {}

  ContactRule touching(const Group& slave, const Group& master) const {
    if (slave.wall != nullptr || interface_of(slave.ties, master.ties).first != nullptr) return {};
    const auto [own, other] = interface_of(slave.interfaces, master.interfaces);
    double share = settings_.is_everywhere ? 0.5 : 0, friction = settings_.friction;
    if (master.wall != nullptr) {
      share = 1;
      friction = master.wall->friction.value_or(friction);
    } else if (own != nullptr) {
      share = own->side == Side::Slave ? 1 : own->side == Side::Master ? 0 : 0.5;
      if (own->origin.has("FrCoeffOrBound") || other->origin.has("FrCoeffOrBound"))
        friction = std::max(own->friction, other->friction);
    }
    using Friction = ContactSettings::Friction;
    constexpr double times_stiffer = 50, unbounded = 1e100;
    return {share, stiffness(slave, master, times_stiffer, ContactSettings::of_contact),
            settings_.law == Friction::Coulomb ? friction : 0,
            settings_.law == Friction::Tresca  ? friction
            : settings_.law == Friction::Stick ? unbounded
                                               : 0};
  }

  ContactRule tied(const Group& slave, const Group& master) const {
    constexpr double times_stiffer = 100;
    const InterfaceCondition* own = interface_of(slave.ties, master.ties).first;
    if (own == nullptr || own->side != Side::Slave) return {};
    return {1, stiffness(slave, master, times_stiffer, ContactSettings::of_tie)};
  }

 private:
  double stiffness(const Group& slave, const Group& master, double if_implicit, double if_explicit) const {
    if (settings_.penalty > 0) return settings_.penalty;
    const auto of = [&](const Group& own) {
      return input_.dynamic.is_explicit() ? if_explicit * frequency_ * frequency_ * own.mass_per_area()
                                          : own.stiffness(if_implicit);
    };
    return master.wall != nullptr ? of(slave) : std::min(of(slave), of(master));
  }

  const Input& input_;
  const ContactSettings& settings_;
  double frequency_;
};

}  // namespace

int ContactSurface::solid_facet_count() const {
  return static_cast<int>(std::ranges::find_if(facets, &ContactFacet::is_wall) - facets.begin());
}

double ContactSurface::usual(double ContactFacet::* length) const {
  std::vector<double> all;
  for (const ContactFacet& facet : std::span(facets).first(solid_facet_count())) all.push_back(facet.*length);
  const auto tenth = all.begin() + std::ssize(all) / 10;
  std::ranges::nth_element(all, tenth);
  return *tenth;
}

bool ContactSurface::has_friction() const {
  return std::ranges::any_of(
      touching, [](const ContactRule& rule) { return rule.share * (rule.friction + rule.most_shear) > 0; });
}

void ContactSurface::add_face(std::span<const int> nodes, ContactFacet like) {
  std::ranges::copy(nodes, like.nodes);
  like.width = static_cast<int>(nodes.size());
  for (const std::array<int, 4>& piece : flat_pieces(nodes.size())) {
    std::ranges::copy(piece, like.corners);
    like.corner_count = piece[3] < 0 ? 3 : 4;
    const Vec3d area = like.area_at(positions.data());
    double longest = 0;
    for (int k = 0; k < like.corner_count; ++k)
      longest =
          std::max(longest, norm(positions[like.corner(k)] - positions[like.corner((k + 1) % like.corner_count)]));
    like.centre = like.centre_at(positions.data());
    like.normal = unit_vector(area);
    like.size = norm(area) / longest / (like.corner_count == 3 ? 1 : 2);
    facets.push_back(like);
  }
}

double thickness_behind(const ListedMesh& mesh, const ListedElement& element, const Numbers& face) {
  const std::span<const int> corners = corners_of(2, face);
  const auto at = [&](int number) { return mesh.nodes.at(number); };
  const Vec3d normal = unit_vector(cross(at(corners[2]) - at(corners[0]), at(corners.back()) - at(corners[1])));
  const auto mean_height = [&](bool is_of_face) {
    double sum = 0, count = 0;
    for (const int number : corners_of(3, element.nodes)) {
      if ((std::ranges::count(corners, number) > 0) != is_of_face) continue;
      sum += dot(at(number), normal);
      ++count;
    }
    return sum / count;
  };
  return std::abs(mean_height(true) - mean_height(false));
}

ContactSurface find_contact_surface(ListedMesh& listed, const Input& input, const Functions& functions) {
  const ContactSettings& settings = input.contact;
  listed.fill_box();
  listed.note_missing_nodes();
  const Mesh mesh(listed, input);
  ContactSurface surface;
  std::vector<Group> groups = add_outer_faces(mesh, settings, surface);
  find_sharpness(surface);
  listed.nodes_of_all_ranks = {surface.node_numbers};
  for (const ContactWall& wall : settings.walls) {
    if (add_wall(wall, static_cast<int>(groups.size()), input, functions, surface)) groups.push_back({.wall = &wall});
  }

  const bool is_explicit = input.dynamic.is_explicit();
  const Rules rules(input, mesh.frequencies.highest);
  surface.group_count = static_cast<int>(groups.size());
  for (const Group& slave : groups) {
    for (const Group& master : groups) {
      surface.touching.push_back(rules.touching(slave, master));
      surface.tied.push_back(rules.tied(slave, master));
    }
    if (is_explicit && slave.wall == nullptr)
      surface.squared_frequency =
          std::max(surface.squared_frequency,
                   2 * std::max(settings.penalty, settings.tangential_penalty) / slave.mass_per_area());
  }
  for (const InterfaceCondition& side : settings.ties) {
    if (side.side != Side::Slave) continue;
    std::set<int>& own = surface.slaves_of_ties.emplace_back(&side, std::set<int>()).second;
    for (int k = 0; k < surface.group_count; ++k) {
      if (std::ranges::count(groups[k].ties, &side) > 0) own.insert(k);
    }
  }
  // Newton's method finds the edge of a slipping zone sooner if sticking is not as stiff.
  surface.tangential_share = settings.tangential_penalty > 0 ? settings.tangential_penalty / settings.penalty
                             : is_explicit                   ? 1
                                                             : 0.1;
  if (is_explicit && settings.penalty == 0) surface.damping_time = ContactSettings::damping / mesh.frequencies.highest;
  return surface;
}

}  // namespace sluice::solid
