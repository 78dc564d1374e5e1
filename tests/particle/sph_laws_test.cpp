#include <gtest/gtest.h>

#include "particle/models/fluid/laws/equation_of_state.hpp"
#include "particle/smoothing_kernels.hpp"

namespace sluice::sph {
namespace {

constexpr double radius = 0.7;

double integral(const KernelShape& shape, int power = 0) {
  constexpr int intervals = 60000;
  const double surface[] = {2, 2 * std::numbers::pi, 4 * std::numbers::pi};
  double sum = 0;
  with_kernel<double>(shape, [&](const auto& kernel) {
    for (int k = 0; k < intervals; ++k) {
      const double r = (k + 0.5) * radius / intervals;
      sum += kernel.value(r) * surface[shape.dimension - 1] * std::pow(r, shape.dimension - 1 + power) * radius /
             intervals;
    }
  });
  return sum;
}

TEST(SmoothingKernel, IntegratesToOneEndsAtItsRadiusAndHasItsSlope) {
  for (const KernelType type : {KernelType::CubicSpline, KernelType::QuinticSpline, KernelType::WendlandC2}) {
    for (int dimension = 1; dimension <= 3; ++dimension) {
      SCOPED_TRACE(testing::Message() << "kernel " << static_cast<int>(type) << " in " << dimension << "D");
      EXPECT_NEAR(integral({type, dimension, radius}), 1, 1e-8);
      EXPECT_NEAR(integral({type, dimension, radius}, 2), dimension * KernelShape(type, dimension, radius).variance(),
                  1e-8);
      with_kernel<double>({type, dimension, radius}, [](const auto& kernel) {
        EXPECT_EQ(kernel.value(1.001 * radius), 0);
        EXPECT_GT(kernel.value(0.999 * radius), 0);
        for (const double r : {0.05, 0.3, 0.4, 0.65}) {
          EXPECT_NEAR(kernel.slope(r), (kernel.value(r + 1e-6) - kernel.value(r - 1e-6)) / 2e-6, 1e-7);
          EXPECT_NEAR(gradient_factor(kernel, r, 1 / r) * r, kernel.slope(r), 1e-12);
        }
      });
    }
  }
}

TEST(SmoothingKernel, TheQuinticSplineOf4CIsTooHighIn3D) {
  EXPECT_NEAR(integral({KernelType::QuinticSpline, 3, radius, true}), 360.0 / 359, 1e-8);
}

TEST(EquationOfState, HasTheBulkModulusAndItsInverse) {
  for (const double exponent : {1.0, 1.4, 7.0}) {
    const EquationOfState tait(1000, 2e6, exponent, 1);
    EXPECT_EQ(tait.pressure(1000), 0);
    EXPECT_NEAR(1000 * (tait.pressure(1000.001) - tait.pressure(999.999)) / 0.002, 2e6, 1e-2);
    for (const double density : {980.0, 1000.0, 1030.0})
      EXPECT_NEAR(tait.density(tait.pressure(density)), density, 1e-10);
  }
}

}  // namespace
}  // namespace sluice::sph
