#pragma once

#include "coupling/heating/carrier.hpp"
#include "maxwell/maxwell_field.hpp"

namespace sluice::heating {

/// A load gives the electromagnetic field its permittivity, and gets its heat. The field settles in nanoseconds,
/// so it is held until the load has changed by a given share, and then solved again.
class HeatExchange : public Exchange {
 public:
  /// Messages name the place. The restart may be null.
  HeatExchange(std::unique_ptr<Carrier> carrier, maxwell::MaxwellField& field, const std::vector<LoadPhase>& phases,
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

  std::unique_ptr<Carrier> carrier_;
  maxwell::MaxwellField& field_;
  Depositor depositor_;
  double allowed_change_;
  Place place_;
  bool is_continued_;
  DualArray<double> powers_{"heating::powers"};  ///< on the edges of the load that was last solved for

  int step_ = 0, next_look_ = 1, interval_ = 1;
  double change_ = 0, growth_ = 0;  ///< since the last solve, and since the last look
  double step_size_ = 0, power_ = 0, energy_ = 0;
};

}  // namespace sluice::heating
