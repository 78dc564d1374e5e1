// A HEX8 or WEDGE6 whose strains are enhanced, assumed, or both.
#pragma once

#include "solid/elements/element_points.hpp"
#include "solid/math/tying.hpp"

namespace sluice::solid {

template <class AnyLaw>
class MixedElement {
 public:
  SLUICE_FUNCTION MixedElement(const ElementJob& job, const AnyLaw& law, int element)
      : job_(job),
        points_(job, law, element),
        shapes_(job.shapes),
        unknowns_(3 * shapes_.node_count),
        enhancement_{job.enhancements, job.formulation.enhanced_modes, unknowns_},
        tying_{shapes_.node_count == 6, job.formulation.has_shear_of_4c},
        sample_count_(job.formulation.assumes_strains ? tying_.count() : 0),
        assembles_(job.matrix.values != nullptr),
        centre_(points_.at(shapes_.centre())) {
    enhancement_.values += enhancement_.modes > 0 ? static_cast<long>(element) * enhancement_.size() : 0;
  }

  SLUICE_FUNCTION void evaluate() {
    const int modes = enhancement_.modes;
    if (modes > 0 && points_.advances()) enhancement_.follow(points_.displacements);
    for (int k = 0; k < modes * width; ++k) equations_[k / width][k % width] = 0;
    for (int k = 0; k < unknowns_; ++k) {
      for (int m = 0; m < modes; ++m) forces_by_amplitudes_[k][m] = 0;
      for (int l = 0; l < unknowns_ && assembles_; ++l) stiffness_[k][l] = 0;
    }
    for (int k = 0; k < sample_count_; ++k) take_sample(k);
    for (int number = 0; number < shapes_.point_count; ++number) add_point(number);
    for (int k = 0; k < sample_count_ && assembles_; ++k) add_stress_stiffness_of_sample(k);
    if (modes > 0 && points_.advances()) eliminate_enhancement();
    for (int a = 0; a < shapes_.node_count; ++a) {
      job_.forces[static_cast<long>(points_.element) * shapes_.node_count + a] = forces_[a];
      for (int b = 0; b < shapes_.node_count && assembles_ && points_.nodes[a] < job_.matrix.row_count; ++b) {
        Mat3 block;
        for (int k = 0; k < 9; ++k) block.m[k / 3][k % 3] = stiffness_[3 * a + k / 3][3 * b + k % 3];
        job_.matrix.add(job_.matrix.find(points_.nodes[a], points_.nodes[b]), job_.stiffness_factor * block);
      }
    }
  }

 private:
  static constexpr int most_modes = Enhancement::most_modes, most_unknowns = Enhancement::most_unknowns;
  static constexpr int width = most_modes + most_unknowns + 1;

  /// One component of the strain along the cell's coordinates, with its slopes by the displacements.
  struct Sample {
    double strain, by_unknown[most_unknowns];
    double force;  ///< that the stresses of all points exert on it
  };

  SLUICE_INLINE int row_of_sample(int k) const { return shapes_.centre() + 1 + k; }

  SLUICE_FUNCTION void take_sample(int k) {
    const int row = row_of_sample(k), component = tying_.sample(k).component;
    const Mat3 at_rest = shapes_.derivative(row, points_.positions),
               change = shapes_.derivative(row, points_.displacements);
    samples_[k].strain = symmetric(transposed(at_rest + 0.5 * change) * change).v[component];
    samples_[k].force = 0;
    for (int l = 0; l < unknowns_; ++l)
      samples_[k].by_unknown[l] = strain_by(at_rest + change, shapes_.slope(row, l / 3), l % 3).v[component];
  }

  static SLUICE_INLINE Sym in_plane(const Sym& strain) { return {{strain.v[0], strain.v[1], 0, strain.v[3], 0, 0}}; }

  /// Replaces the strain and its slopes by the assumed ones.
  SLUICE_FUNCTION void assume_strains(Point& point, Sym* slopes) const {
    const Mat3 at_rest = shapes_.derivative(point.number, points_.positions),
               change = shapes_.derivative(point.number, points_.displacements), from_cell = transposed(point.to_cell);
    Sym strain = in_plane(symmetric(transposed(at_rest + 0.5 * change) * change));
    for (int l = 0; l < unknowns_; ++l)
      slopes[l] = in_plane(strain_by(at_rest + change, shapes_.slope(point.number, l / 3), l % 3));
    for (int k = 0; k < sample_count_; ++k) {
      const Sym share = tying_.share(k, shapes_.place(point.number));
      strain = strain + samples_[k].strain * share;
      for (int l = 0; l < unknowns_; ++l) slopes[l] = slopes[l] + samples_[k].by_unknown[l] * share;
    }
    point.seen.strain = transformed(from_cell, strain);
    for (int l = 0; l < unknowns_; ++l) slopes[l] = transformed(from_cell, slopes[l]);
  }

  SLUICE_FUNCTION void add_point(int number) {
    Point point = points_.at(number);
    Sym slopes[most_unknowns], modes[most_modes];
    if (sample_count_ > 0) assume_strains(point, slopes);
    for (int l = 0; l < unknowns_ && sample_count_ == 0; ++l)
      slopes[l] = strain_by(point.gradient, points_.gradient_of(l / 3, point), l % 3);
    const double factor = centre_.weight * shapes_.weight(number) / point.weight;
    for (int m = 0; m < enhancement_.modes; ++m) {
      modes[m] = factor * transformed(transposed(centre_.to_cell), enhancement_.mode(m, shapes_.place(number)));
      point.seen.strain = point.seen.strain + enhancement_.amplitude(m) * modes[m];
    }
    if (!job_.formulation.is_linear && (history_size_of<AnyLaw> > 0 || job_.results != nullptr))
      point.seen.gradient = with_strain(point.gradient, point.seen.strain);

    Tangent tangent;
    const bool needs_tangent = assembles_ || (enhancement_.modes > 0 && points_.advances());
    const Sym stress = point.weight * points_.respond(point, needs_tangent ? &tangent : nullptr);
    for (int l = 0; l < unknowns_; ++l) forces_[l / 3][l % 3] += contract(slopes[l], stress);
    if (!needs_tangent) return;
    add_tangent(point.weight, stress, tangent, slopes, modes);
    if (assembles_ && !job_.formulation.is_linear) add_stress_stiffness(point, stress);
  }

  SLUICE_FUNCTION void add_tangent(double weight, const Sym& stress, const Tangent& tangent, const Sym* slopes,
                                   const Sym* modes) {
    const int count = enhancement_.modes;
    for (int n = 0; n < count; ++n) {
      const Sym response = weight * (tangent * modes[n]);
      for (int m = 0; m < count; ++m) equations_[m][n] += contract(modes[m], response);
      for (int k = 0; k < unknowns_; ++k) forces_by_amplitudes_[k][n] += contract(slopes[k], response);
      equations_[n][count + unknowns_] += contract(modes[n], stress);
    }
    for (int l = 0; l < unknowns_; ++l) {
      const Sym response = weight * (tangent * slopes[l]);
      for (int m = 0; m < count; ++m) equations_[m][count + l] += contract(modes[m], response);
      for (int k = 0; k < unknowns_ && assembles_; ++k) stiffness_[k][l] += contract(slopes[k], response);
    }
  }

  SLUICE_FUNCTION void add_stress_stiffness(const Point& point, const Sym& stress) {
    const Sym along_cell = transformed(point.to_cell, stress);
    for (int k = 0; k < sample_count_; ++k)
      samples_[k].force += contract(along_cell, tying_.share(k, shapes_.place(point.number)));
    add_products_of_slopes(point.number, sample_count_ > 0 ? in_plane(along_cell) : along_cell);
  }

  SLUICE_FUNCTION void add_stress_stiffness_of_sample(int k) {
    const int component = tying_.sample(k).component;
    Sym stress;
    stress.v[component] = samples_[k].force / (component < 3 ? 1 : 2);
    add_products_of_slopes(row_of_sample(k), stress);
  }

  SLUICE_FUNCTION void add_products_of_slopes(int row, const Sym& stress) {
    for (int b = 0; b < shapes_.node_count; ++b) {
      const Vec3d pull = stress.full() * shapes_.slope(row, b);
      for (int k = 0; k < unknowns_; ++k) stiffness_[k][3 * b + k % 3] += dot(shapes_.slope(row, k / 3), pull);
    }
  }

  SLUICE_FUNCTION void eliminate_enhancement() {
    const int modes = enhancement_.modes;
    solve_in_place(equations_, modes, modes + unknowns_ + 1);
    for (int m = 0; m < modes; ++m) {
      for (int k = 0; k <= unknowns_; ++k) enhancement_.condensed(m, k) = equations_[m][modes + k];
    }
    const auto relief = [&](int row, int column) {
      double sum = 0;
      for (int m = 0; m < modes; ++m) sum += forces_by_amplitudes_[row][m] * equations_[m][modes + column];
      return sum;
    };
    for (int k = 0; k < unknowns_; ++k) {
      forces_[k / 3][k % 3] -= relief(k, unknowns_);
      for (int l = 0; l < unknowns_ && assembles_; ++l) stiffness_[k][l] -= relief(k, l);
    }
  }

  const ElementJob& job_;
  ElementPoints<AnyLaw, 0, true, 8> points_;
  Shapes shapes_;
  int unknowns_;
  Enhancement enhancement_;
  Tying tying_;
  int sample_count_;
  bool assembles_;
  Point centre_;
  Vec3d forces_[8];
  Sample samples_[Tying::most_samples];
  /// A row holds the derivatives of the equation of one mode by amplitudes and displacements, and its residual.
  double equations_[most_modes][width];
  double forces_by_amplitudes_[most_unknowns][most_modes], stiffness_[most_unknowns][most_unknowns];
};

}  // namespace sluice::solid
