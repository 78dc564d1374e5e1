#pragma once

// Problems of the Test Set for IVP Solvers (University of Bari). benchmarks/ode_benchmark.cpp times HIRES too.

#include "core/ode/batch.hpp"

namespace sluice::test {

template <class T>
struct HiresFactors {
  T source, binding, release;
};

struct Hires {
  static constexpr int size = 8;

  template <class Number, class Y, class Factors, class Rate>
  SLUICE_INLINE void operator()(const Number& /*t*/, const Y& y, const Factors& factors, Rate& rate) const {
    const Number bound = 280 * factors.binding * y[5] * y[7];
    rate[0] = -1.71 * y[0] + 0.43 * y[1] + 8.32 * y[2] + 0.0007 * factors.source;
    rate[1] = 1.71 * y[0] - 8.75 * y[1];
    rate[2] = -10.03 * y[2] + 0.43 * y[3] + 0.035 * y[4];
    rate[3] = 8.32 * y[1] + 1.71 * y[2] - 1.12 * y[3];
    rate[4] = -1.745 * y[4] + 0.43 * y[5] + 0.43 * y[6];
    rate[5] = -bound + 0.69 * y[3] + 1.71 * y[4] - 0.43 * y[5] + 0.69 * y[6];
    rate[6] = bound - 1.81 * factors.release * y[6];
    rate[7] = -rate[6];
  }
};

/// The three others in one, so that they are compiled once. Their size is known only at run time.
struct SmallStiffProblem {
  enum Name : std::uint8_t { rober, orego, vdpol };

  Name name;
  int size = name == vdpol ? 2 : 3;

  template <class Number, class Y, class Rate>
  SLUICE_INLINE void operator()(const Number& /*t*/, const Y& y, ode::NoData /*data*/, Rate& rate) const {
    if (name == rober) {
      rate[0] = -0.04 * y[0] + 1e4 * y[1] * y[2];
      rate[2] = 3e7 * y[1] * y[1];
      rate[1] = -rate[0] - rate[2];
    } else if (name == orego) {
      rate[0] = 77.27 * (y[1] + y[0] * (1.0 - 8.375e-6 * y[0] - y[1]));
      rate[1] = (y[2] - (1.0 + y[0]) * y[1]) / 77.27;
      rate[2] = 0.161 * (y[0] - y[2]);
    } else {
      rate[0] = y[1];
      rate[1] = 1000.0 * (1.0 - y[0] * y[0]) * y[1] - y[0];
    }
  }
};

}  // namespace sluice::test
