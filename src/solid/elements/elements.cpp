#include "solid/elements/elements.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <numeric>

#include "core/backend.hpp"
#include "core/memory/array_operations.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "solid/elements/activation.hpp"
#include "solid/math/tying.hpp"
#include "solid/setup/frequency.hpp"

namespace sluice::solid {
namespace {

/// Greedy, 64 colours at a time.
std::vector<int> colours_of(const Block& block, int node_count) {
  std::vector<int> colours(block.size(), -1);
  for (int first = 0; std::ranges::count(colours, -1) > 0; first += 64) {
    std::vector<std::uint64_t> taken(node_count);
    for (int element = 0; element < block.size(); ++element) {
      std::uint64_t around = 0;
      for (const int node : block.nodes_of(element)) around |= taken[node];
      if (colours[element] >= 0 || ~around == 0) continue;
      colours[element] = first + std::countr_one(around);
      for (const int node : block.nodes_of(element)) taken[node] |= std::uint64_t{1} << std::countr_one(around);
    }
  }
  return colours;
}

/// Far more colours, with which each sum takes the elements by their numbers, and so does not depend on the ranks.
std::vector<int> ascending_colours_of(const Block& block, int node_count) {
  std::vector<int> colours(block.size()), first_free(node_count);
  for (int element = 0; element < block.size(); ++element) {
    for (const int node : block.nodes_of(element)) colours[element] = std::max(colours[element], first_free[node]);
    for (const int node : block.nodes_of(element)) first_free[node] = colours[element] + 1;
  }
  return colours;
}

void sort_by_colour(LocalBlock& own, const std::vector<int>& colours) {
  const auto colour_of = [&](int element) { return colours[element]; };
  std::vector<int> order(own.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int element) { return std::pair(colour_of(element), element); });
  for (int k = 0; k < own.size(); ++k) {
    if (k == 0 || colour_of(order[k]) != colour_of(order[k - 1])) own.colour_starts.push_back(k);
  }
  own.colour_starts.push_back(own.size());
  upload(own.by_colour, order);
}

ShapeTable shapes_of(const Block& block) {
  const Tying tying{block.reference().is_wedge(), false};
  std::vector<Vec3d> samples;
  for (int k = 0; block.formulation.assumes_strains && k < tying.count(); ++k) samples.push_back(tying.sample(k).place);
  return {block.reference(), Points::OfStiffness, samples};
}

Law law_on_device(const Material& material, const Functions& functions) {
  Law law = *material.law;
  std::visit(
      [&](auto& own) {
        if constexpr (requires { own.hardening; }) {
          if (material.hardening_function > 0)
            own.hardening.function =
                functions.get_hardening(material.hardening_function, {}).at(0, MemorySpace::Device).code;
        }
      },
      law);
  return law;
}

}  // namespace

Elements::Elements(const Model& model, const Partition& partition) : is_explicit_(model.input.dynamic.is_explicit()) {
  std::vector<int> all_nodes;
  for (const Block& block : model.mesh.blocks) {
    LocalBlock& own = blocks_.emplace_back(LocalBlock{block, partition.choose(block.nodes, block.width()),
                                                      law_on_device(block.material, model.functions), shapes_of(block),
                                                      std::ssize(all_nodes)});
    all_nodes.insert(all_nodes.end(), own.host_nodes.begin(), own.host_nodes.end());
    upload(own.numbers, block.numbers);
    upload(own.nodes, own.host_nodes);
    upload(own.shape_rows, own.shapes.rows());
    if (const int width = own.shapes.view().point_count * history_size(own.law); width > 0) {
      for (DualArray<double>* history : {&own.history_before, &own.history})
        *history = DualArray<double>("solid::elements::history", own.size(), width);
    }
    if (const Enhancement layout{nullptr, block.formulation.enhanced_modes, 3 * block.width()}; layout.modes > 0) {
      for (DualArray<double>* values : {&own.enhancements_before, &own.enhancements})
        *values = DualArray<double>("solid::elements::enhancements", own.size(), layout.size());
    }
    upload(own.directions, block.fibres);
    for (const auto& [number, place] : block.material.activations)
      own.activating.push_back(&model.functions.get(number, 1, place));
    own.activations.resize(own.size() * own.activating.size());
    own.energies.resize(own.size());
    // A small mesh leaves a GPU idle. The whole block decides, so that the ranks change no bit.
    if (backend_is_gpu() && model.mesh.listed.division.element_counts[blocks_.size() - 1] <= 8192) own.team_size = 8;
  }
  if (all_nodes.size() > INT_MAX / 3) throw RunError("the solid is too large for one rank; use more");
  incidence_.emplace(all_nodes, partition.own_count());
  forces_.resize(all_nodes.size());
  std::vector<Vec3d> positions(partition.count());
  for (int node = 0; node < partition.count(); ++node) positions[node] = model.mesh.positions[partition.in_mesh(node)];
  upload(positions_, positions);
}

void Elements::prepare_assembly() {
  for (LocalBlock& own : blocks_) {
    if (own.colour_starts.empty())
      sort_by_colour(own, (is_explicit_ ? ascending_colours_of : colours_of)(own.block, positions_.indices().end));
  }
}

ElementJob Elements::job_for(LocalBlock& own, const Vectors& displacements, double time_step) {
  constexpr MemorySpace device = MemorySpace::Device;
  return {.shapes = own.shapes.view(own.shape_rows.read(device)),
          .formulation = own.block.formulation,
          .nodes = own.nodes.read(device),
          .numbers = own.numbers.read(device),
          .positions = positions_.read(device),
          .displacements = displacements.read(device),
          .time_step = time_step,
          .history_before = own.history_before.read(device),
          .history_after = own.history.write(device),
          .enhancements = own.enhancements.write(device),
          .forces = forces_.write(device) + own.first_place,
          .faults = faults_.pointer(),
          .directions = own.directions.read(device),
          .activations = own.activations.read(device),
          .takes_time = !is_start_,
          .temperatures = temperatures_ != nullptr && !own.block.material.thermal_keys.empty()
                              ? static_cast<const double*>(temperatures_->read_bytes(device))
                              : nullptr,
          .expansion = own.block.material.expansion};
}

void Elements::move_to(double time, bool is_start) {
  is_start_ = is_start;
  for (LocalBlock& own : blocks_) {
    const auto count = static_cast<int>(own.activating.size());
    for (int k = 0; k < count; ++k) {
      const ElementJob job = job_for(own, positions_, 0);
      find_activations(job, own.size(), own.activating[k]->at(time, MemorySpace::Device), count,
                       own.activations.write(MemorySpace::Device) + k);
    }
  }
}

void Elements::evaluate(const Vectors& displacements, double time_step, Vectors& forces, const Stiffness& stiffness) {
  const bool assembles = stiffness.matrix.values != nullptr;
  const TimedRegion timer(assembles || stiffness.points != nullptr ? "solid::stiffness" : "solid::forces");
  for (LocalBlock& own : blocks_) {
    ElementJob job = job_for(own, displacements, time_step);
    job.stiffness_factor = stiffness.factor;
    if (!assembles) {
      if (stiffness.points != nullptr) {
        job.point_tangents = stiffness.points->tangents(&own - blocks_.data());
      } else {
        job.team_size = own.team_size;
      }
      run_element_loop(job, own.law, {0, own.size()});
      continue;
    }
    job.matrix = stiffness.matrix;
    job.order = own.by_colour.read(MemorySpace::Device);
    for (std::size_t k = 0; k + 1 < own.colour_starts.size(); ++k)
      run_element_loop(job, own.law, {own.colour_starts[k], own.colour_starts[k + 1]});
  }
  incidence_->gather(forces_, {1, 1, 1}, false, forces);
}

void Elements::begin_step() {
  for (LocalBlock& own : blocks_) {
    std::swap(own.history_before, own.history);
    copy_on_device(own.enhancements_before, own.enhancements);
  }
}

void Elements::take_back() {
  for (LocalBlock& own : blocks_) {
    copy_on_device(own.history, own.history_before);
    copy_on_device(own.enhancements, own.enhancements_before);
  }
}

std::optional<std::string> Elements::take_fault() {
  std::array numbers{faults_.get().inverted, faults_.get().not_converged};
  mpi::combine(std::span<int>(numbers), mpi::Combine::Max);
  if (numbers == std::array{0, 0}) return std::nullopt;
  faults_.set({});
  return numbers[0] > 0 ? text("element ", numbers[0], " is inverted, or its strain is out of all bounds")
                        : text("the return mapping does not converge in element ", numbers[1]);
}

std::vector<double> Elements::find_results(LocalBlock& own, const Vectors& displacements, double time_step,
                                           const Measures& measures) {
  DualArray<double> results("solid::elements::results", own.size(), own.shapes.view().point_count * result_count);
  ElementJob job = job_for(own, displacements, time_step);
  job.results = results.write(MemorySpace::Device);
  job.measures = measures;
  run_element_loop(job, own.law, {0, own.size()});
  std::vector<double> values(results.size() * results.width());
  results.copy_to_host(results.indices(), values.data());
  return values;
}

const DualArray<double>& Elements::find_energies(LocalBlock& own, const Vectors& displacements, double time_step) {
  clear_on_device(own.energies);
  ElementJob job = job_for(own, displacements, time_step);
  job.energies = own.energies.write(MemorySpace::Device);
  run_element_loop(job, own.law, {0, own.size()});
  return own.energies;
}

double Elements::find_highest_frequency(const Vectors& displacements, double at_rest) const {
  constexpr MemorySpace device = MemorySpace::Device;
  const TimedRegion timer("solid::stable_step");
  double highest = at_rest;
  for (const LocalBlock& own : blocks_) {
    if (own.block.formulation.is_linear) continue;
    highest = std::max(highest,
                       solid::find_highest_frequency(frequency_bound_of(own.block.material, own.block.formulation),
                                                     own.shapes.view(own.shape_rows.read(device)), own.size(),
                                                     own.nodes.read(device), positions_.read(device),
                                                     displacements.read(device), own.directions.read(device), at_rest));
  }
  return mpi::combined(highest, mpi::Combine::Max);
}

}  // namespace sluice::solid
