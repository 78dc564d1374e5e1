#pragma once

#include "core/input/keys.hpp"
#include "core/simulation/clock.hpp"
#include "core/vec3.hpp"
#include "linalg/linear_solver.hpp"

namespace sluice::solid {

enum class SchemeType : std::uint8_t { GenAlpha, Statics, OneStepTheta, CentralDifferences };
enum class Predictor : std::uint8_t { Displacement, Velocity, Acceleration, Tangent };
enum class NormKind : std::uint8_t { Euclidean, Sum, Largest };
enum class Reference : std::uint8_t { Absolute, Relative, Either };
enum class LinearMethod : std::uint8_t { Automatic, Device, Direct, Multigrid, Incomplete };

struct NewtonSettings {
  Predictor predictor = Predictor::Displacement;
  double residual_tolerance = 1e-8, correction_tolerance = 1e-10;
  Reference residual_reference = Reference::Absolute, correction_reference = Reference::Absolute;

  /// An absolute test that the input does not spell out in full may be in the wrong units, so it is not enough alone.
  bool doubts_residual_test = false, doubts_correction_test = false;
  bool needs_both = true, accepts_last_iterate = false;
  NormKind norm = NormKind::Euclidean;
  int least_iterations = 0, most_iterations = 50, most_cuts = 6;
  LinearMethod method = LinearMethod::Automatic;
  std::optional<double> linear_tolerance;
  std::string parameter_file;
  int solver_section = -1;

  /// From the start, for so many unknowns.
  bool solves_on_host(double unknowns) const;
  linalg::Method host_method() const;
};

/// The section STRUCTURAL DYNAMIC.
struct DynamicSettings {
  SchemeType scheme = SchemeType::GenAlpha;
  double time_step = 0.05, start_time = 0, end_time = 5;
  int last_step = 200;
  bool shortens_last_step = false;  ///< so that it ends at `end_time`
  Cadence restarts;
  bool is_damped = false, lumps_mass = false, linearises_loads = false, is_plane = false;
  Vec3d gravity;
  double mass_damping = -1, stiffness_damping = -1;
  double stiffening_by_contact = 1;  ///< the factor on the highest frequency
  NewtonSettings newton;
  input::Origin origin;

  bool is_static() const { return scheme == SchemeType::Statics; }
  Schedule schedule() const;
  int step_count() const { return schedule().final_step(0, start_time, time_step); }
  bool is_explicit() const { return scheme == SchemeType::CentralDifferences; }
  double damping_by_mass() const { return is_damped && !is_static() ? mass_damping : 0; }
  double damping_by_stiffness() const { return is_damped && !is_static() ? stiffness_damping : 0; }
};

void declare(input::Keys& keys, DynamicSettings& settings);
/// Only the keys of the steps, which other sections have too.
void declare_steps(input::Keys& keys, DynamicSettings& settings);

/// The section STRUCTURAL DYNAMIC/GENALPHA. Once it is read, the four coefficients are set.
struct GenAlphaSettings {
  double spectral_radius = 1;
  double beta = 0.25, gamma = 0.5, alpha_m = 0.5, alpha_f = 0.5;
  input::Origin origin;

  void follow_spectral_radius();
};

void declare(input::Keys& keys, GenAlphaSettings& settings);

/// The section NATURAL FREQUENCIES.
struct ModalSettings {
  int count = 10;
  input::Origin origin;
};

void declare(input::Keys& keys, ModalSettings& settings);

}  // namespace sluice::solid
