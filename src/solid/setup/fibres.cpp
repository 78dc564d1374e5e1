#include "solid/setup/fibres.hpp"

#include "core/geometry/placement.hpp"
#include "core/text.hpp"
#include "solid/math/shapes.hpp"

namespace sluice::solid {
namespace {

class FibresOfElement {
 public:
  FibresOfElement(const Mesh& mesh, const Block& block, int element)
      : mesh_(mesh),
        listed_(mesh.listed.blocks[&block - mesh.blocks.data()][element]),
        nodes_(block.nodes_of(element)) {
    const auto own = mesh.listed.fibres_of_elements.find(listed_.number());
    given_ = own != mesh.listed.fibres_of_elements.end() ? &own->second : &listed_.block.kind.fibres;
    const std::size_t of_frame = given_->count("RAD") + given_->count("AXI") + given_->count("CIR");
    if (of_frame % 3 != 0) fail("has only a part of the frame RAD, AXI and CIR");
    for (const auto& entry : *given_) unit(entry.second, entry.first);
  }

  Vec3d at(const FibreSource& source, const Functions& functions, const Shapes& shapes, int point) const {
    const double sine = std::sin(source.degrees * radians_per_degree),
                 cosine = std::cos(source.degrees * radians_per_degree);
    const std::string name = text("FIBER", source.number);
    if (source.function > 0) return from_function(source, functions, shapes, point);
    if (source.init == 0) return {0, sine, cosine};
    if (source.init == 3) return from_nodes(name, shapes, point);
    if (source.takes_frame && given_->contains("CIR"))
      return unit(cosine * unit_vector(given_->at("CIR")) + sine * unit_vector(given_->at("AXI")), "fibre");
    if (!given_->contains(name))
      fail(text("has no ", name, ", which the summand of line ", source.origin.section.line,
                " needs; give the element one, or the summand a FIBER_FUNCT"));
    return unit_vector(given_->at(name));
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    throw InputError(mesh_.listed.place_of(listed_), text("element ", listed_.number(), ' ', message));
  }

  Vec3d unit(const Vec3d& direction, const std::string& name) const {
    const bool has_direction = norm(direction) >= 1e-9 && std::isfinite(norm(direction));
    if (!has_direction) fail(text("has a ", name, " without a direction"));
    return unit_vector(direction);
  }

  Vec3d from_function(const FibreSource& source, const Functions& functions, const Shapes& shapes, int point) const {
    const FunctionAtTime field =
        functions.get(source.function, source.component_count, source.origin.of("FIBER_FUNCT")).at(0);
    Vec3d place, direction;
    for (int a = 0; a < shapes.node_count; ++a) place += shapes.value(point, a) * mesh_.positions[nodes_[a]];
    for (int axis = 0; axis < 3; ++axis) direction[axis] = field.component(source.first_component + axis, place).value;
    return unit(direction, "FIBER_FUNCT");
  }

  Vec3d from_nodes(const std::string& name, const Shapes& shapes, int point) const {
    Vec3d sum;
    for (int a = 0; a < shapes.node_count; ++a) {
      const int number = mesh_.node_numbers[nodes_[a]];
      const auto own = mesh_.listed.fibres_of_nodes.find(number);
      if (own == mesh_.listed.fibres_of_nodes.end() || !own->second.contains(name))
        fail(text("takes its fibres from its nodes, by INIT: 3, and node ", number, " is no FNODE with a ", name));
      sum += shapes.value(point, a) * own->second.at(name);
    }
    return unit(sum, name);
  }

  const Mesh& mesh_;
  ListedElement listed_;
  std::span<const int> nodes_;
  const Fibres* given_;
};

}  // namespace

std::vector<Vec3d> find_fibres(const Mesh& mesh, const Block& block, const Functions& functions) {
  std::vector<Vec3d> directions;
  if (block.material.fibres.empty()) return directions;
  const ShapeTable table(block.reference(), Points::OfStiffness);
  for (int element = 0; element < block.size(); ++element) {
    const FibresOfElement own(mesh, block, element);
    for (int point = 0; point < table.view().point_count; ++point) {
      for (const FibreSource& source : block.material.fibres)
        directions.push_back(own.at(source, functions, table.view(), point));
    }
  }
  return directions;
}

}  // namespace sluice::solid
