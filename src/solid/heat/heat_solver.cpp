#include "solid/heat/heat_solver.hpp"

#include <numeric>
#include <set>

#include "core/memory/array_operations.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "solid/setup/patches.hpp"
#include "solvers/smoothed_aggregation.hpp"

namespace sluice::solid::heat {
namespace {

using Kind = Inflow::Law::Kind;
using solvers::update;

Prescription on_all_nodes(const Amount& amount, int count) {
  Prescription all{amount};
  std::vector<int> nodes(count);
  std::iota(nodes.begin(), nodes.end(), 0);
  upload(all.nodes, nodes);
  return all;
}

}  // namespace

HeatSolver::HeatSolver(const ListedMesh& own_mesh, const Settings& settings, const Functions& functions)
    : mesh(own_mesh),
      partition(mesh),
      temperatures("solid::heat::temperatures", partition.count()),
      rates("solid::heat::rates", partition.count()),
      of_work("solid::heat::of_work", partition.count()),
      from_outside("solid::heat::from_outside", partition.count()),
      settings_(settings),
      conduction_(mesh, partition, settings),
      is_anchored_(partition.count()),
      before_("solid::heat::before", partition.count()),
      rates_before_("solid::heat::before", partition.count()),
      outflows_before_("solid::heat::before", partition.count()),
      residual_("solid::heat::residual", partition.count()),
      correction_("solid::heat::correction", partition.count()),
      matrix_(partition.halo(), Matrix(conduction_.graph)) {
  add_conditions(functions);
  if (settings.dynamic.is_static()) check_steady_state_exists();
}

void HeatSolver::add_conditions(const Functions& functions) {
  const input::Origin& origin = settings_.dynamic.origin;
  const Scaled first = settings_.start == Settings::Start::ByFunction ? Scaled{1, settings_.first_function}
                                                                      : Scaled{settings_.first_temperature};
  at_start_.push_back(on_all_nodes({first, functions, origin.of("INITFUNCNO")}, partition.count()));
  std::vector<int> places(partition.count(), -1);
  const auto prescribe = [&](const ScalarCondition& condition, int dimension, std::vector<Prescription>& list) {
    std::vector<int> nodes = nodes_of(mesh, find_set(mesh, condition.node_set, dimension, condition.origin));
    for (int& node : nodes) node = partition.local(node);
    upload(list.emplace_back(Prescription{{condition.scaled, functions, condition.origin.of("FUNCT")}}).nodes, nodes);
    return nodes;
  };
  for (int dimension = 3; dimension >= 0; --dimension) {
    for (const ScalarCondition& condition : settings_.at_start[dimension]) prescribe(condition, dimension, at_start_);
    for (const ScalarCondition& condition : settings_.held[dimension]) {
      if (!condition.is_on) continue;
      for (const int node : prescribe(condition, dimension, held_)) {
        places[node] = 0;
        is_anchored_[node] = true;
      }
    }
    for (const ScalarCondition& condition : settings_.inflows[dimension]) {
      if (condition.is_on)
        add_inflow(condition, dimension, {Kind::Given, {condition.scaled, functions, condition.origin.of("FUNCT")}},
                   condition.is_total);
    }
  }
  upload(constraints_.places, places);
  upload(constraints_.projections, {{}});
  for (const Kind kind : {Kind::Convection, Kind::Radiation}) {
    for (const SurroundingsCondition& own : kind == Kind::Convection ? settings_.convection : settings_.radiation) {
      Inflow::Law law{kind,
                      {own.coefficient, functions, own.origin.of("funct")},
                      {own.temperature, functions, own.origin.of("surtempfunct")},
                      settings_.absolute_zero};
      if (kind == Kind::Radiation) law.amount.value *= settings_.stefan_boltzmann;
      add_inflow(own, 2, law, false);
    }
  }
}

void HeatSolver::add_inflow(const Condition& condition, int dimension, const Inflow::Law& law, bool is_total) {
  const std::size_t first = inflows_.size();
  Inflow::Law unit{Kind::Given, {}};
  unit.amount.value = 1;
  clear_on_device(residual_);
  for (const auto& [width, patches] : find_patches(mesh, condition, dimension, nullptr, settings_.numerics)) {
    const std::vector<int> nodes = partition.choose(patches, width);
    inflows_.emplace_back(unit, dimension, width, nodes, partition.own_count())
        .subtract(0, conduction_.positions, temperatures, residual_);
    for (const int node : nodes)
      is_anchored_[node] = is_anchored_[node] || (law.kind != Kind::Given && law.amount.value > 0);
  }
  const double size = is_total ? -total_of(residual_, partition.own_count()) : 1;
  for (Inflow& inflow : std::span(inflows_).subspan(first)) {
    inflow.law = law;
    inflow.law.amount.value /= size;
  }
}

void HeatSolver::check_steady_state_exists() const {
  const std::vector<int> names = name_bodies(mesh, partition);
  std::set<int> own;
  for (int node = 0; node < partition.count(); ++node) {
    if (is_anchored_[node]) own.insert(names[partition.in_mesh(node)]);
  }
  const std::vector<int> all = mpi::gather(std::vector(own.begin(), own.end()));
  const std::set anchored(all.begin(), all.end());
  mpi::together([&] {
    for (const int name : names) {
      if (!anchored.contains(name))
        settings_.dynamic.origin.fail(
            "DYNAMICTYPE", text("the body with node ", name,
                                " has no steady temperature; hold one somewhere, or give it convection or radiation"));
    }
  });
}

void HeatSolver::start(double time, bool is_continued) {
  time_ = time;
  if (is_continued) return;
  for (const Prescription& own : at_start_) own.impose(time, conduction_.positions, temperatures);
  if (settings_.dynamic.scheme != SchemeType::OneStepTheta) return;  // the others do not look at the flows of the start
  for (const Prescription& own : held_) own.impose(time, conduction_.positions, temperatures);
}

void HeatSolver::find_outflows(double time, Scalars& outflows) {
  multiply(conduction_.conductance, partition.own_count(), temperatures, 0, outflows);
  for (Inflow& inflow : inflows_) inflow.subtract(time, conduction_.positions, temperatures, outflows);
}

/// Generalised alpha is that of Jansen, Whiting & Hulbert (2000). Its first step is Euler's, which needs no rate.
void HeatSolver::begin_step(double start, double size) {
  const double rho = settings_.spectral_radius;
  gamma_ = alpha_m_ = alpha_f_ = settings_.dynamic.scheme == SchemeType::OneStepTheta ? settings_.theta : 1;
  if (settings_.dynamic.scheme == SchemeType::GenAlpha && last_step > 0) {
    gamma_ = alpha_f_ = 1 / (1 + rho);
    alpha_m_ = alpha_f_ + (1 - rho) / (1 + rho) * size / (size + last_step);
  }
  time_ = start + size;
  size_ = last_step = size;
  copy_on_device(before_, temperatures);
  copy_on_device(rates_before_, rates);
  if (alpha_f_ < 1) find_outflows(start, outflows_before_);
  // Newton's method cannot start where radiation has no slope, and from above it falls steadily.
  if (settings_.dynamic.is_static() && !settings_.radiation.empty()) {
    Amount hot;
    hot.value = settings_.absolute_zero + 1000;
    on_all_nodes(hot, partition.count()).impose(time_, conduction_.positions, temperatures);
  }
  for (const Prescription& own : held_) own.impose(time_, conduction_.positions, temperatures);
}

void HeatSolver::evaluate() {
  const NodeHalo& halo = *partition.halo();
  find_outflows(time_, residual_);
  if (alpha_f_ < 1) update(halo, residual_, alpha_f_, 1 - alpha_f_, outflows_before_);
  update(halo, residual_, 1, -1, of_work);
  update(halo, residual_, 1, -1, from_outside);
  if (settings_.dynamic.is_static()) return;
  update(halo, rates, 0, 1, temperatures);
  update(halo, rates, 1, -1, before_);
  update(halo, rates, 1 / (gamma_ * size_), 1 - 1 / gamma_, rates_before_);
  update(halo, correction_, 0, alpha_m_, rates);
  update(halo, correction_, 1, 1 - alpha_m_, rates_before_);
  halo.share(correction_);
  multiply(conduction_.capacity, halo.own_count(), correction_, 1, residual_);
}

void HeatSolver::correct() {
  constexpr double tolerance = 1e-10, good_enough = 1e-6;
  constexpr int most_iterations = 1000, too_slow = 30;
  const std::array factors{alpha_f_, settings_.dynamic.is_static() ? 0 : alpha_m_ / (gamma_ * size_)};
  const bool varies = std::ranges::any_of(inflows_, [](const Inflow& own) {
    return own.law.kind == Kind::Radiation || (own.law.kind == Kind::Convection && own.law.amount.function != nullptr);
  });
  if (!multigrid_ || varies || factors != factors_of_matrix_) {
    factors_of_matrix_ = factors;
    conduction_.combine(factors[0], factors[1], matrix_.matrix);
    for (const Inflow& inflow : inflows_) inflow.add_slopes(alpha_f_, matrix_.matrix);
    constraints_.constrain(matrix_.matrix);
    if (multigrid_ && last_iterations_ < too_slow) {
      multigrid_->follow_operator();
    } else {
      solvers::Blocks<1, 1> modes("solid::heat::modes");
      upload(modes, std::vector<solvers::Dense<1, 1>>(partition.own_count(), {{{1}}}));
      constraints_.project(modes, partition.own_count());
      multigrid_ = make_multigrid(matrix_, std::move(modes));
    }
  }
  constraints_.project(residual_, partition.own_count());
  const solvers::Progress progress =
      krylov_.solve(matrix_, *multigrid_, residual_, correction_, {tolerance, most_iterations, most_iterations, true});
  iterations_ += last_iterations_ = progress.iterations;
  if (!(progress.relative_residual < good_enough))
    throw Breakdown(text("the heat fails at t = ", time_, ": its linear solver stops at a relative residual of ",
                         progress.relative_residual));
  constraints_.project(correction_, partition.own_count());
  update(*partition.halo(), temperatures, 1, -1, correction_);
  partition.share(temperatures);
}

void HeatSolver::solve() {
  constexpr int most_iterations = 100;
  constexpr double tolerance = 1e-9;
  const TimedRegion timer("solid::heat");
  const NodeHalo& halo = *partition.halo();
  evaluate();
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    correct();
    const bool has_converged = settings_.radiation.empty() ||
                               dot(halo, correction_, correction_) <=
                                   tolerance * tolerance *
                                       (dot(halo, temperatures, temperatures) +
                                        std::pow(settings_.absolute_zero, 2) * static_cast<double>(halo.total_count()));
    evaluate();
    if (has_converged) return;
  }
  throw Breakdown(
      text("the heat fails at t = ", time_, ": Newton's method does not converge in ", most_iterations, " iterations"));
}

Scalars HeatSolver::held_flows() const {
  Scalars flows("solid::heat::flows");
  copy_on_device(flows, residual_);
  constraints_.project(flows, partition.own_count());
  update(*partition.halo(), flows, -1, 1, residual_);
  if (size_ == 0) clear_on_device(flows);
  return flows;
}

double HeatSolver::heat_content() const {
  Scalars of_nodes("solid::heat::content", partition.count());
  multiply(conduction_.capacity, partition.own_count(), temperatures, 0, of_nodes);
  return total_of(of_nodes, partition.own_count());
}

}  // namespace sluice::solid::heat
