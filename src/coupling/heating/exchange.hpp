#pragma once

#include "coupling/heating/deposit.hpp"
#include "maxwell/maxwell_field.hpp"
#include "particle/engine/particle_set.hpp"

namespace sluice::heating {

/// The particles give the electromagnetic field their permittivity, and get its heat. The field settles in nanoseconds,
/// so it is held until the load has changed by a given share, and then solved again.
class HeatExchange : public Exchange {
 public:
  /// A load that cannot take heat is an InputError at the place. The restart may be null.
  HeatExchange(ParticleSet& set, maxwell::MaxwellField& field, const std::vector<LoadPhase>& phases,
               double allowed_change, const Place& place, const Restart* restart);

  void start() override;
  void transfer(const Step& step) override;
  void write_restart(Hdf5File& part) override;
  void conclude(Report& report) override;

 private:
  void look();
  void check_temperatures(const Survey& survey, bool is_first) const;
  void check_resolution(const Deposit& deposit) const;
  void plan_next_look(double speed);
  void archive(maxwell::Archive& archive);

  ParticleSet& set_;
  maxwell::MaxwellField& field_;
  Depositor depositor_;
  double allowed_change_;
  Place place_;
  bool is_continued_;
  DualArray<double> powers_{"heating::powers"};  ///< on the edges of the load that was last solved for

  int next_look_ = 1, interval_ = 1;
  double change_ = 0, growth_ = 0;  ///< since the last solve, and since the last look
  double step_size_ = 0, power_ = 0, energy_ = 0;
};

}  // namespace sluice::heating
