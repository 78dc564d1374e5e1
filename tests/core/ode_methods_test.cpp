// The order conditions of Hairer & Wanner (1996, IV.7), for every rooted tree.

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/ode/methods.hpp"

namespace sluice::ode {
namespace {

constexpr int most = Tableau::most_stages;
using Row = std::array<double, most>;
using Matrix = std::array<Row, most>;

double dot(const Row& a, const Row& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

Row times(const Matrix& matrix, const Row& column) {
  Row result{};
  for (int i = 0; i < most; ++i) result[i] = dot(matrix[i], column);
  return result;
}

/// The coefficients as the conditions want them.
struct ClassicalForm {
  Matrix gamma{}, alpha{}, beta{};
  Row weights{}, weights_of_estimate{};

  ClassicalForm(const Tableau& tableau, bool is_implicit) {
    const double diagonal = is_implicit ? tableau.gamma[0] : 1;
    for (int i = 0; i < tableau.stages; ++i) {
      gamma[i][i] = diagonal;
      for (int j = 0; j < i; ++j) {
        for (int k = j; k < i; ++k) gamma[i][j] += diagonal * tableau.c[i][k] * gamma[k][j];
      }
      for (int j = 0; j <= i; ++j) {
        for (int k = j; k < i; ++k) alpha[i][j] += tableau.a[i][k] * gamma[k][j];
        beta[i][j] = alpha[i][j] + (is_implicit ? gamma[i][j] : 0);
        weights[j] += tableau.m[i] * gamma[i][j];
        weights_of_estimate[j] += (tableau.m[i] - tableau.e[i]) * gamma[i][j];
      }
    }
  }
};

struct Tree {
  int order;
  double density;
  Row weights;
};

/// Appends the trees whose root has the children so far, and further ones from `first` on with `left` nodes.
void grow(const ClassicalForm& form, const std::vector<Tree>& smaller, std::vector<Tree> children, std::size_t first,
          int left, std::vector<Tree>& grown) {
  for (std::size_t k = first; k < smaller.size(); ++k) {
    if (smaller[k].order > left) continue;
    children.push_back(smaller[k]);
    grow(form, smaller, children, k, left - smaller[k].order, grown);
    children.pop_back();
  }
  if (left > 0) return;
  Tree tree{1, 1, {1, 1, 1, 1, 1, 1}};
  for (const Tree& child : children) {
    const Row factors = times(children.size() == 1 ? form.beta : form.alpha, child.weights);
    for (int i = 0; i < most; ++i) tree.weights[i] *= factors[i];
    tree.order += child.order;
    tree.density *= child.density;
  }
  tree.density *= tree.order;
  grown.push_back(tree);
}

int order_of(const ClassicalForm& form, const Row& weights) {
  std::vector<Tree> trees;
  for (int order = 0;; ++order) {
    grow(form, std::vector(trees), {}, 0, order, trees);
    for (const Tree& tree : trees) {
      if (std::abs(dot(weights, tree.weights) - 1 / tree.density) > 1e-13) return order;
    }
  }
}

void expect_conditions(const Tableau& tableau, bool is_implicit, int order, int order_of_estimate) {
  const ClassicalForm form(tableau, is_implicit);
  EXPECT_EQ(order_of(form, form.weights), order);
  EXPECT_EQ(order_of(form, form.weights_of_estimate), order_of_estimate);
  EXPECT_EQ(std::pair(tableau.order, tableau.order_of_estimate), std::pair(order, order_of_estimate));
  const Row ones{1, 1, 1, 1, 1, 1};
  for (int i = 0; i < tableau.stages; ++i) {
    EXPECT_NEAR(dot(form.alpha[i], ones), tableau.alpha[i], 1e-13);
    EXPECT_NEAR(dot(form.beta[i], ones), tableau.alpha[i] + tableau.gamma[i], 1e-13);
  }
  const int repeating = tableau.stage_with_old_rate;
  for (int j = 0; j < repeating; ++j) EXPECT_EQ(tableau.a[repeating][j], tableau.a[repeating - 1][j]);
}

TEST(OdeMethods, Fehlberg45) { expect_conditions(fehlberg45(), false, 4, 5); }
TEST(OdeMethods, Ros3) { expect_conditions(ros3(), true, 3, 2); }
TEST(OdeMethods, Ros4) { expect_conditions(ros4(), true, 4, 3); }
TEST(OdeMethods, Rodas3) { expect_conditions(rodas3(), true, 3, 2); }
TEST(OdeMethods, Rodas4) { expect_conditions(rodas4(), true, 4, 3); }

}  // namespace
}  // namespace sluice::ode
