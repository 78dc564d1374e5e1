// Between particles and the edges of the electromagnetic grid. Every rank gets the sums of all, which have the same
// bits in any order. All of it is collective.
#pragma once

#include "maxwell/stepping/coefficients.hpp"
#include "particle/quantity.hpp"

namespace sluice::heating {

/// The particles of one phase, or some elements, as a medium.
struct LoadPhase {
  Phase phase;
  const maxwell::Medium* medium;
  std::string name;
};

/// The points of a load on this rank, on the device.
struct LoadPoints {
  const double* positions;  ///< triples
  IndexRange range;
  int end_of_copies;  ///< those beyond the range get their power too, but count on another rank
  QuantityReader temperature, speed;
  const double* volumes = nullptr;  ///< in cubes of the spacing, or null if all are one

  SLUICE_INLINE Vec3d position(int i) const {
    return {positions[3L * i], positions[3L * i + 1], positions[3L * i + 2]};
  }
  SLUICE_INLINE double volume(int i) const { return volumes != nullptr ? volumes[i] : 1; }
};

/// What the particles of the loads are doing.
struct Survey {
  Box bounds;  ///< of those that the grid feels
  double speed = 0;
  /// One whose temperature has left its table.
  std::optional<std::pair<LoadPhase, double>> outlier;
};

struct Deposit {
  maxwell::Load load;
  DualArray<Phase> owners{"heating::owners"};   ///< the phase that has most of each edge
  DualArray<double> losses{"heating::losses"};  ///< the weighted sum of the loss factors of that phase's particles
  std::vector<DualArray<double>> weights;       ///< of each phase
};

class Depositor {
 public:
  /// Each particle stands for a cube of the spacing.
  Depositor(const maxwell::Plan& plan, std::vector<LoadPhase> phases, double spacing);

  /// How far a particle is felt.
  double reach() const { return reach_; }

  Survey survey(const std::vector<LoadPoints>& points) const;
  Deposit deposit(const std::vector<LoadPoints>& points, const Survey& survey) const;

  /// For each phase that the grid feels, the volume that it has there as a share of its true one.
  std::vector<std::pair<std::string, double>> volumes_on_grid(const Deposit& deposit) const;

  /// Sets `taken` to the share that each point has in the powers on the edges of an earlier load. They add up to the
  /// whole, which it returns, however the particles have moved since.
  double hand_out(const DualArray<double>& powers, const maxwell::EdgeBlock& of_powers, const Deposit& present,
                  const std::vector<LoadPoints>& points, std::span<double> taken) const;

 private:
  const maxwell::Plan& plan_;
  std::vector<LoadPhase> phases_;
  double spacing_, reach_, largest_permittivity_ = 1;
  std::vector<DualArray<double>> tables_;  ///< rows of a temperature, a permittivity and a loss factor
};

/// The share by which the polarisation of a load or its loss has changed, summed without signs over the edges.
double change_between(const maxwell::Load& before, const maxwell::Load& after);

}  // namespace sluice::heating
