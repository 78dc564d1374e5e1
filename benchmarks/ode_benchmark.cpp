// sluice_ode_benchmark COUNT METHOD:TOLERANCE...: time and error of so many HIRES systems with scattered parameters.

#include <iostream>
#include <map>
#include <random>
#include <span>

#include "core/runtime.hpp"
#include "core/stiff_problems.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"

#ifdef SLUICE_SUNDIALS
#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunmatrix/sunmatrix_dense.h>
#endif

namespace sluice {
namespace {

using test::Hires;
using Factors = test::HiresFactors<double>;

constexpr ode::Interval interval{0, 321.8122};
constexpr double absolute_to_relative = 1e-4;

DualArray<Factors> scattered_factors(int count) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> factor(0.8, 1.2);
  DualArray<Factors> factors("benchmark::factors", count);
  std::generate_n(factors.write(), count, [&] { return Factors{factor(random), factor(random), factor(random)}; });
  return factors;
}

DualArray<double> first_values(int count) {
  DualArray<double> values("benchmark::values", count, Hires::size);
  double* value = values.write();
  for (int i = 0; i < count; ++i, value += Hires::size) {
    value[0] = 1;
    value[7] = 0.0057;
  }
  return values;
}

void run_sluice(const ode::Rosenbrock& method, double tolerance, const DualArray<Factors>& factors,
                DualArray<double>& values) {
  const ode::Control control{tolerance, absolute_to_relative * tolerance};
  if (!ode::Batch()
           .advance(Hires{}, method, control, interval, values, ode::PerSystem<test::HiresFactors>(factors))
           .empty())
    throw std::runtime_error("a system failed");
}

#ifdef SLUICE_SUNDIALS
int find_rate(double time, N_Vector y, N_Vector rate, void* factors) {
  double* rates = N_VGetArrayPointer(rate);
  Hires{}(time, N_VGetArrayPointer(y), *static_cast<const Factors*>(factors), rates);
  return 0;
}

/// CVODE gets the exact Jacobian too.
int find_jacobian(double time, N_Vector y, N_Vector /*rate*/, SUNMatrix jacobian, void* factors, N_Vector /*work*/,
                  N_Vector /*more*/, N_Vector /*yet_more*/) {
  for (int column = 0; column < Hires::size; ++column) {
    ode::Dual<double> varied[Hires::size], rate[Hires::size];
    for (int i = 0; i < Hires::size; ++i) varied[i] = {NV_Ith_S(y, i), i == column ? 1.0 : 0.0};
    Hires{}(ode::Dual<double>{time, 0}, varied, *static_cast<const Factors*>(factors), rate);
    for (int row = 0; row < Hires::size; ++row) SM_ELEMENT_D(jacobian, row, column) = rate[row].slope;
  }
  return 0;
}

/// BDF with a dense solver. Its objects are made once.
void run_cvode(double tolerance, const DualArray<Factors>& factors, DualArray<double>& values) {
  const sundials::Context context;
  N_Vector y = N_VMake_Serial(Hires::size, values.write(), context);
  SUNMatrix matrix = SUNDenseMatrix(Hires::size, Hires::size, context);
  SUNLinearSolver solver = SUNLinSol_Dense(y, matrix, context);
  void* cvode = CVodeCreate(CV_BDF, context);
  CVodeInit(cvode, find_rate, interval.start, y);
  CVodeSStolerances(cvode, tolerance, absolute_to_relative * tolerance);
  CVodeSetLinearSolver(cvode, solver, matrix);
  CVodeSetJacFn(cvode, find_jacobian);
  CVodeSetMaxNumSteps(cvode, ode::Control().most_steps);
  for (std::size_t i = 0; i < values.size(); ++i) {
    Factors own = factors.read()[i];
    double time = 0;
    N_VSetArrayPointer(values.write() + i * Hires::size, y);
    CVodeSetUserData(cvode, &own);
    CVodeReInit(cvode, interval.start, y);
    if (CVode(cvode, interval.end, y, &time, CV_NORMAL) < 0) throw std::runtime_error("CVODE failed");
  }
  CVodeFree(&cvode);
  SUNLinSolFree(solver);
  SUNMatDestroy(matrix);
  N_VDestroy(y);
}
#else
void run_cvode(double /*tolerance*/, const DualArray<Factors>& /*factors*/, DualArray<double>& /*values*/) {
  throw std::runtime_error("this was built without SUNDIALS");
}
#endif

/// The root mean square of the relative error, over the systems that the reference has.
double error_of(const DualArray<double>& values, const DualArray<double>& reference) {
  const std::size_t count = reference.size() * Hires::size;
  double sum = 0;
  for (std::size_t k = 0; k < count; ++k) sum += std::pow(values.read()[k] / reference.read()[k] - 1, 2);
  return std::sqrt(sum / static_cast<double>(count));
}

void run(const std::vector<std::string>& arguments) {
  const std::map<std::string, ode::Rosenbrock> methods{
      {"ROS3", ode::ros3()}, {"ROS4", ode::ros4()}, {"RODAS3", ode::rodas3()}, {"RODAS4", ode::rodas4()}};
  if (arguments.size() < 2) throw std::runtime_error("usage: sluice_ode_benchmark 1000000 RODAS4:1e-4 CVODE:1e-5");
  const Runtime runtime;
  const int count = std::stoi(arguments.front()), checked = std::min(count, 4000);
  DualArray<double> reference = first_values(checked);
  run_sluice(ode::rodas4(), 1e-11, scattered_factors(checked), reference);
  const DualArray<Factors> factors = scattered_factors(count);
  std::cout << runtime.layout() << '\n';
  for (const std::string& argument : std::span(arguments).subspan(1)) {
    const std::string name = argument.substr(0, argument.find(':'));
    const double tolerance = std::stod(argument.substr(name.size() + 1));
    DualArray<double> values = first_values(count);
    values.read(MemorySpace::Device);
    factors.read(MemorySpace::Device);
    const Stopwatch watch;
    name == "CVODE" ? run_cvode(tolerance, factors, values) : run_sluice(methods.at(name), tolerance, factors, values);
    const double seconds = watch.seconds();
    std::cout << text(argument, ": ", seconds, " s, error ", error_of(values, reference)) << '\n' << std::flush;
  }
}

}  // namespace
}  // namespace sluice

int main(int argc, char** argv) {
  try {
    sluice::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
}
