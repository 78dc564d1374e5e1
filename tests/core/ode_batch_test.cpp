#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

#include "core/stiff_problems.hpp"

namespace sluice {
namespace ode_test {

template <class T>
struct Spring {
  T stiffness, damping;
};

struct Oscillator {
  static constexpr int size = 2;

  template <class Number, class Y, class Data, class Rate>
  SLUICE_INLINE void operator()(const Number& /*t*/, const Y& y, const Data& spring, Rate& rate) const {
    rate[0] = y[1];
    rate[1] = -spring.stiffness * y[0] - spring.damping * y[1];
  }
};

std::vector<ode::Failure> swing(DualArray<double>& values, const DualArray<Spring<double>>& springs, double time) {
  ode::Batch batch;
  return batch.advance(Oscillator{}, ode::rodas4(), {.relative_tolerance = 1e-8}, {0, time}, values,
                       ode::PerSystem<Spring>(springs));
}

struct OscillatorWithJacobian : Oscillator {
  double wrong_by;

  template <class Number, class Y, class Data, class Entry>
  SLUICE_INLINE void jacobian(const Number& /*t*/, const Y& /*y*/, const Data& spring, const Entry& entry) const {
    entry(0, 1) += 1 + wrong_by;
    entry(1, 0) -= spring.stiffness;
    entry(1, 1) -= spring.damping;
  }
};

/// Nonlinear, coupled and driven, with the solution (exp(sin t), 1 / (1 + t)). It uses every function of dual.hpp.
struct Driven {
  static constexpr int size = 2;

  template <class Number, class Y, class Rate>
  SLUICE_INLINE void operator()(const Number& t, const Y& y, ode::NoData /*data*/, Rate& rate) const {
    rate[0] = y[0] * ode::cos(t) + (ode::log(y[0]) - ode::sin(t)) / y[1];
    rate[1] = -ode::pow(y[1], 2) * y[0] * (1.0 / ode::exp(ode::sin(t)));
  }
};

/// It is infinite at t = 1 / y(0).
struct Square {
  static constexpr int size = 1;

  template <class Number, class Y, class Rate>
  SLUICE_INLINE void operator()(const Number& /*t*/, const Y& y, ode::NoData /*data*/, Rate& rate) const {
    rate[0] = y[0] * y[0];
  }
};

/// A <=> B is far quicker than B -> C. The sum of the three stays.
struct FastEquilibrium {
  int size = 3;

  template <class Number, class Y, class Rate>
  SLUICE_INLINE void operator()(const Number& /*t*/, const Y& y, ode::NoData /*data*/, Rate& rate) const {
    const Number net = 3e11 * y[0] - 7e11 * y[1];
    rate[0] = -net;
    rate[1] = net - y[1];
    rate[2] = y[1];
  }
};

}  // namespace ode_test

namespace {

using namespace ode_test;

const std::map<std::string, ode::Rosenbrock> rosenbrock_methods{
    {"ROS3", ode::ros3()}, {"ROS4", ode::ros4()}, {"RODAS3", ode::rodas3()}, {"RODAS4", ode::rodas4()}};

DualArray<double> systems_of(int size, const std::vector<double>& values) {
  DualArray<double> array("test::systems", 0, size);
  array.assign(values);
  return array;
}

template <class Method>
double observed_order(const Method& method) {
  const auto error_with = [&](double step) {
    DualArray<double> values = systems_of(2, {1, 1});
    const ode::Control fixed{.absolute_tolerance = 1e9, .first_step = step, .largest_step = step};
    EXPECT_TRUE(ode::Batch().advance(Driven{}, method, fixed, {0, 1}, values).empty());
    return std::hypot(values.read()[0] - std::exp(std::sin(1.0)), values.read()[1] - 0.5);
  };
  return std::log2(error_with(1.0 / 128) / error_with(1.0 / 256));
}

TEST(OdeBatch, EveryMethodShowsItsOrder) {
  EXPECT_NEAR(observed_order(ode::fehlberg45()), 4, 0.15);
  for (const auto& [name, method] : rosenbrock_methods) EXPECT_NEAR(observed_order(method), method.order, 0.15) << name;
}

TEST(OdeBatch, EachSystemHasItsOwnDataAndStepsWhateverItsNeighbours) {
  constexpr int count = 75;
  DualArray<double> values("test::systems", count, 2);
  DualArray<Spring<double>> springs("test::springs", count);
  for (long i = 0; i < count; ++i) {
    values.write()[2 * i] = 1;
    springs.write()[i] = {static_cast<double>((i + 1) * (i + 1)), 0};
  }
  EXPECT_TRUE(swing(values, springs, 1).empty());
  for (long i = 0; i < count; ++i) {
    EXPECT_NEAR(values.read()[2 * i], std::cos(i + 1), 1e-5);
    DualArray<double> alone = systems_of(2, {1, 0});
    DualArray<Spring<double>> spring("test::spring");
    spring.assign({springs.read()[i]});
    swing(alone, spring, 1);
    EXPECT_EQ(alone.read()[0], values.read()[2 * i]);
  }
  springs.resize(3);
  EXPECT_THROW(swing(values, springs, 1), std::invalid_argument);
}

TEST(OdeBatch, AGivenJacobianIsUsedInPlaceOfTheAutomaticOne) {
  const auto end_of = [](const auto& system) {
    DualArray<double> values = systems_of(2, {1, 0});
    ode::Batch().advance(system, ode::ros3(), {}, {0, 1}, values, Spring<double>{1e6, 1e6 + 1});
    return values.read()[0];
  };
  EXPECT_NEAR(end_of(Oscillator{}), std::exp(-1), 1e-5);
  EXPECT_NEAR(end_of(OscillatorWithJacobian{{}, 0}), end_of(Oscillator{}), 1e-12);
  EXPECT_GT(std::abs(end_of(OscillatorWithJacobian{{}, 1}) - end_of(Oscillator{})), 1e-9);
}

TEST(OdeBatch, ASystemThatFailsIsNamedAndStopsNoOther) {
  DualArray<double> values = systems_of(1, {0.5, 4, -1, NAN, 0.25, 2});
  const std::vector<ode::Failure> failures = ode::Batch().advance(Square{}, ode::fehlberg45(), {}, {0, 1}, values);
  ASSERT_EQ(failures.size(), 3U);
  for (const auto& [k, index, time] : {std::tuple(0, 1, 0.25), {1, 3, 0.0}, {2, 5, 0.5}}) {
    EXPECT_EQ(std::pair(failures[k].index, failures[k].status), std::pair(index, ode::Status::StepVanishes));
    EXPECT_NEAR(failures[k].time, time, 1e-4);
  }
  for (const auto& [index, end] : {std::pair(0, 1.0), {2, -0.5}, {4, 1.0 / 3}})
    EXPECT_NEAR(values.read()[index], end, 1e-4);

  values = systems_of(1, {0.5});
  EXPECT_EQ(ode::Batch().advance(Square{}, ode::fehlberg45(), {.most_steps = 3}, {0, 1}, values).at(0).status,
            ode::Status::TooManySteps);
}

TEST(OdeBatch, NoRosenbrockMethodStepsOverAPole) {
  for (const auto& [name, method] : rosenbrock_methods) {
    DualArray<double> values = systems_of(1, {4, 0.5});
    const std::vector<ode::Failure> failures = ode::Batch().advance(Square{}, method, {}, {0, 1}, values);
    ASSERT_EQ(failures.size(), 1U) << name;
    EXPECT_NEAR(failures[0].time, 0.25, 1e-4) << name;
    EXPECT_NEAR(values.read()[1], 1, 1e-4) << name;
  }
}

TEST(OdeBatch, AVeryStiffSystemKeepsWhatItConserves) {
  for (const auto& [name, method] : rosenbrock_methods) {
    DualArray<double> values = systems_of(3, {1, 0, 0});
    EXPECT_TRUE(ode::Batch().advance(FastEquilibrium{}, method, {}, {0, 1}, values).empty()) << name;
    EXPECT_NEAR(values.read()[0] + values.read()[1] + values.read()[2], 1, 1e-10) << name;
    EXPECT_NEAR(values.read()[2], 1 - std::exp(-0.3), 1e-6) << name;
  }
}

struct Reference {
  double end_time = 0;
  std::vector<double> start, end;
};

/// The table is other people's data, and not part of this repository.
std::map<std::string, Reference> read_references() {
  const char* folder = std::getenv("SLUICE_VALIDATION_DATA");
  std::ifstream file(std::string(folder != nullptr ? folder : "") + "/stiff_ode.csv");
  std::map<std::string, Reference> references;
  std::string line, name;
  for (std::getline(file, line); std::getline(file, line);) {
    std::ranges::replace(line, ',', ' ');
    std::istringstream words(line);
    int component = 0;
    if (!(words >> name)) continue;
    Reference& reference = references[name];
    words >> reference.end_time >> component >> reference.start.emplace_back() >> reference.end.emplace_back();
  }
  return references;
}

double largest_error(const std::string& name, const Reference& reference, const ode::Rosenbrock& method,
                     double tolerance) {
  using test::SmallStiffProblem;
  DualArray<double> values = systems_of(static_cast<int>(reference.start.size()), reference.start);
  const double smallest = std::abs(std::ranges::min(reference.end, {}, [](double y) { return std::abs(y); }));
  const ode::Control control{tolerance, tolerance * smallest, 0, reference.end_time, 1'000'000};
  const ode::Interval interval{0, reference.end_time};
  const SmallStiffProblem small{name == "rober"   ? SmallStiffProblem::rober
                                : name == "orego" ? SmallStiffProblem::orego
                                                  : SmallStiffProblem::vdpol};
  ode::Batch batch;
  const auto failures = name == "hires" ? batch.advance(test::Hires{}, method, control, interval, values,
                                                        test::HiresFactors<double>{1, 1, 1})
                                        : batch.advance(small, method, control, interval, values);
  EXPECT_TRUE(failures.empty());
  double error = 0;
  for (std::size_t k = 0; k < reference.end.size(); ++k)
    error = std::max(error, std::abs(values.read()[k] / reference.end[k] - 1));
  return error;
}

TEST(OdeBatch, EveryRosenbrockMethodMeetsTheTestSet) {
  const std::map<std::string, Reference> references = read_references();
  if (references.empty()) GTEST_SKIP() << "SLUICE_VALIDATION_DATA names no folder with stiff_ode.csv";
  for (const auto& [problem, reference] : references) {
    for (const auto& [name, method] : rosenbrock_methods) {
      std::vector<double> errors{1};
      for (const double tolerance : {1e-4, 1e-6, 1e-8, 1e-10}) {
        const double error = largest_error(problem, reference, method, tolerance);
        EXPECT_LT(error, std::min(errors.back(), 40 * tolerance)) << problem << ' ' << name << ' ' << tolerance;
        errors.push_back(error);
      }
      EXPECT_LT(errors.back(), errors[1] / 100) << problem << ' ' << name;
    }
  }
}

}  // namespace
}  // namespace sluice
