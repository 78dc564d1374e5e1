#include "solid/setup/mesh.hpp"

#include <algorithm>

#include "core/mesh/division.hpp"
#include "core/text.hpp"
#include "solid/setup/frequency.hpp"

namespace sluice::solid {
namespace {

/// Takes the options of a kind one by one, so that what is left is unknown.
class Options {
 public:
  explicit Options(const ElementKind& kind) : kind_(kind), left_(kind.options) {}

  [[noreturn]] void fail(const std::string& message) const { throw InputError(kind_.place, message); }

  std::size_t choice(const char* key, const std::vector<std::string>& names, bool is_required = true) {
    if (!is_required && !left_.contains(key)) return 0;
    const std::string value = take(key);
    const auto found = std::ranges::find_if(names, [&](const std::string& name) { return same_word(name, value); });
    if (found == names.end()) fail(text(key, ' ', quote(value), " is not supported; expected ", joined(names, " or ")));
    return found - names.begin();
  }

  double positive(const char* key) {
    const std::string value = take(key);
    const double number = input::to_real(value).value_or(0);
    if (number <= 0 || number > 2e9) fail(text(key, ": expected a number above 0, found ", quote(value)));
    return number;
  }

  void check_all_are_taken() const {
    if (!left_.empty()) fail(text("the option ", quote(left_.begin()->first), " of ", kind_.type, " is not supported"));
  }

 private:
  std::string take(const char* key) {
    if (!left_.contains(key)) fail(text(kind_.type, ' ', kind_.cell->name, " needs ", key));
    return left_.extract(key).mapped();
  }

  const ElementKind& kind_;
  std::map<std::string, std::string> left_;
};

void choose_technology(Options& options, const CellType& cell, Formulation& form) {
  struct Technology {
    std::string name;
    std::vector<std::string> cells;
    int modes = 0;
    bool assumes_strains = false;
  };
  const std::vector<Technology> all{{"none", {cell.name}},
                                    {"fbar", {"HEX8", "PYRAMID5"}},
                                    {"eas_mild", {"HEX8"}, 9},
                                    {"eas_full", {"HEX8"}, 21},
                                    {"shell_eas", {"HEX8"}, 7},
                                    {"shell_ans", {"HEX8", "WEDGE6"}, 0, true},
                                    {"shell_eas_ans", {"HEX8", "WEDGE6"}, cell.name == "HEX8" ? 7 : 1, true}};
  std::vector<std::string> names;
  for (const Technology& own : all) names.push_back(own.name);
  const Technology& chosen = all[options.choice("TECH", names, false)];
  if (std::ranges::count(chosen.cells, cell.name) == 0)
    options.fail(text("TECH ", chosen.name, " is only for ", joined(chosen.cells, " and "), ", and these elements are ",
                      cell.name));
  form.is_f_bar = chosen.name == "fbar";
  form.enhanced_modes = chosen.modes;
  form.assumes_strains = chosen.assumes_strains;
  if (form.is_linear && (form.is_f_bar || chosen.name.starts_with("shell")))
    options.fail(text("TECH ", chosen.name, " needs KINEM nonlinear"));
}

/// Renumbers a HEX8 whose third coordinate does not run through its thickness, as a shell needs.
void turn_thickness_last(std::span<int> nodes, const std::vector<Vec3d>& positions) {
  constexpr double clearly_thinner = 1.5;
  // Each turns the cell so that the first or the second coordinate, or again the third, comes last.
  constexpr int orders[3][8]{{0, 3, 7, 4, 1, 2, 6, 5}, {0, 4, 5, 1, 3, 7, 6, 2}, {0, 1, 2, 3, 4, 5, 6, 7}};
  std::array<double, 3> lengths{};
  for (int k = 0; k < 12; ++k)
    lengths[k / 4] += norm(positions[nodes[orders[k / 4][k % 4 + 4]]] - positions[nodes[orders[k / 4][k % 4]]]);
  lengths[2] /= clearly_thinner;
  const auto& order = orders[std::ranges::min_element(lengths) - lengths.begin()];
  std::array<int, 8> given{};
  std::ranges::copy(nodes, given.begin());
  for (int k = 0; k < 8; ++k) nodes[k] = given[order[k]];
}

Block make_block(const ListedBlock& listed, const Input& input) {
  const ElementKind& kind = listed.kind;
  Options options(kind);
  const bool is_membrane = same_word(kind.type, "MEMBRANE4");
  if (!is_membrane && !same_word(kind.type, "SOLID") && !same_word(kind.type, "SOLIDSCATRA"))
    options.fail(text("the element type ", quote(kind.type), " is not supported; expected SOLID or MEMBRANE4"));
  if (is_membrane ? kind.cell->name != "QUAD4" : kind.cell->dimension != 3)
    options.fail(text(kind.type, " cannot have the cell ", kind.cell->name));
  const double material = options.positive("MAT");
  if (material != std::floor(material)) options.fail("MAT: expected an integer");
  Block block{
      kind.cell, {}, complete_material(input.materials, static_cast<int>(material), kind.place), listed.numbers};
  Formulation& form = block.formulation;
  if (is_membrane) {
    options.choice("KINEM", {"nonlinear"}, false);
    options.choice("STRESS_STRAIN", {"plane_stress"});
    form.thickness = options.positive("THICK");
  } else {
    const bool needs_linear = std::holds_alternative<SmallStrainPlasticity>(*block.material.law);
    form.is_linear =
        kind.options.contains("KINEM") ? options.choice("KINEM", {"nonlinear", "linear"}) == 1 : needs_linear;
    choose_technology(options, *kind.cell, form);
    form.has_shear_of_4c = input.numerics.follows_4c(Switch::wedge_shear);
    if (same_word(kind.type, "SOLIDSCATRA")) options.choice("TYPE", {"Undefined"}, false);
  }
  options.choice("PRESTRESS_TECH", {"none"}, false);
  options.check_all_are_taken();
  const Law& law = *block.material.law;
  if (is_membrane != std::holds_alternative<NeoHookeMembrane>(law))
    options.fail("MEMBRANE4 and MAT_Membrane_ElastHyper go only with each other");
  if (is_plastic(law) && form.is_linear != std::holds_alternative<SmallStrainPlasticity>(law))
    options.fail(text("material ", material, " needs KINEM ", form.is_linear ? "nonlinear" : "linear"));
  if ((!input.dynamic.is_static() || input.modes) && block.material.density <= 0)
    block.material.origin.fail(
        "DENS", input.modes ? "NATURAL FREQUENCIES needs a value above 0" : "a dynamic run needs a value above 0");
  if ((!input.dynamic.is_static() || input.modes) && input.dynamic.lumps_mass &&
      (kind.cell->name == "HEX20" || kind.cell->name == "TET10")) {
    form.scales_diagonal = input.dynamic.is_explicit() || !input.numerics.follows_4c(Switch::solid_defaults);
    if (!form.scales_diagonal)
      input.dynamic.origin.warn("LUMPMASS", "gives the corners of a " + kind.cell->name + " negative masses, as in 4C");
  }
  if (const auto& keys = block.material.thermal_keys;
      !keys.empty() && !input.is_heated && !input.numerics.follows_4c(Switch::solid_defaults))
    block.material.origin.fail(keys.front(), "needs a temperature; give the problem a section THERMAL DYNAMIC");
  if (input.dynamic.is_explicit() && block.material.expansion.term_count > 1)
    block.material.origin.fail("YOUNG", "a modulus that varies needs an implicit DYNAMICTYPE");
  if (!input.numerics.follows_4c(Switch::absolute_solid_tolerances)) scale_tolerance(block.material);
  return block;
}

void survey_cells(Mesh& mesh, const Block& block, const ListedBlock& listed, bool needs_frequency, Mistakes& mistakes) {
  const ShapeTable at_nodes(block.reference(), Points::AtNodes), at_points(block.reference(), Points::OfStiffness);
  const FrequencyBound bound = frequency_bound_of(block.material, block.formulation);
  for (int element = 0; element < block.size(); ++element) {
    const std::vector<Vec3d> positions = mesh.positions_of(block.nodes_of(element));
    const Vec3d normal = at_nodes.view().jacobian(0, positions.data(), block.formulation.thickness).column(2);
    for (int a = 0; a < block.width(); ++a) {
      const Mat3 jacobian = at_nodes.view().jacobian(a, positions.data(), block.formulation.thickness);
      if (determinant(jacobian) > 0 && (block.cell->dimension == 3 || dot(jacobian.column(2), normal) > 0)) continue;
      return mistakes.add({mesh.listed.place_of(listed[element]),
                           text("element ", block.numbers[element], " is inverted or degenerate at its node ",
                                listed[element].nodes[a], ' ', positions[a], "; check the order of its nodes")});
    }
    if (!needs_frequency) continue;
    const double frequency = std::sqrt(bound.squared(at_points.view(), positions.data(), nullptr));
    mesh.frequencies.include({frequency, block.numbers[element], positions.front(), std::log(frequency), 1});
  }
}

}  // namespace

void FrequencySurvey::include(const FrequencySurvey& other) {
  const double sum = sum_of_logarithms + other.sum_of_logarithms, both = count + other.count;
  if (other.highest > highest) *this = other;
  sum_of_logarithms = sum;
  count = both;
}

Mesh::Mesh(const ListedMesh& listed_mesh, const Input& input)
    : listed(listed_mesh), node_numbers(listed.nodes.numbers), positions(listed.nodes.positions) {
  Mistakes mistakes;
  for (const ListedBlock& own : listed.blocks) mistakes.attempt([&] { blocks.push_back(make_block(own, input)); });
  mistakes.throw_if_any();
  for (std::size_t k = 0; k < blocks.size(); ++k) {
    blocks[k].nodes.reserve(listed.blocks[k].nodes.size());
    for (const int number : listed.blocks[k].nodes) blocks[k].nodes.push_back(node_with(number));
    survey_cells(*this, blocks[k], listed.blocks[k], input.dynamic.is_explicit(), mistakes);
    const Formulation& form = blocks[k].formulation;
    const bool is_shell = blocks[k].width() == 8 && (form.assumes_strains || form.enhanced_modes == 7);
    if (!is_shell || input.numerics.follows_4c(Switch::shell_numbering)) continue;
    for (std::size_t first = 0; first < blocks[k].nodes.size(); first += 8)
      turn_thickness_last(std::span(blocks[k].nodes).subspan(first, 8), positions);
  }
  mistakes.throw_if_any();
  for (const Vec3d& position : positions) bounds.include(position);
}

Mesh Mesh::share_of(ListedMesh& listed_mesh, const Input& input) {
  divide(listed_mesh);
  std::optional<Mesh> mesh;
  mpi::together([&] { mesh.emplace(listed_mesh, input); });
  for (const Box& box : mpi::gather(std::vector{mesh->bounds})) mesh->bounds.include(box);
  for (const FrequencySurvey& survey : mpi::gather(std::vector{std::exchange(mesh->frequencies, {})}))
    mesh->frequencies.include(survey);
  return std::move(*mesh);
}

MeshSize Mesh::size() const {
  MeshSize whole{static_cast<double>(listed.division.node_count)};
  for (std::size_t k = 0; k < blocks.size(); ++k)
    whole.add_elements(*blocks[k].cell, static_cast<double>(listed.division.element_counts[k]));
  return whole;
}

double Mesh::extent() const {
  double farthest = 0;
  for (int corner = 0; corner < 8; ++corner) farthest = std::max(farthest, norm(bounds.corner(corner)));
  return farthest;
}

double Mesh::stable_step(const DynamicSettings& dynamic, double lumped_frequency) const {
  const bool is_quadratic = std::ranges::any_of(blocks, [](const Block& block) { return block.cell->is_quadratic(); });
  const double frequency = dynamic.stiffening_by_contact * lumped_frequency *
                           (dynamic.lumps_mass ? 1
                            : is_quadratic     ? 5
                                               : 2.3);
  const double damping = (dynamic.damping_by_mass() / frequency + dynamic.damping_by_stiffness() * frequency) / 2;
  return 2 / frequency / (std::sqrt(1 + damping * damping) + damping);
}

std::vector<Vec3d> Mesh::positions_of(std::span<const int> nodes) const {
  std::vector<Vec3d> chosen;
  chosen.reserve(nodes.size());
  for (const int node : nodes) chosen.push_back(positions[node]);
  return chosen;
}

}  // namespace sluice::solid
