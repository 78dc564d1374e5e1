#include "maxwell/input/medium.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "maxwell/input/vacuum.hpp"

namespace sluice::maxwell {
namespace {

enum class PoleKind : std::uint8_t { Debye, Drude, Lorentz };

const char* const reason_against_gain = "expected a value from 0, since a medium with gain would be unstable";

Pole read_pole(const input::Value& entry, PoleKind kind) {
  double strength = 1, time = 0, frequency = 0, damping = 0;
  input::Origin origin;
  input::Keys keys;
  keys.remember(origin);
  if (kind != PoleKind::Drude) keys.add("STRENGTH", strength, "").required();
  if (kind == PoleKind::Debye) {
    keys.add("TIME", time, "").above(0).required();
  } else {
    keys.add("FREQUENCY", frequency, "").above(0).required();
    keys.add("DAMPING", damping, "").required();
  }
  keys.read(entry);
  if (strength < 0) origin.fail("STRENGTH", reason_against_gain);
  if (damping < 0) origin.fail("DAMPING", reason_against_gain);
  if (kind == PoleKind::Debye) return {.inertia = 0, .friction = time, .stiffness = 1, .strength = strength};
  const double squared = two_pi * frequency * two_pi * frequency;
  return {.inertia = 1,
          .friction = damping,
          .stiffness = kind == PoleKind::Lorentz ? squared : 0,
          .strength = strength * squared};
}

void add_poles(input::Keys& keys, const char* name, PoleKind kind, Medium& medium, const char* help) {
  keys.custom(name, "list of poles", help, [&medium, kind](const input::Value& list) {
    for (const input::Value& entry : list.one_or_more()) {
      if (std::ssize(medium.poles) == Medium::most_poles)
        entry.fail(text("a medium has at most ", Medium::most_poles, " poles"));
      medium.poles.push_back(read_pole(entry, kind));
    }
  });
}

void check_column(const Medium& medium, const char* key, const std::vector<double>& values, double least,
                  const char* reason) {
  if (values.size() != 1 && (values.size() != medium.temperatures.size() || values.empty()))
    medium.origin.fail(key, "expected one value, or one for each of the TEMPERATURES");
  if (std::ranges::min(values) < least) medium.origin.fail(key, reason);
}

void check(const Medium& medium) {
  constexpr std::size_t most_rows = 1000;
  const std::vector<double>& temperatures = medium.temperatures;
  if (medium.origin.has("TEMPERATURES") &&
      (temperatures.size() < 2 || temperatures.size() > most_rows ||
       std::ranges::adjacent_find(temperatures, std::greater_equal{}) != temperatures.end()))
    medium.origin.fail("TEMPERATURES", text("expected from 2 to ", most_rows, " values that rise"));
  check_column(medium, "PERMITTIVITY", medium.permittivity, 1,
               "expected a value from 1, relative to the vacuum's. Less would let waves outrun light, which is "
               "unstable; give a plasma or a metal at optical frequencies a DRUDE pole");
  check_column(medium, "LOSS_FACTOR", medium.loss_factor, 0, reason_against_gain);
  check_column(medium, "CONDUCTIVITY", medium.conductivity, 0, reason_against_gain);
}

}  // namespace

bool Medium::has_loss() const {
  return std::ranges::max(loss_factor) > 0 || std::ranges::max(conductivity) > 0 ||
         std::ranges::any_of(poles, [](const Pole& pole) { return pole.friction * pole.strength > 0; });
}

std::complex<double> Medium::without_poles_at(double frequency, int row) const {
  const auto of = [row](const std::vector<double>& column) { return column[column.size() > 1 ? row : 0]; };
  return {of(permittivity), of(loss_factor) + of(conductivity) / (two_pi * frequency * vacuum_permittivity)};
}

std::complex<double> Medium::at(double frequency, int row) const {
  std::complex<double> sum = without_poles_at(frequency, row);
  for (const Pole& pole : poles) sum += pole.susceptibility(two_pi * frequency);
  return sum;
}

void declare(input::Keys& keys, Medium& medium) {
  keys.remember(medium.origin);
  const auto add_column = [&keys](const char* name, std::vector<double>& column, const char* help) {
    input::Key& key = keys.add(name, column, help);
    key.type = "real, or list of reals";
    key.default_value = text(column.front());
  };
  add_column("PERMITTIVITY", medium.permittivity, "Relative to the vacuum's. With poles, the value far above them.");
  add_column("CONDUCTIVITY", medium.conductivity, "In S/m.");
  add_column("LOSS_FACTOR", medium.loss_factor, "The imaginary part of the permittivity at the run's `FREQUENCY`.");
  keys.add("TEMPERATURES", medium.temperatures,
           "For a [load](microwave-heating.md): where the lists of the three keys above hold.");
  add_poles(keys, "DEBYE", PoleKind::Debye, medium, "Relaxations, each with a `STRENGTH` and a `TIME` in s.");
  add_poles(keys, "DRUDE", PoleKind::Drude, medium,
            "Free charges, each with a plasma `FREQUENCY` in Hz and a `DAMPING` in 1/s.");
  add_poles(keys, "LORENTZ", PoleKind::Lorentz, medium,
            "Resonances, each with a `STRENGTH`, a `FREQUENCY` in Hz and a `DAMPING` in 1/s.");
  keys.then([&medium] { check(medium); });
}

}  // namespace sluice::maxwell
