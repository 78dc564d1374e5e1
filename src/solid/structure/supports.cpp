#include "solid/structure/supports.hpp"

#include <bit>

#include "core/loops.hpp"
#include "core/memory/views.hpp"

namespace sluice::solid {

Supports::Supports(const Model& model, const Partition& partition, const Vectors& positions) : positions_(positions) {
  std::vector<Held> all;
  std::vector<int> places(partition.count(), -1);
  for (const Constraint& constraint : model.constraints) {
    Held held{};
    held.node = partition.local(constraint.node);
    held.frame = constraint.frame;
    for (int axis = 0; axis < 3; ++axis) {
      const Amplitude& amplitude = constraint.components[axis];
      const auto known = std::find(functions_.begin(), functions_.end(), amplitude.function);
      held.function[axis] = amplitude.function != nullptr ? static_cast<int>(known - functions_.begin()) : -1;
      if (held.function[axis] == static_cast<int>(functions_.size())) functions_.push_back(amplitude.function);
      held.is_fixed[axis] = amplitude.is_on;
      held.component[axis] = amplitude.component;
      held.value[axis].value = held.factor[axis] = amplitude.value;
    }
    places[held.node] = static_cast<int>(all.size());
    all.push_back(held);
  }
  upload(held_, all);
  std::vector<solvers::Dense<3, 3>> projections;
  for (const Held& held : all) projections.push_back(std::bit_cast<solvers::Dense<3, 3>>(held.projector()));
  upload(constraints_.places, places);
  upload(constraints_.projections, projections);
}

void Supports::move_to(double time, double share) {
  share_ = share;
  const auto all = write(held_);
  const auto position = read(positions_);
  for (int number = 0; number < static_cast<int>(functions_.size()); ++number) {
    const FunctionAtTime function = functions_[number]->at(time, MemorySpace::Device);
    for_each(
        "solid::supports::move", {0, 3 * held_.indices().end}, KOKKOS_LAMBDA(int k) {
          const int axis = k / static_cast<int>(all.size());
          Held& held = all(k % all.size());
          if (held.function[axis] == number)
            held.value[axis] = Jet{held.factor[axis]} * function.component(held.component[axis], position(held.node));
        });
  }
}

void Supports::impose(Vectors& vectors, int derivative) const {
  const auto all = read(held_);
  const auto vector = write(vectors);
  const double share = share_;
  for_each(
      "solid::supports::impose", held_.indices(),
      KOKKOS_LAMBDA(int k) { vector(all(k).node) = all(k).imposed_on(vector(all(k).node), derivative, share); });
}

void Supports::project(Vectors& vectors) const {
  const auto all = read(held_);
  const auto vector = write(vectors);
  for_each(
      "solid::supports::project", held_.indices(),
      KOKKOS_LAMBDA(int k) { vector(all(k).node) = all(k).free_part(vector(all(k).node)); });
}

}  // namespace sluice::solid
