#include "solid/schemes/implicit_scheme.hpp"

#include "core/log.hpp"
#include "core/memory/array_operations.hpp"
#include "core/text.hpp"

namespace sluice::solid {
namespace {

void copy(Motion& target, const Motion& source) {
  for (const auto member : Motion::members()) copy_on_device(target.*member, source.*member);
}

/// An absolute tolerance may be in the wrong units. Unless the input confirms it, the value must also be below this
/// share of its scale.
constexpr double plausible_share = 1e-5;

/// The largest value that passes.
double bound_of(double tolerance, Reference reference, double scale, bool is_doubted) {
  const double absolute = is_doubted ? std::min(tolerance, plausible_share * scale) : tolerance;
  return std::max(reference != Reference::Relative ? absolute : 0,
                  reference != Reference::Absolute ? tolerance * scale : 0);
}

double size_of(const Mesh& mesh, NormKind norm) {
  const double count = mesh.size().nodes;
  return sluice::norm(mesh.bounds.size()) * (norm == NormKind::Sum         ? count
                                             : norm == NormKind::Euclidean ? std::sqrt(count)
                                                                           : 1);
}

}  // namespace

ImplicitScheme::ImplicitScheme(Structure& structure)
    : structure_(structure),
      newton_(structure.dynamic.newton),
      before_(structure.partition.count()),
      force_residual_before_(structure.new_vectors("solid::force_residual_before")),
      applied_before_(structure.new_vectors("solid::applied_before")),
      residual_(structure.new_vectors("solid::residual")),
      free_residual_(structure.new_vectors("solid::free_residual")),
      correction_(structure.new_vectors("solid::correction")),
      prescribed_(structure.new_vectors("solid::correction")),
      system_(structure),
      has_absolute_tolerances_(structure.model.input.numerics.follows_4c(Switch::absolute_solid_tolerances)),
      body_size_(size_of(structure.model.mesh, newton_.norm)) {
  const Input& input = structure.model.input;
  const GenAlphaSettings& alpha = input.gen_alpha;
  const double theta = input.theta;
  if (input.dynamic.scheme == SchemeType::GenAlpha)
    coefficients_ = {alpha.alpha_f, alpha.alpha_m, alpha.gamma, alpha.beta, 0.5 - alpha.beta};
  if (input.dynamic.scheme == SchemeType::OneStepTheta)
    coefficients_ = {1 - theta, 1 - theta, theta, theta * theta, theta * (1 - theta)};
}

Failure ImplicitScheme::step(int number, double start, double size) {
  const Failure failure = step_or_cut(number, start, size, 0, 0);
  system_.set_last_resort(true);
  has_stepped_ = !failure;
  return failure;
}

Failure ImplicitScheme::step_or_cut(int number, double start, double size, int cuts, double done) {
  // A load that is there from the start would not get less with the step.
  const double share = std::ldexp(1.0, -cuts);
  if (number == 1 && !has_stepped_ && structure_.dynamic.is_static()) structure_.load_share = done + share;
  Failure failure;
  for (const bool is_second_try : {false, true}) {
    begin(number, start, size);
    const bool is_tangent = predictor_ == Predictor::Tangent;
    if (is_second_try) predictor_ = Predictor::Tangent;
    system_.set_last_resort(cuts == newton_.most_cuts);
    failure = solve();
    if (!failure) return failure;
    take_back();
    if (is_tangent) break;
  }
  if (structure_.contact && cuts % 3 == 0 && solve_from_soft_contact(number, start, size)) return std::nullopt;
  if (cuts == newton_.most_cuts)
    return cuts > 0 ? text(*failure, ", even in 1/", 1 << cuts, " of the step from t = ", start) : failure;
  if (effort_.cuts++ == 0)
    log::warning(text("in step ", number, ", ", *failure, "; this step is cut, and so is any later one that fails"));
  failure = step_or_cut(number, start, size / 2, cuts + 1, done);
  if (failure) return failure;
  add_work();
  return step_or_cut(number, start + size / 2, size / 2, cuts + 1, done + share / 2);
}

/// Between slender bodies, which are far softer than their contact, the nodes take turns to touch, and a shorter step
/// does not help. The solution for a softer contact is a good start for a stiffer one.
bool ImplicitScheme::solve_from_soft_contact(int number, double start, double size) {
  constexpr int softest = -4;
  begin(number, start, size);
  bool is_solved = true;
  for (int exponent = softest; exponent <= 0 && is_solved; ++exponent) {
    structure_.contact->firmness = std::pow(10.0, exponent);
    is_solved = !solve();
  }
  structure_.contact->firmness = 1;
  if (!is_solved) take_back();
  return is_solved;
}

void ImplicitScheme::begin(int number, double start, double size) {
  time_ = start + size;
  largest_first_residual_ = 0;
  structure_.step_size = size;
  structure_.begin_step(time_);
  structure_.supports.move_to(time_, structure_.load_share);
  copy(before_, structure_.now);
  copy_on_device(force_residual_before_, structure_.force_residual);
  copy_on_device(applied_before_, structure_.applied);
  predictor_ = newton_.predictor;
  const bool extrapolates = predictor_ == Predictor::Velocity || predictor_ == Predictor::Acceleration;
  if (structure_.dynamic.is_static() && extrapolates && number <= 2)
    predictor_ = number == 1 ? Predictor::Tangent : Predictor::Velocity;
}

void ImplicitScheme::take_back() {
  copy(structure_.now, before_);
  copy_on_device(structure_.force_residual, force_residual_before_);
  structure_.take_back();
}

void ImplicitScheme::add_work() {
  const bool feels_a_share = structure_.model.input.numerics.follows_4c(Switch::partial_coupling_force);
  structure_.work.add_step(structure_, feels_a_share ? Work::CoupledShares{1 - coefficients_.alpha_f}
                                                     : Work::CoupledShares{0.5, 0.5, &applied_before_});
}

void ImplicitScheme::follow_displacements(bool are_supports_imposed) {
  Motion& now = structure_.now;
  const double size = structure_.step_size;
  const Coefficients& c = coefficients_;
  set_sum(now.velocity, {{1, now.displacement}, {-1, before_.displacement}});
  if (!structure_.dynamic.is_static()) {
    set_sum(now.acceleration, {{1 / (c.beta * size * size), now.velocity},
                               {-1 / (c.beta * size), before_.velocity},
                               {-c.old_beta / c.beta, before_.acceleration}});
    set_sum(now.velocity,
            {{1, before_.velocity}, {(1 - c.gamma) * size, before_.acceleration}, {c.gamma * size, now.acceleration}});
    // At a support nothing checks the error of these recurrences, which changes its sign in each step and grows.
    if (!are_supports_imposed || structure_.model.input.numerics.follows_4c(Switch::lagging_reactions)) return;
    structure_.supports.impose(now.velocity, 1);
    structure_.supports.impose(now.acceleration, 2);
  } else if (newton_.predictor == Predictor::Velocity || newton_.predictor == Predictor::Acceleration) {
    set_sum(now.velocity, {{1 / size, now.velocity}});
    set_sum(now.acceleration, {{1 / size, now.velocity}, {-1 / size, before_.velocity}});
  } else {
    set_sum(now.velocity, {});
    set_sum(now.acceleration, {});
    structure_.supports.impose(now.velocity, 1);
    structure_.supports.impose(now.acceleration, 2);
  }
}

Failure ImplicitScheme::evaluate(bool with_tangent, bool are_supports_imposed) {
  const DynamicSettings& dynamic = structure_.dynamic;
  const Coefficients& c = coefficients_;
  const double size = structure_.step_size, share = 1 - c.alpha_f;
  follow_displacements(are_supports_imposed);
  Stiffness stiffness = with_tangent ? system_.tangent().begin(share) : Stiffness{};
  stiffness.by_velocity = c.gamma / (c.beta * size);
  structure_.find_force_residual(time_, before_.displacement, stiffness);
  // 4C gives the applied forces no share of the old state.
  const double old_share = structure_.model.input.numerics.follows_4c(Switch::partial_coupling_force) ? 0 : c.alpha_f;
  set_sum(residual_, {{share, structure_.force_residual},
                      {c.alpha_f, force_residual_before_},
                      {-share, structure_.applied},
                      {-old_share, applied_before_}});
  if (structure_.mass) {
    structure_.mass->add_product(1 - c.alpha_m, structure_.now.acceleration, residual_);
    structure_.mass->add_product(c.alpha_m, before_.acceleration, residual_);
  }
  if (with_tangent && structure_.mass) {
    const double by_velocity = share * stiffness.by_velocity;
    system_.tangent().add_inertia((1 - c.alpha_m) / (c.beta * size * size) + by_velocity * dynamic.damping_by_mass(),
                                  by_velocity * dynamic.damping_by_stiffness());
  }
  has_new_tangent_ = with_tangent;
  set_sum(free_residual_, {{-1, residual_}});
  structure_.supports.project(free_residual_);
  return structure_.take_fault();
}

/// Solves for `free_residual_`.
Failure ImplicitScheme::find_correction(double tolerance) {
  if (has_new_tangent_) {
    system_.take_tangent();
    tangent_step_size_ = structure_.model.has_constant_tangent() ? structure_.step_size : 0;
  }
  const linalg::Outcome outcome =
      system_.solve(free_residual_, correction_, newton_.linear_tolerance.value_or(tolerance));
  if (!outcome.is_solved)
    return outcome.iterations > 0
               ? text("the linear solver stops at a relative residual of ", outcome.relative_residual)
               : "the tangent is singular";
  structure_.partition.share(correction_);
  structure_.supports.project(correction_);
  return std::nullopt;
}

bool ImplicitScheme::move_by(const Vectors& move) {
  Vectors& displacement = structure_.now.displacement;
  const double share =
      structure_.contact ? structure_.contact->approach(displacement, move, structure_.is_loose.size() > 0) : 1;
  set_sum(displacement, {{1, displacement}, {share, move}});
  return share == 1;
}

/// Surfaces that meet or begin to slip can throw Newton's method back and forth. Then it goes only about as far as the
/// residual still does work along the correction (Matthies & Strang 1979).
void ImplicitScheme::search_line(bool has_stalled) {
  constexpr int most_trials = 6;
  constexpr double allowed_overshoot = 0.5;
  const int count = structure_.partition.own_count();
  const double first_slope = inner_product(correction_, free_residual_, count);
  Vectors &displacement = structure_.now.displacement, &start = prescribed_;
  set_sum(start, {{1, displacement}});
  move_by(correction_);
  for (int trial = 0; trial < most_trials; ++trial) {
    const bool is_sound = !evaluate(false);
    const double slope = inner_product(correction_, free_residual_, count);
    if (is_sound && (!has_stalled || slope >= -allowed_overshoot * std::abs(first_slope))) return;
    set_sum(displacement, {{0.5, start}, {0.5, displacement}});
  }
}

Failure ImplicitScheme::predict() {
  const Predictor predictor = *std::exchange(predictor_, std::nullopt);
  Vectors& displacement = structure_.now.displacement;
  const double size = structure_.step_size;
  if (predictor != Predictor::Tangent) {
    set_sum(displacement, {{1, displacement},
                           {predictor != Predictor::Displacement ? size : 0, before_.velocity},
                           {predictor == Predictor::Acceleration ? size * size / 2 : 0, before_.acceleration}});
    structure_.supports.impose(displacement, 0);
    return std::nullopt;
  }
  // Where surfaces meet on the way, it stops and goes on with their stiffness, until the supports have arrived.
  for (int pass = 0; pass <= newton_.most_iterations; ++pass) {
    if (Failure failure = evaluate(true, false)) return failure;
    set_sum(prescribed_, {{1, displacement}});
    structure_.supports.impose(prescribed_, 0);
    set_sum(prescribed_, {{1, prescribed_}, {-1, displacement}});
    system_.tangent().add_product(-1, prescribed_, free_residual_);
    structure_.supports.project(free_residual_);
    if (structure_.contact)
      largest_first_residual_ =
          std::max(largest_first_residual_, norm_of(free_residual_, structure_.partition.own_count(), newton_.norm));
    if (Failure failure = find_correction(structure_.model.has_constant_tangent() ? 1e-8
                                          : structure_.contact                    ? 1e-3
                                                                                  : 1e-5))
      return failure;
    set_sum(correction_, {{1, correction_}, {1, prescribed_}});
    if (!move_by(correction_)) continue;
    structure_.supports.impose(displacement, 0);
    return std::nullopt;
  }
  return "its surfaces do not come to rest against each other";
}

/// An iterative solver need not go far below what Newton's method asks for, nor below what that can gain in this
/// iteration, which is about the square of what it gained in the last (Eisenstat & Walker 1996).
double ImplicitScheme::linear_tolerance(const Norms& norms) const {
  constexpr double tightest = 1e-10, tightest_if_nonlinear = 1e-6, loosest_while_far_off = 1e-3, loosest = 1e-2;
  const double wanted = bound_of(newton_.residual_tolerance, newton_.residual_reference, norms.first_residual,
                                 newton_.doubts_residual_test);
  const double gain = norms.last_residual > 0 ? norms.residual / norms.last_residual : 1;
  const double useful = structure_.model.has_constant_tangent() || newton_.accepts_last_iterate
                            ? tightest
                            : std::clamp(gain * gain, tightest_if_nonlinear, loosest_while_far_off);
  return norms.residual > 0 ? std::clamp(0.1 * wanted / norms.residual, useful, loosest) : useful;
}

bool ImplicitScheme::has_converged(const Norms& norms) const {
  const bool is_corrected = std::isfinite(norms.correction);
  // Rounding in the strains leaves corrections that are tiny beside the body, however small the load, and stop falling.
  const bool has_stalled = !has_absolute_tolerances_ && is_corrected && norms.correction >= norms.last_correction / 4 &&
                           norms.correction <= 1e-11 * (body_size_ + norms.displacement);
  if (has_stalled || (is_corrected && norms.correction <= 1e-13 * norms.displacement)) return true;
  if (structure_.model.input.converges_to_rounding)
    return is_corrected && norms.correction <= 1e-10 * norms.displacement;
  const bool is_balanced = norms.residual <= bound_of(newton_.residual_tolerance, newton_.residual_reference,
                                                      norms.first_residual, newton_.doubts_residual_test);
  const bool is_settled = norms.correction <= bound_of(newton_.correction_tolerance, newton_.correction_reference,
                                                       norms.displacement, newton_.doubts_correction_test);
  return newton_.needs_both ? is_balanced && is_settled : is_balanced || is_settled;
}

Failure ImplicitScheme::solve() {
  if (Failure failure = predictor_ ? predict() : std::nullopt) return failure;
  const int count = structure_.partition.own_count();
  // A step that unloads the body leaves no displacement to measure against.
  const double displacement_before = has_absolute_tolerances_ ? 0 : norm_of(before_.displacement, count, newton_.norm);
  Norms norms;
  for (int iteration = 0;; ++iteration) {
    // The last pass needs no tangent, which costs far more than the forces. One that may be the last finds them first.
    norms.residual = 0;
    const bool may_be_last =
        iteration == newton_.most_iterations || (iteration >= newton_.least_iterations && has_converged(norms));
    const bool needs_tangent = tangent_step_size_ != structure_.step_size;
    if (Failure failure = evaluate(needs_tangent && !may_be_last)) return failure;
    norms.residual = norm_of(free_residual_, count, newton_.norm);
    if (!std::isfinite(norms.residual)) return "the forces are not finite";
    if (iteration == 0) {
      largest_first_residual_ = std::max(largest_first_residual_, norms.residual);
      norms.first_residual = has_absolute_tolerances_ ? norms.residual : largest_first_residual_;
    }
    if (iteration >= newton_.least_iterations && has_converged(norms)) return std::nullopt;
    if (iteration == newton_.most_iterations && newton_.accepts_last_iterate) {
      structure_.dynamic.origin.warn("DIVERCONT", "lets the run go on from a step that has not converged");
      return std::nullopt;
    }
    if (iteration == newton_.most_iterations)
      return text("Newton's method does not converge in ", iteration, " iterations (residual ", norms.residual,
                  ", correction ", norms.correction, ')');
    ++effort_.newton_iterations;
    if (Failure failure = needs_tangent && may_be_last ? evaluate(true) : std::nullopt) return failure;
    norms.displacement = std::max(norm_of(structure_.now.displacement, count, newton_.norm), displacement_before);
    if (Failure failure = find_correction(linear_tolerance(norms))) return failure;
    norms.last_residual = norms.residual;
    norms.last_correction = std::exchange(norms.correction, norm_of(correction_, count, newton_.norm));
    constexpr double of_progress = 0.7;
    structure_.contact ? search_line(norms.correction > of_progress * norms.last_correction)
                       : static_cast<void>(move_by(correction_));
  }
}

/// The scheme's own residual is a mean over the step, and so are its accelerations unless RHO_INF is 1.
void ImplicitScheme::find_residual(Vectors& residual) {
  if (structure_.model.input.numerics.follows_4c(Switch::lagging_reactions)) return set_sum(residual, {{1, residual_}});
  set_sum(residual, {{1, structure_.force_residual}, {-1, structure_.applied}});
  if (!structure_.mass) return;
  structure_.find_accelerations(correction_, true);
  structure_.mass->add_product(1, correction_, residual);
}

}  // namespace sluice::solid
