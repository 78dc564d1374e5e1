#include "particle/engine/models.hpp"

#include <algorithm>

namespace sluice {
namespace {

template <class List>
auto concatenated(const Models& models, const List& list_of) {
  decltype(list_of(models.matter())) all;
  for (const std::unique_ptr<Model>& model : models) std::ranges::copy(list_of(*model), std::back_inserter(all));
  return all;
}

}  // namespace

void Needs::pair_up(const std::vector<Phase>& phases) {
  for (const Phase receiver : phases) {
    for (const Phase partner : phases) partnerships[receiver][partner] = true;
  }
}

void Needs::include(const Needs& other) {
  reach = std::max(reach, other.reach);
  for (const Phase receiver : all_phases) {
    for (const Phase partner : all_phases) partnerships[receiver][partner] |= other.partnerships[receiver][partner];
  }
  has_costly_lists |= other.has_costly_lists;
  bond_bytes += other.bond_bytes;
  if (other.reach > usual_reach) usual_reach = 0;
  remembers_pairs |= other.remembers_pairs;
  lookup_reaches = std::max(lookup_reaches, other.lookup_reaches);
  chained_sweeps += other.chained_sweeps;  // a model may read what those before it wrote
  record_bytes += other.record_bytes;
  pair_bytes += other.pair_bytes;
  allows_speculative_launch &= other.allows_speculative_launch;
  may_refuse_step |= other.may_refuse_step;
  features.insert(features.end(), other.features.begin(), other.features.end());
}

Models::Models(std::unique_ptr<Matter> matter) : matter_(matter.get()), needs_(matter->needs()) {
  all_.push_back(std::move(matter));
}

void Models::add(std::unique_ptr<Model> model) {
  if (!model) return;
  needs_.include(model->needs());
  all_.push_back(std::move(model));
}

std::vector<StepLimit> Models::step_limits(const Extremes& extremes) const {
  return concatenated(*this, [&](Model& model) { return model.step_limits(extremes); });
}

std::optional<double> Models::stable_step(const Extremes& extremes) const {
  const std::vector<StepLimit> limits = step_limits(extremes);
  return limits.empty() ? std::nullopt : std::optional(std::ranges::min(limits, {}, &StepLimit::step).step);
}

std::vector<wall::ContactSet*> Models::wall_contacts() const {
  return concatenated(*this, [](Model& model) { return model.wall_contacts(); });
}

std::vector<Total> Models::totals() const {
  return concatenated(*this, [](Model& model) { return model.totals(); });
}

}  // namespace sluice
