#pragma once

#include "particle/models/grains/mindlin_law.hpp"
#include "particle/models/grains/settings.hpp"

namespace sluice::dem {

/// Whether the file gives a modulus that is to set the stiffness.
bool asks_for_mindlin(const Input& input);
/// Refuses the keys that only that law reads.
void refuse_keys_of_mindlin(const Input& input);

/// The constants of the law of Hertz and Mindlin for each pair of a run's materials, which go by their places in
/// MATERIALS.
class MaterialPairs {
 public:
  explicit MaterialPairs(const Input& input);

  int count() const { return count_; }
  /// As MindlinLaw reads it.
  std::vector<Quad<double>> table() const;
  int place_of(Phase phase) const { return of_phases_[phase]; }
  /// By the part of a particle; -1 where its phase decides. It is empty if the phase always does.
  const std::vector<int>& places_of_parts() const { return of_parts_; }

  /// That of two grains, if all have one material.
  const std::optional<MaterialPair<double>>& only_pair() const { return only_pair_; }
  /// The largest value of each constant among the pairs that can meet.
  const MaterialPair<double>& largest() const { return largest_; }
  /// The least, over the grains' materials, of the time of Rayleigh's wave over half a sphere of radius 1.
  double rayleigh_time() const { return rayleigh_time_; }

 private:
  int count_;
  std::vector<MaterialPair<double>> pairs_;
  PerPhase<int> of_phases_;
  std::vector<int> of_parts_;
  std::optional<MaterialPair<double>> only_pair_;
  MaterialPair<double> largest_{};
  double rayleigh_time_ = HUGE_VAL;
};

}  // namespace sluice::dem
