// The matrix of the elements, and beside it one on a wider graph that also has the constraints of contact.

#include "core/loops.hpp"
#include "solid/tangent/tangent_operator.hpp"
#include "solvers/graph_builder.hpp"
#include "solvers/smoothed_aggregation.hpp"

namespace sluice::solid {
namespace detail {

constexpr MemorySpace device = MemorySpace::Device;

struct ListTerms {
  MortarView mortar;
  const Mat3* slopes;
  const int* nodes;

  SLUICE_INLINE bool is_active(int row) const {
    return slopes[row].m[0][0] != 0 || slopes[row].m[1][1] != 0 || slopes[row].m[2][2] != 0;
  }
  /// Without those of walls.
  template <class Visit>
  SLUICE_INLINE void with_weights(int row, const Visit& visit) const {
    if (!is_active(row)) return;
    mortar.for_each_term(row, [&](int other, double weight) {
      if (other < mortar.surface.facets_of_nodes.row_count) visit(nodes[other], weight);
    });
  }
  template <class Visit>
  SLUICE_INLINE void operator()(int row, const Visit& visit) const {
    with_weights(row, [&](int column, double /*weight*/) { visit(column); });
  }
};

/// The weights of the active constraints on the nodes of the rank.
struct Terms {
  const Mortar& mortar;
  solvers::Graph graph, by_node;
  DualArray<double> weights{"solid::contact::terms"};
};

Terms find_terms(const Mortar& mortar, const Surface& surface, const Partition& partition) {
  const ListTerms list{mortar.view(), mortar.slopes.read(device), surface.nodes().read(device)};
  const int count = mortar.gaps.indices().end;
  Terms terms{mortar, solvers::without_repeats(solvers::build_graph("solid::contact::terms", count, list)), {}};
  terms.by_node = transposed(terms.graph, count, partition.own_count());
  terms.weights.resize(terms.graph.columns.size());
  const solvers::GraphView graph = terms.graph.view();
  double* weights = terms.weights.write(device);
  for_each(
      "solid::contact::terms", {0, count}, KOKKOS_LAMBDA(int row) {
        list.with_weights(row, [&](int column, double weight) { weights[graph.find(row, column)] += weight; });
      });
  return terms;
}

void add_constraints(const Terms& terms, double factor, const BlockMatrix& matrix) {
  const solvers::GraphView graph = terms.graph.view(), by_node = terms.by_node.view();
  const double* weights = terms.weights.read(device);
  const NodalGap* gaps = terms.mortar.gaps.read(device);
  const Mat3* slopes = terms.mortar.slopes.read(device);
  for_each(
      "solid::contact::stiffness", {0, by_node.row_count}, KOKKOS_LAMBDA(int row) {
        for (int k = by_node.starts[row]; k < by_node.starts[row + 1]; ++k) {
          const int constraint = by_node.columns[k];
          const Mat3 block =
              factor * weights[graph.find(constraint, row)] / gaps[constraint].stiffness * slopes[constraint];
          for (int entry = graph.starts[constraint]; entry < graph.starts[constraint + 1]; ++entry)
            matrix.add(matrix.find(row, graph.columns[entry]), weights[entry] * block);
        }
      });
}

/// A body that only contact holds gets a trace of stiffness, so that it has a direction to fall in until it touches.
void copy_elements(const BlockMatrix& elements, const int* is_loose, const BlockMatrix& matrix) {
  for_each(
      "solid::contact::copy_matrix", {0, elements.row_count}, KOKKOS_LAMBDA(int row) {
        constexpr double trace = 1e-10;
        for (int k = elements.starts[row]; k < elements.starts[row + 1]; ++k) {
          const bool is_raised = is_loose != nullptr && elements.columns[k] == row && is_loose[row] != 0;
          matrix.add(matrix.find(row, elements.columns[k]), (is_raised ? 1 + trace : 1) * elements.values[k]);
        }
      });
}

class ContactTangent : public TangentOperator {
 public:
  explicit ContactTangent(Structure& structure)
      : structure_(structure),
        elements_(make_assembled_tangent(structure)),
        whole_(structure.partition.halo(), solvers::SparseMatrix<3, 3>(solvers::Graph())) {}

  Stiffness begin(double factor) override {
    is_joined_ = false;
    return stiffness_ = elements_->begin(factor);
  }
  void add_inertia(double of_mass, double of_first_stiffness) override {
    elements_->add_inertia(of_mass, of_first_stiffness);
  }
  void add_product(double factor, const Vectors& displacements, Vectors& forces) override {
    solid::add_product(joined(), factor, displacements, forces);
  }
  void constrain() override {
    joined();
    structure_.supports.constraints().constrain(whole_.matrix);
  }
  const solvers::Operator<3>& as_operator() const override { return whole_; }
  std::unique_ptr<solvers::Preconditioner<3>> make_multigrid() override {
    elements_->constrain();  // an aggregate of two bodies could not let them slide
    return solvers::make_multigrid(whole_, find_rigid_modes(structure_), &elements_->as_matrix());
  }
  const solvers::SparseMatrix<3, 3>& as_matrix() override { return whole_.matrix; }

 private:
  BlockMatrix view() {
    return {{whole_.matrix.graph->view()}, reinterpret_cast<Mat3*>(whole_.matrix.blocks.write(device))};
  }

  BlockMatrix joined() {
    if (std::exchange(is_joined_, true)) return view();
    const Contact& contact = *structure_.contact;
    std::vector<Terms> all;
    std::shared_ptr<const solvers::Graph> graph = elements_->as_matrix().graph;
    for (const Mortar& mortar : contact.mortars()) {
      const Terms& terms = all.emplace_back(find_terms(mortar, contact.surface(), structure_.partition));
      graph = std::make_shared<const solvers::Graph>(
          united(*graph, product(terms.by_node, terms.graph, structure_.partition.count())));
    }
    whole_.matrix.blocks.release();
    whole_.matrix = solvers::SparseMatrix<3, 3>(graph);
    copy_elements(stiffness_.matrix, structure_.is_loose.size() > 0 ? structure_.is_loose.read(device) : nullptr,
                  view());
    for (const Terms& terms : all) add_constraints(terms, stiffness_.factor, view());
    return view();
  }

  Structure& structure_;
  std::unique_ptr<TangentOperator> elements_;
  solvers::MatrixOperator<3> whole_;
  Stiffness stiffness_;
  bool is_joined_ = false;
};

}  // namespace detail

std::unique_ptr<TangentOperator> make_contact_tangent(Structure& structure) {
  return std::make_unique<detail::ContactTangent>(structure);
}

}  // namespace sluice::solid
