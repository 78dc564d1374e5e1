#pragma once

// The coefficients of the integrators. They are data, so one kernel serves all methods of a kind.

namespace sluice::ode {

/// An embedded pair in the form of Hairer & Wanner (1996, IV.7.25), which needs no product with the Jacobian J:
///
///   (1 / (h gamma_0) - J) k_i = f(t + alpha_i h, y + sum a_ij k_j) + sum c_ij k_j / h + gamma_i h df/dt
///
/// The step gives y + sum m_i k_i, with the error sum e_i k_i. An explicit method has k_i = h f(...).
struct Tableau {
  static constexpr int most_stages = 6;

  int stages;
  int order, order_of_estimate;
  double a[most_stages][most_stages - 1], c[most_stages][most_stages - 1];
  double alpha[most_stages], gamma[most_stages], m[most_stages], e[most_stages];
  int stage_with_old_rate;  ///< it evaluates f where the stage before did; zero if there is none
};

struct Explicit : Tableau {};
struct Rosenbrock : Tableau {};

/// Fehlberg (1969), of order 4 with an estimate of order 5. For systems that are not stiff.
Explicit fehlberg45();

/// L-stable and of order 3 (Sandu and others 1997). The cheapest step.
Rosenbrock ros3();

/// L-stable and of order 4 (Hairer & Wanner 1996).
Rosenbrock ros4();

/// Stiffly accurate and of order 3 (Sandu and others 1997). For loose tolerances.
Rosenbrock rodas3();

/// Stiffly accurate and of order 4 (Hairer & Wanner 1996). For tight ones.
Rosenbrock rodas4();

}  // namespace sluice::ode
