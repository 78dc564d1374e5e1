#include "solid/math/shapes.hpp"

#include <algorithm>

namespace sluice::solid {
namespace {

using Rule = std::vector<Shapes::Row>;
using Terms = std::vector<std::array<int, 3>>;

/// The rounded constants here and below are 4C's, whose published values hold them.
Rule product_rule(int dimension, int order) {
  const double two = dimension == 3 ? 1 / std::sqrt(3.0) : 0.5773502691896, three = 0.7745966692415;
  const std::vector<std::pair<double, double>> line =
      order == 1 ? std::vector<std::pair<double, double>>{{1, -two}, {1, two}}
                 : std::vector<std::pair<double, double>>{
                       {0.5555555555556, -three}, {0.8888888888889, 0}, {0.5555555555556, three}};
  Rule rule{{1, {}}};
  for (int axis = 0; axis < dimension; ++axis) {
    Rule wider;
    for (const auto& [weight, place] : line) {
      for (Shapes::Row point : rule) {
        point.vector[axis] = place;
        wider.push_back({point.number * weight, point.vector});
      }
    }
    rule = wider;
  }
  return rule;
}

void add_permutations(Rule& rule, double weight, std::vector<double> barycentric) {
  std::ranges::sort(barycentric);
  do {
    rule.push_back({weight, {barycentric[1], barycentric[2], barycentric.size() > 3 ? barycentric[3] : 0}});
  } while (std::ranges::next_permutation(barycentric).found);
}

Rule simplex_rule(const ReferenceCell& cell, Points points) {
  Rule rule;
  const int level = cell.order + (points == Points::OfMass ? 1 : 0);
  if (cell.dimension == 2 && cell.order == 1) {
    add_permutations(rule, 1.0 / 6, {2.0 / 3, 1.0 / 6, 1.0 / 6});
  } else if (cell.dimension == 2) {
    add_permutations(rule, 0.0549758718277, {0.8168475729805, 0.0915762135098, 0.0915762135098});
    add_permutations(rule, 0.1116907948390, {0.1081030181681, 0.4459484909160, 0.4459484909160});
  } else if (level == 2) {
    const double b = (5 - std::sqrt(5.0)) / 20;
    add_permutations(rule, 1.0 / 24, {(5 + 3 * std::sqrt(5.0)) / 20, b, b, b});
  } else {
    add_permutations(rule, level == 1 ? 1.0 / 6 : -74.0 / 5625, {0.25, 0.25, 0.25, 0.25});
    if (level == 1) return rule;
    const double a = (1 + std::sqrt(5.0 / 14)) / 4, b = (1 - std::sqrt(5.0 / 14)) / 4;
    add_permutations(rule, 343.0 / 45000, {11.0 / 14, 1.0 / 14, 1.0 / 14, 1.0 / 14});
    add_permutations(rule, 56.0 / 2250, {a, a, b, b});
  }
  return rule;
}

Rule wedge_rule() {
  Rule rule;
  for (const double side : {-1, 1}) {
    for (const Shapes::Row& point : simplex_rule({2, 3}, Points::OfStiffness))
      rule.push_back({point.number, {point.vector.x, point.vector.y, side / std::sqrt(3.0)}});
  }
  return rule;
}

Rule pyramid_rule() {
  Rule rule;
  for (const double x : {-1, 1}) {
    for (const double y : {-1, 1}) {
      rule.push_back({0.10078588207983, {0.26318405556971 * x, 0.26318405556971 * y, 0.54415184401122}});
      rule.push_back({0.23254745125351, {0.50661630334979 * x, 0.50661630334979 * y, 0.12251482265544}});
    }
  }
  return rule;
}

Rule rule_of(const ReferenceCell& cell, Points points) {
  if (points != Points::AtNodes && cell.is_wedge()) return wedge_rule();
  if (points != Points::AtNodes && cell.is_pyramid()) return pyramid_rule();
  if (points != Points::AtNodes)
    return cell.is_simplex ? simplex_rule(cell, points) : product_rule(cell.dimension, cell.order);
  Rule rule;
  for (const Vec3d& node : cell.nodes) rule.push_back({0, node});
  return rule;
}

/// Or its slope along an axis.
long double term_at(std::array<int, 3> powers, const Vec3d& place, int along = -1) {
  if (powers[2] < 0) {  // at the apex of a pyramid, it takes the limit along the axis
    const long double rest = place.z < 1 ? 1 / (1.0L - place.z) : 0;
    return term_at({powers[0], powers[1], 0}, place, along < 2 ? along : -1) * rest * (along == 2 ? rest : 1);
  }
  long double value = along < 0 ? 1 : powers[along]--;
  for (int axis = 0; axis < 3; ++axis) {
    for (int k = 0; k < powers[axis]; ++k) value *= place[axis];
  }
  return value;
}

/// For each support, the value and slopes at a place of the polynomial that is 1 there and 0 at the others.
std::vector<Shapes::Row> cardinal_polynomials(const Terms& terms, const std::vector<Vec3d>& supports,
                                              const Vec3d& place) {
  const auto size = static_cast<int>(terms.size());
  std::vector<std::vector<long double>> rows;
  for (const auto& powers : terms) {
    std::vector<long double>& row = rows.emplace_back();
    for (const Vec3d& support : supports) row.push_back(term_at(powers, support));
    for (int along = -1; along < 3; ++along) row.push_back(term_at(powers, place, along));
  }
  solve_in_place(rows, size, size + 4);
  std::vector<Shapes::Row> values;
  for (const auto& row : rows)
    values.push_back({static_cast<double>(row[size]),
                      convert<double>(Vec3<long double>{row[size + 1], row[size + 2], row[size + 3]})});
  return values;
}

/// They are exact for the shape functions if the points run round the lower layer and then round the upper one.
std::vector<std::vector<double>> extrapolation_in_pyramid(const std::array<int, 8>& order) {
  constexpr double by_distance[2][4]{
      {2.408235313815748, -0.6452847075210328, 0.1729035162684118, -0.6452847075210328},
      {-0.542209910031327, 0.1452847075210439, -0.03892892005285509, 0.1452847075210439}};
  constexpr double of_apex[2]{-0.2702847075210531, 0.520284707521053};
  std::vector factors(5, std::vector<double>(8));
  for (int k = 0; k < 8; ++k) {
    for (int node = 0; node < 4; ++node) factors[node][order[k]] = by_distance[k / 4][(k + 4 - node) % 4];
    factors[4][order[k]] = of_apex[k / 4];
  }
  return factors;
}

}  // namespace

ShapeTable::ShapeTable(const ReferenceCell& cell, Points points, const std::vector<Vec3d>& more)
    : node_count_(static_cast<int>(cell.nodes.size())) {
  Rule rule = rule_of(cell, points);
  point_count_ = static_cast<int>(rule.size());
  rule.push_back({0, cell.centre()});
  for (const Vec3d& place : more) rule.push_back({0, place});
  for (const Shapes::Row& point : rule) {
    rows_.push_back(point);
    std::ranges::copy(cardinal_polynomials(cell.terms(), cell.nodes, point.vector), std::back_inserter(rows_));
  }
}

solvers::CellBlock cell_block_of(const ReferenceCell& cell, const std::vector<int>& nodes, bool is_symmetric) {
  const auto slopes_of = [rule = rule_of(cell, Points::OfStiffness)](const ReferenceCell& own) {
    solvers::Slopes slopes(own.nodes.size());
    for (const Shapes::Row& point : rule) {
      const std::vector<Shapes::Row> rows = cardinal_polynomials(own.terms(), own.nodes, point.vector);
      for (std::size_t a = 0; a < rows.size(); ++a) slopes[a].push_back(rows[a].vector);
    }
    return slopes;
  };
  solvers::CellBlock block{nodes, slopes_of(cell), slopes_of({3, cell.is_simplex ? 4U : 8U}), {}, is_symmetric};
  for (std::size_t a = 0; a < cell.nodes.size(); ++a) block.parents.push_back(cell.parents_of(a));
  return block;
}

std::vector<std::vector<double>> extrapolation_to_nodes(const ReferenceCell& cell, bool follows_4c) {
  if (cell.is_pyramid())
    return extrapolation_in_pyramid(follows_4c ? std::array{0, 1, 2, 3, 4, 5, 6, 7}
                                               : std::array{1, 5, 7, 3, 0, 4, 6, 2});
  std::vector<Vec3d> points;
  for (const Shapes::Row& point : rule_of(cell, Points::OfStiffness)) points.push_back(point.vector);
  const Terms terms = ReferenceCell(points.size() == 1 ? 0 : cell.dimension, points.size()).terms();
  std::vector<std::vector<double>> factors;
  for (const Vec3d& node : cell.nodes) {
    factors.emplace_back();
    for (const Shapes::Row& row : cardinal_polynomials(terms, points, node)) factors.back().push_back(row.number);
  }
  return factors;
}

}  // namespace sluice::solid
