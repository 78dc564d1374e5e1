#include "maxwell/monitors/transform.hpp"

#include <bit>

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/random.hpp"
#include "maxwell/input/vacuum.hpp"

namespace sluice::maxwell {
namespace {

/// The window sin^4 over so many whole periods or more is blind to a static field and to the negative frequency.
constexpr double fewest_periods_in_window = 3;

int choose_stride(const Plan& plan) {
  const Signal& signal = plan.signal;
  if (signal.is_given()) return 1;
  // What leaks through the window falls with the fifth power of this. At a point source it must vanish beside a small
  // share of the field.
  const double in_period = plan.has_source(SourceKind::Point) ? 24 : 8;
  const double rate = signal.is_steady() ? in_period * signal.frequency() : 2 * signal.top_frequency();
  return static_cast<int>(std::clamp(1 / (rate * plan.layout.time_step), 1.0, 1e6));
}

void read_taps(const DualArray<Tap>& list, const Fields& fields, const Accumulator& sums) {
  const Tap* taps = list.read(MemorySpace::Device);
  const FieldView field = fields.read();
  for_each("maxwell::transform::read_taps", list.indices(), KOKKOS_LAMBDA(int k) { sums.add(k, field(taps[k])); });
}

}  // namespace

Transform::Transform(const Solver& solver, std::vector<double> frequencies)
    : solver_(solver), frequencies_(std::move(frequencies)) {
  upload(on_device_, frequencies_);
  factors_.resize(4 * frequencies_.size());
}

void Transform::set_items(Items items) {
  items_ = std::move(items);
  for (Sums* sums : {&open_, &closed_}) {
    if (sums == &closed_ && !solver_.plan().signal.is_steady()) continue;
    sums->of_items.resize_for_overwrite(2 * frequencies_.size() * items_.count);
    clear_on_device(sums->of_items);
    sums->of_signal.assign(2 * frequencies_.size(), 0);
  }
}

PhasorView Transform::phasors(int frequency, MemorySpace space) const {
  const double* real = readable().of_items.read(space) + 2L * frequency * items_.count;
  return {real, real + items_.count};
}

std::complex<double> Transform::scale(int frequency) const {
  const std::complex<double> of_signal(readable().of_signal[2L * frequency], readable().of_signal[2L * frequency + 1]);
  return std::conj(of_signal) / std::norm(of_signal);
}

void Transform::sample(double electric_weight, double magnetic_weight) {
  const double time = solver_.time(), earlier = time - solver_.plan().layout.time_step / 2;
  const double signal = electric_weight * solver_.plan().signal(time);
  for (std::size_t k = 0; k < frequencies_.size(); ++k) {
    open_.of_signal[2 * k] += signal * std::cos(two_pi * frequencies_[k] * time);
    open_.of_signal[2 * k + 1] += signal * std::sin(two_pi * frequencies_[k] * time);
  }
  if (items_.count == 0) return;
  const double* frequencies = on_device_.read(MemorySpace::Device);
  double* factors = factors_.overwrite(MemorySpace::Device);
  for_each(
      "maxwell::transform::factors", {0, 2 * on_device_.indices().end}, KOKKOS_LAMBDA(int k) {
        const double angle = two_pi * frequencies[k / 2] * (k % 2 == 0 ? time : earlier);
        const double weight = k % 2 == 0 ? electric_weight : magnetic_weight;
        factors[2L * k] = weight * std::cos(angle);
        factors[2L * k + 1] = weight * std::sin(angle);
      });
  items_.gather({open_.of_items.write(MemorySpace::Device), factors, items_.count, items_.electric_count,
                 on_device_.indices().end});
}

void Transform::close_window() {
  std::swap(open_, closed_);
  clear_on_device(open_.of_items);
  std::ranges::fill(open_.of_signal, 0);
}

void Transform::archive(Archive& archive) {
  for (Sums* sums : {&open_, &closed_}) {
    if (sums->of_signal.empty()) continue;
    const std::string name = items_.name + (sums == &open_ ? "/open" : "/closed");
    archive.common(name + " signal", sums->of_signal);
    if (items_.key_of) {
      archive.listed(name, items_.count, items_.key_of, sums->of_items);
    } else {
      archive.common_array(name, sums->of_items);
    }
  }
}

void Taps::add(const grid::Grid& grid, const Cell& cell, int component, const Vec3<float>& upper_share) {
  taps.push_back({grid.indexing()(cell), component, upper_share});
  std::uint64_t key = key_of(cell, component);
  for (int axis = 0; axis < 3; ++axis) key = mix(key, std::bit_cast<std::uint32_t>(upper_share[axis]));
  keys.push_back(key);
  electric_count += component < 3 ? 1 : 0;
}

Recorder::Recorder(const Solver& solver) : solver_(solver), stride_(choose_stride(solver.plan())) { start_anew(); }

Transform& Recorder::add(const std::string& name, std::vector<double> frequencies, Taps taps) {
  const auto list = std::make_shared<DualArray<Tap>>("maxwell::transform::taps");
  upload(*list, taps.taps);
  Transform& transform = add(std::move(frequencies));
  transform.set_items({.name = name,
                       .count = list->indices().end,
                       .electric_count = taps.electric_count,
                       .key_of = [keys = std::move(taps.keys)](int k) { return keys[k]; },
                       .gather = [list, this](const Accumulator& sums) { read_taps(*list, solver_.fields(), sums); }});
  return transform;
}

void Recorder::start_anew() {
  start_ = window_start_ = solver_.time();
  window_periods_ = fewest_periods_in_window;
}

bool Recorder::record() {
  const Plan& plan = solver_.plan();
  const auto share_of_window = [&](double steps_ahead) {
    return (solver_.time() + steps_ahead * plan.layout.time_step - window_start_) * plan.signal.frequency() /
           window_periods_;
  };
  const auto weight_at = [&](double steps_ahead) {
    return plan.signal.is_steady() ? std::pow(std::sin(std::numbers::pi * share_of_window(steps_ahead)), 4) : 1;
  };
  if (solver_.steps() % stride_ == 0) {
    for (Transform& transform : transforms_) transform.sample(weight_at(0), weight_at(-0.5));
  }
  if (!plan.signal.is_steady() || share_of_window(1) < 1) return false;
  std::ranges::for_each(transforms_, &Transform::close_window);
  // Ever longer windows part the wave from modes beside it that the start has left ringing, perhaps for ever.
  window_start_ = solver_.time();
  window_periods_ =
      std::max(fewest_periods_in_window, std::ceil((window_start_ - start_) * plan.signal.frequency() / 4));
  return true;
}

void Recorder::archive(Archive& archive) {
  for (Transform& transform : transforms_) transform.archive(archive);
  archive.number("start", start_);
  archive.number("window start", window_start_);
  archive.number("window periods", window_periods_);
}

}  // namespace sluice::maxwell
