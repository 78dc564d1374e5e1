#pragma once

// Advances many small, independent systems y' = f(t, y, data), each with its own adaptive step. See docs/ode.md.
//
// A System is a small value with these members, all usable on the device:
//
//   static constexpr int size             or `int size`, if it is known only at run time
//   operator()(t, y, data, rate)          a template: sets rate[i] from y[i]; `t` has their number type
//   jacobian(t, y, data, entry)           optional: sets those entry(row, column) that are not zero
//   is_amount(i)                          optional: whether y[i] is an amount, which starts and stays at zero or above
//   rests(y)                              optional: whether in all lanes y is finite and stays as it is for ever

#include <stdexcept>
#include <vector>

#include "core/loops.hpp"
#include "core/memory/dual_array.hpp"
#include "core/ode/stepper.hpp"
#include "core/simd/lanes.hpp"

namespace sluice::ode {
namespace detail {

template <class System>
concept HasFixedSize = !std::is_member_pointer_v<decltype(&System::size)>;

template <class System, class Vector>
concept CanRest = requires(const System& system, const Vector& y) { system.rests(y); };

/// The workers take blocks of systems in turn.
template <class System, class Method, class Items>
struct Work {
  static constexpr int width = Lanes<double>::width, block = on_gpu ? 1 : 8 * width;

  System system;
  Method method;
  Control control;
  Interval interval;
  Items items;
  IndexRange range;
  int workers;
  char* buffer;

  static SLUICE_INLINE long bytes_for(int size) {
    return sizeof(Pack<double>) * Stepper<System, Method, InBuffer>::packs_for(size);
  }

  SLUICE_INLINE void operator()(int worker) const {
    if constexpr (HasFixedSize<System>) {
      run(worker, InRegisters<System::size>{});
    } else if constexpr (on_gpu) {
      run(worker, InBuffer{system.size, buffer, worker, workers});
    } else {
      run(worker, InBuffer{system.size, buffer + worker * bytes_for(system.size), 0, 1});
    }
  }

  template <class Storage>
  SLUICE_INLINE void run(int worker, const Storage& storage) const {
    Stepper<System, Method, Storage> stepper(system, method, storage);
    for (long start = range.begin + long{worker} * block; start < range.end; start += long{workers} * block) {
      for (int first = static_cast<int>(start); first < start + block && first < range.end; first += width) {
        const Lanes<double> lanes{first, first, at_most(first + width, range.end)};
        const auto data = items.load(lanes, stepper.y);
        if constexpr (CanRest<System, decltype(stepper.y)>) {
          if (system.rests(stepper.y)) continue;
        }
        items.store(lanes, stepper.y, stepper.advance(control, interval, data));
      }
    }
  }
};

}  // namespace detail

/// For systems whose values lie anywhere. `items.load(lanes, y)` fills y and returns the data, and
/// `items.store(lanes, y, outcome)` takes the result. `work` grows as needed. The host does not wait.
template <class System, class Method, class Items>
void for_each_system(const char* label, IndexRange range, const System& system, const Method& method,
                     const Control& control, const Interval& interval, const Items& items, DualArray<char>& work) {
  const bool is_sound = interval.start <= interval.end && control.absolute_tolerance > 0 &&
                        control.relative_tolerance >= 0 && control.largest_step > 0 && system.size > 0;
  if (!is_sound) throw std::invalid_argument("expected a forward interval, and a positive size, step and tolerance");
  using Work = detail::Work<System, Method, Items>;
  constexpr int fill_a_gpu = 1 << 16;
  const int most_workers = !on_gpu                        ? HostExecution().concurrency()
                           : detail::HasFixedSize<System> ? INT_MAX
                                                          : fill_a_gpu;
  const int workers = std::min(range.size(), most_workers);
  if (workers <= 0) return;
  if (!detail::HasFixedSize<System>) work.resize_for_overwrite(workers * Work::bytes_for(system.size));
  for_each(label, {0, workers},
           Work{.system = system,
                .method = method,
                .control = control,
                .interval = interval,
                .items = items,
                .range = range,
                .workers = workers,
                .buffer = work.overwrite(MemorySpace::Device)});
}

struct NoData {};

/// Data that differ between the systems. `Data<double>` is a struct of doubles, and a system sees `Data<Pack<double>>`.
template <template <class> class Data>
struct PerSystem {
  const Data<double>* values;
  std::size_t count;

  explicit PerSystem(const DualArray<Data<double>>& array)
      : values(array.read(MemorySpace::Device)), count(array.size()) {}
};

struct Failure {
  int index;
  Status status;
  double time;  ///< that it reached
};

namespace detail {

template <class Shared>
SLUICE_INLINE Shared data_of(const Shared& data, const Lanes<double>& /*lanes*/) {
  return data;
}

template <template <class> class Data>
SLUICE_INLINE Data<Pack<double>> data_of(const PerSystem<Data>& data, const Lanes<double>& lanes) {
  constexpr long count = sizeof(Data<double>) / sizeof(double);
  const auto* numbers = reinterpret_cast<const double*>(data.values);
  Pack<double> packs[count];
  SLUICE_UNROLL
  for (int k = 0; k < count; ++k) packs[k] = lanes.load([&](int i) { return numbers[i * count + k]; });
  return bit_cast<Data<Pack<double>>>(packs);
}

template <class Shared>
bool covers(const Shared& /*data*/, std::size_t /*count*/) {
  return true;
}

template <template <class> class Data>
bool covers(const PerSystem<Data>& data, std::size_t count) {
  return data.count == count;
}

/// Systems that are the items of an array.
template <class System, class Data>
struct Rows {
  System system;
  double* values;
  Data data;
  Failure* failures;
  int* failure_count;

  template <class Vector>
  SLUICE_INLINE auto load(const Lanes<double>& lanes, Vector& y) const {
    SLUICE_UNROLL
    for (int k = 0; k < system.size; ++k) y[k] = lanes.load([&](long i) { return values[i * system.size + k]; });
    return data_of(data, lanes);
  }

  template <class Vector>
  SLUICE_INLINE void store(const Lanes<double>& lanes, const Vector& y, const Outcome& outcome) const {
    SLUICE_UNROLL
    for (int k = 0; k < system.size; ++k)
      lanes.store([&](long i) -> double& { return values[i * system.size + k]; }, y[k]);
    for (int lane = 0; lane < lanes.end - lanes.first; ++lane) {
      if (outcome.status(lane) != Status::Done)
        failures[Kokkos::atomic_fetch_add(failure_count, 1)] = {lanes.first + lane, outcome.status(lane),
                                                                lane_of(outcome.time, lane)};
    }
  }
};

}  // namespace detail

/// Keeps its work arrays from one call to the next.
class Batch {
 public:
  /// Each item of `values` is a system. `data` is any small value that all share, or a PerSystem. Returns the systems
  /// that failed, by ascending index; the others are at the end of the interval.
  template <class System, class Method, class Data = NoData>
  std::vector<Failure> advance(const System& system, const Method& method, const Control& control,
                               const Interval& interval, DualArray<double>& values, const Data& data = {}) {
    if (values.width() != system.size || !detail::covers(data, values.size()))
      throw std::invalid_argument("the arrays of a batch do not fit its system or each other");
    failures_.resize_for_overwrite(values.size());
    failure_count_.set(0);
    const detail::Rows<System, Data> rows{system, values.write(MemorySpace::Device), data,
                                          failures_.overwrite(MemorySpace::Device), failure_count_.pointer()};
    for_each_system("core::ode::advance", values.indices(), system, method, control, interval, rows, work_);
    std::vector<Failure> failures(failure_count_.get());
    failures_.copy_to_host({0, static_cast<int>(failures.size())}, failures.data());
    std::ranges::sort(failures, {}, &Failure::index);
    return failures;
  }

 private:
  DualArray<char> work_{"core::ode::work"};
  DualArray<Failure> failures_{"core::ode::failures"};
  DeviceValue<int> failure_count_{"core::ode::failure_count"};
};

}  // namespace sluice::ode
