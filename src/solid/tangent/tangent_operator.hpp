#pragma once

#include "solid/structure/structure.hpp"
#include "solvers/corner_level.hpp"

namespace sluice::solid {

/// The matrix of a step of Newton's method, in some form on the device. All of it is collective.
class TangentOperator {
 public:
  virtual ~TangentOperator() = default;

  /// Forgets the last one, and says where an evaluation puts the stiffness times the factor.
  virtual Stiffness begin(double factor) = 0;

  /// Adds so much of the mass, and of the stiffness at rest.
  virtual void add_inertia(double of_mass, double of_first_stiffness) = 0;

  /// The product of the factor, the tangent and some displacements is added to the forces. It precedes `constrain`.
  virtual void add_product(double factor, const Vectors& displacements, Vectors& forces) = 0;

  /// Uncouples the fixed unknowns. What follows needs that.
  virtual void constrain() = 0;

  virtual const solvers::Operator<3>& as_operator() const = 0;
  virtual std::unique_ptr<solvers::Preconditioner<3>> make_multigrid() = 0;

  /// For the host's solvers, on the graph of the structure.
  virtual const solvers::SparseMatrix<3, 3>& as_matrix() = 0;
};

std::unique_ptr<TangentOperator> make_assembled_tangent(Structure& structure);

/// For a model that `is_all_quadratic`. It keeps the tangents of the quadrature points in place of a matrix.
std::unique_ptr<TangentOperator> make_matrix_free_tangent(Structure& structure);

/// For a structure with contact.
std::unique_ptr<TangentOperator> make_contact_tangent(Structure& structure);

/// The six rigid motions of the own nodes where they are now, without what is fixed.
solvers::Blocks<3, 6> find_rigid_modes(const Structure& structure);

}  // namespace sluice::solid
