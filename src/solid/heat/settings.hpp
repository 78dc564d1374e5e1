#pragma once

#include "core/numerics.hpp"
#include "solid/math/tensors.hpp"
#include "solid/setup/conditions.hpp"
#include "solid/setup/output_settings.hpp"
#include "solid/setup/settings.hpp"

namespace sluice::solid::heat {

/// A MAT_Fourier.
struct Conductor {
  int number = 0;
  double capacity = 0;  ///< per volume
  Mat3 conductivity;
  std::optional<int> medium;  ///< what it is to microwaves
  input::Origin origin;
};

void declare(input::Keys& keys, Conductor& conductor);

/// A value, times a function of place and time unless that is 0.
struct Scaled {
  double value = 0;
  int function = 0;
};

/// A temperature that is held or given at the start, or a flow of heat into the body.
struct ScalarCondition : Condition {
  Scaled scaled;
  bool is_on = true, is_total = false;
};

/// Convection or radiation.
struct SurroundingsCondition : Condition {
  Scaled coefficient, temperature;
};

struct Settings {
  /// Of THERMAL DYNAMIC. Only its scheme and its steps count.
  DynamicSettings dynamic;
  DynamicSettings of_coupling;  ///< the steps of TSI DYNAMIC
  double theta = 0.5, spectral_radius = 0;
  bool lumps_capacity = false;

  enum class Start : std::uint8_t { Uniform, ByFunction, ByCondition };
  Start start = Start::Uniform;
  double first_temperature = 0;
  int first_function = 0;
  double absolute_zero = 0, stefan_boltzmann = 5.670374419e-8;

  ByDimension<ScalarCondition> held, inflows, at_start;
  std::vector<SurroundingsCondition> convection, radiation;
  std::deque<Conductor> conductors;
  std::map<int, std::pair<int, Place>> clones;  ///< the conductor of each material of the solid

  std::deque<ProbeSettings> probes;
  std::deque<CheckSettings> checks;
  bool writes_last_step = false, follows_particles = false;
  Numerics numerics;

  /// That of the elements of a block. An InputError says that there is none.
  const Conductor& conductor_of(const ElementKind& kind) const;
};

/// Alone, it also takes the sections of conditions that would otherwise be a solid's.
void declare(input::Keys& sections, Settings& settings, bool is_alone);
Vocabulary vocabulary();

}  // namespace sluice::solid::heat
