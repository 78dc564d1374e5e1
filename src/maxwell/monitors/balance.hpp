#pragma once

#include "maxwell/monitors/flux.hpp"

namespace sluice::maxwell {

/// Where the power of the sources goes at one frequency, in W.
struct Powers {
  double input = 0;      ///< for a plane wave in open space, what the bodies take out of it
  double reflected = 0;  ///< back through where the waves came in
  double escaped = 0;    ///< through all other absorbing sides
  double absorbed = 0;
  double intensity = 0;  ///< of the plane waves in open space, in W/m^2

  double imbalance() const { return input - reflected - escaped - absorbed; }
};

/// Measures all of Powers but what is absorbed, which it takes to be the rest.
class Balance {
 public:
  Balance(Recorder& recorder, const std::string& name, const std::vector<double>& frequencies);

  /// Collective.
  Powers at(int frequency) const;

 private:
  bool is_in_open_space_;
  Flux reflected_, escaped_;
  std::deque<SourcePower> sources_;
};

/// With the names that suit the sources of the run. Shares and cross-sections come after the powers.
std::vector<std::pair<std::string, double>> name_powers(const Powers& powers, const Plan& plan, bool with_shares);

}  // namespace sluice::maxwell
