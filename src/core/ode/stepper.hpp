#pragma once

// The integration of one pack of systems. batch.hpp is the way in, and says what a System is.

#include <cstdint>
#include <limits>

#include "core/ode/dual.hpp"
#include "core/ode/methods.hpp"
#include "core/ode/storage.hpp"

namespace sluice::ode {

/// A step is accepted if the root mean square of error / (absolute + relative |y|) is at most 1.
struct Control {
  double relative_tolerance = 1e-6, absolute_tolerance = 1e-9;
  double first_step = 0;  ///< zero: a millionth of the interval
  double largest_step = std::numeric_limits<double>::max();
  int most_steps = 100'000;  ///< rejected ones count
};

struct Interval {
  double start, end;
};

enum class Status : std::uint8_t {
  Done,
  TooManySteps,
  StepVanishes  ///< as at a singularity, or where the right-hand side is not finite
};

/// By lane. A system that fails keeps the values of the time that it reached.
struct Outcome {
  Pack<double> time, code;

  SLUICE_INLINE Status status(int lane) const { return static_cast<Status>(static_cast<int>(lane_of(code, lane))); }
};

template <class System>
concept HasAmounts = requires(const System& system) { system.is_amount(0); };

template <class System, class Method, class Storage>
class Stepper {
 public:
  using T = Pack<double>;
  using Vector = typename Storage::template Vector<T>;

  /// The packs that it takes from a work buffer.
  static constexpr long packs_for(long size) { return size * (size + 9 + Tableau::most_stages); }

  Vector y;

  SLUICE_INLINE Stepper(const System& system, const Method& method, Storage storage)
      : y(storage.template vector<T>()),
        system_(system),
        method_(method),
        trial_(storage.template vector<T>()),
        correction_(storage.template vector<T>()),
        rate_(storage.template vector<T>()),
        by_time_(storage.template vector<T>()),
        varied_(storage.template vector<Dual<T>>()),
        varied_rate_(storage.template vector<Dual<T>>()),
        matrix_(storage.template matrix<T>()) {
    SLUICE_UNROLL
    for (Vector& k : k_) k = storage.template vector<T>();
    storage_ = storage;
  }

  /// Every lane has its own step, and none depends on the others. Those that are done idle until all are.
  template <class Data>
  SLUICE_INLINE Outcome advance(const Control& control, const Interval& interval, const Data& data) {
    constexpr double running = -1, safety = 0.9, most_shrinking = 0.2, most_growth = 6;
    // An amount may run out more suddenly than the time can resolve, and steps that leave the time as it is get past
    // that.
    constexpr double resolution = HasAmounts<System> ? 1e12 : 0.1;
    const double exponent = -0.5 / (at_most(method_.order, method_.order_of_estimate) + 1);
    const T end = broadcast<T>(interval.end);
    T t = broadcast<T>(interval.start), code = broadcast<T>(interval.start < interval.end ? running : 0);
    T wanted = broadcast<T>(control.first_step > 0 ? control.first_step : 1e-6 * (interval.end - interval.start));
    T growth = broadcast<T>(most_growth);
    for (int step = 0; step < control.most_steps && any(code == running); ++step) {
      wanted = at_most(wanted, control.largest_step);
      const Mask<T> is_running = code == running, is_last = both(is_running, wanted >= end - t);
      const T h = is_last ? end - t : wanted;
      const T error = attempt(control, t, h, data);
      const Mask<T> is_accepted = both(is_running, error <= 1);
      SLUICE_UNROLL
      for (int i = 0; i < size(); ++i) y[i] = is_accepted ? trial_[i] : y[i];
      t = is_accepted ? (is_last ? end : t + h) : t;

      const T ideal = safety * ode::pow(error, exponent);
      const T factor = ideal > most_shrinking ? (ideal < growth ? ideal : growth) : broadcast<T>(most_shrinking);
      wanted = is_running ? factor * h : wanted;
      growth = broadcast<T>(1) + only_where(is_accepted, broadcast<T>(most_growth - 1));
      code = both(is_running, t + resolution * wanted == t) ? code_of(Status::StepVanishes) : code;
      code = both(is_running, t >= end) ? code_of(Status::Done) : code;
    }
    return {t, code == running ? code_of(Status::TooManySteps) : code};
  }

 private:
  static constexpr bool is_implicit = std::is_same_v<Method, Rosenbrock>;

  /// What a system's `jacobian` fills.
  struct Entries {
    Stepper& stepper;
    SLUICE_INLINE T& operator()(int row, int column) const { return stepper.entry(row, column); }
  };

  static SLUICE_INLINE T code_of(Status status) { return broadcast<T>(static_cast<int>(status)); }

  static SLUICE_INLINE bool any(const Mask<T>& mask) {
    bool found = false;
    for (int lane = 0; lane < lanes<T>; ++lane) found = found || lane_of(mask, lane) != 0;
    return found;
  }

  SLUICE_INLINE int size() const { return storage_.size(); }
  SLUICE_INLINE T& entry(int row, int column) { return matrix_[row * size() + column]; }

  /// Leaves the result in `trial_`, and returns the square of the scaled error.
  template <class Data>
  SLUICE_INLINE T attempt(const Control& control, const T& t, const T& h, const Data& data) {
    const T per_step = 1 / h;
    T orientation = broadcast<T>(1);
    [[maybe_unused]] T shift{};
    [[maybe_unused]] Mask<T> is_blurred{};
    [[maybe_unused]] T fastest{};
    if constexpr (is_implicit) {
      shift = per_step / method_.gamma[0];
      linearise(t, data);
      is_blurred = rounds_away(shift);
      orientation = factorise(shift);
      if constexpr (HasAmounts<System>) fastest = largest_amount(rate_);
    }
    SLUICE_UNROLL
    for (int s = 0; s < Tableau::most_stages; ++s) {
      if (s >= method_.stages) continue;
      if (s == 0 ? !is_implicit : s != method_.stage_with_old_rate) {
        SLUICE_UNROLL
        for (int i = 0; i < size(); ++i) trial_[i] = y[i] + combination(method_.a[s], s, i);
        system_(t + method_.alpha[s] * h, trial_, data, rate_);
      }
      SLUICE_UNROLL
      for (int i = 0; i < size(); ++i) {
        if constexpr (is_implicit) {
          k_[s][i] = rate_[i] + per_step * combination(method_.c[s], s, i) + method_.gamma[s] * h * by_time_[i];
        } else {
          k_[s][i] = h * rate_[i];
        }
      }
      if constexpr (is_implicit) {
        SLUICE_UNROLL
        for (int i = 0; i < size(); ++i) trial_[i] = k_[s][i];
        solve(k_[s]);
        if (any(is_blurred)) [[unlikely]]
          orientation = refine(k_[s], is_blurred, t, shift, data) ? T{} : orientation;
      }
    }

    T sum{};
    SLUICE_UNROLL
    for (int i = 0; i < size(); ++i) {
      trial_[i] = y[i] + combination(method_.m, method_.stages, i);
      const T before = y[i] < 0 ? -y[i] : y[i], after = trial_[i] < 0 ? -trial_[i] : trial_[i];
      const T scale = control.absolute_tolerance + control.relative_tolerance * (before > after ? before : after);
      const T error = combination(method_.e, method_.stages, i) / scale;
      sum += error * error;
    }
    if constexpr (HasAmounts<System>) orientation = settle_amounts(control, h * fastest) ? orientation : T{};
    // A negative determinant means that the step has outrun a growing mode, which the estimate may not see.
    return orientation > 0 ? sum / static_cast<double>(size()) : broadcast<T>(1e30);
  }

  /// By size.
  SLUICE_INLINE T largest_amount(const Vector& values) const {
    T largest{};
    for (int i = 0; i < size(); ++i) {
      const T magnitude = values[i] < 0 ? -values[i] : values[i];
      if (system_.is_amount(i)) largest = magnitude > largest ? magnitude : largest;
    }
    return largest;
  }

  /// Whether the amounts of the trial can be accepted. Only rounding may have taken one below zero, and that is cut
  /// off. `turnover` is what the fastest rate would make in the step; its rounding must not show in conserved sums.
  SLUICE_INLINE Mask<T> settle_amounts(const Control& control, const T& turnover) {
    const T scale = largest_amount(y) + largest_amount(trial_) + control.absolute_tolerance;
    Mask<T> is_sound = turnover <= 1e3 * scale;
    for (int i = 0; i < size(); ++i) {
      if (!system_.is_amount(i)) continue;
      is_sound = both(is_sound, trial_[i] >= -1e-15 * scale);
      trial_[i] = at_least(trial_[i], 0.0);
    }
    return is_sound;
  }

  SLUICE_INLINE T combination(const double* weights, int count, int i) const {
    T sum{};
    SLUICE_UNROLL
    for (int s = 0; s < Tableau::most_stages; ++s) {
      if (s < count) sum += weights[s] * k_[s][i];
    }
    return sum;
  }

  /// Finds the rate, its derivative by time, and the Jacobian.
  template <class Data>
  SLUICE_INLINE void linearise(const T& t, const Data& data) {
    SLUICE_UNROLL
    for (int i = 0; i < size(); ++i) varied_[i] = {y[i], T{}};
    system_(Dual<T>{t, broadcast<T>(1)}, varied_, data, varied_rate_);
    SLUICE_UNROLL
    for (int i = 0; i < size(); ++i) {
      rate_[i] = varied_rate_[i].value;
      by_time_[i] = varied_rate_[i].slope;
    }
    if constexpr (requires(Entries entries) { system_.jacobian(t, y, data, entries); }) {
      SLUICE_UNROLL
      for (int k = 0; k < size() * size(); ++k) matrix_[k] = T{};
      system_.jacobian(t, y, data, Entries{*this});
    } else {
      SLUICE_UNROLL
      for (int column = 0; column < size(); ++column) {
        varied_[column].slope = broadcast<T>(1);
        system_(Dual<T>{t, T{}}, varied_, data, varied_rate_);
        varied_[column].slope = T{};
        SLUICE_UNROLL
        for (int row = 0; row < size(); ++row) entry(row, column) = varied_rate_[row].slope;
      }
    }
  }

  /// Whether the shift loses five digits or more beside the diagonal of J.
  SLUICE_INLINE Mask<T> rounds_away(const T& shift) {
    T largest{};
    SLUICE_UNROLL
    for (int i = 0; i < size(); ++i) largest = -entry(i, i) > largest ? -entry(i, i) : largest;
    return largest > 1e5 * shift;
  }

  /// Turns J into the LU factors of shift - J, with the inverses of the pivots. Rows are not exchanged, since lanes
  /// would not agree on them. A bad pivot spoils the step, and the smaller one that follows has a stronger diagonal.
  /// Returns the sign of the determinant.
  SLUICE_INLINE T factorise(const T& shift) {
    T sign = broadcast<T>(1);
    SLUICE_UNROLL
    for (int k = 0; k < size() * size(); ++k) matrix_[k] = -matrix_[k];
    SLUICE_UNROLL
    for (int pivot = 0; pivot < size(); ++pivot) {
      const T inverse = entry(pivot, pivot) = 1 / (entry(pivot, pivot) + shift);
      sign = inverse < 0 ? -sign : sign;
      SLUICE_UNROLL
      for (int row = pivot + 1; row < size(); ++row) {
        const T factor = entry(row, pivot) *= inverse;
        SLUICE_UNROLL
        for (int column = pivot + 1; column < size(); ++column) entry(row, column) -= factor * entry(pivot, column);
      }
    }
    return sign;
  }

  SLUICE_INLINE void solve(Vector& x) {
    SLUICE_UNROLL
    for (int row = 1; row < size(); ++row) {
      T value = x[row];
      SLUICE_UNROLL
      for (int column = 0; column < row; ++column) value -= entry(row, column) * x[column];
      x[row] = value;
    }
    SLUICE_UNROLL
    for (int row = size() - 1; row >= 0; --row) {
      T value = x[row];
      SLUICE_UNROLL
      for (int column = size() - 1; column > row; --column) value -= entry(row, column) * x[column];
      x[row] = value * entry(row, row);
    }
  }

  /// Iterative refinement, for the right-hand side in `trial_`. J x is the derivative of f along x, in which fast terms
  /// cancel as they do in f. In the rounded entries of J they do not, and what f conserves would drift. Amounts are
  /// refined down to their rounding, and other unknowns once. Returns the lanes that did not get there.
  template <class Data>
  SLUICE_INLINE Mask<T> refine(Vector& x, Mask<T> is_wanted, const T& t, const T& shift, const Data& data) {
    constexpr int most_passes = 12;
    for (int pass = 0; pass < most_passes && any(is_wanted); ++pass) {
      SLUICE_UNROLL
      for (int i = 0; i < size(); ++i) varied_[i] = {y[i], x[i]};
      system_(Dual<T>{t, T{}}, varied_, data, varied_rate_);
      SLUICE_UNROLL
      for (int i = 0; i < size(); ++i) correction_[i] = (trial_[i] + varied_rate_[i].slope) - shift * x[i];
      solve(correction_);
      SLUICE_UNROLL
      for (int i = 0; i < size(); ++i) x[i] = is_wanted ? x[i] + correction_[i] : x[i];
      if constexpr (HasAmounts<System>) {
        is_wanted = both(is_wanted, largest_amount(correction_) > 1e-13 * (largest_amount(y) + largest_amount(x)));
      } else {
        return Mask<T>{};
      }
    }
    return is_wanted;
  }

  const System& system_;
  const Method& method_;
  Vector trial_, correction_, rate_, by_time_;
  typename Storage::template Vector<Dual<T>> varied_, varied_rate_;
  typename Storage::template Matrix<T> matrix_;
  Vector k_[Tableau::most_stages];
  Storage storage_;
};

}  // namespace sluice::ode
