#pragma once

#include "core/mesh/listed_mesh.hpp"
#include "core/output/series_settings.hpp"

namespace sluice::solid {

/// The section IO/RUNTIME VTK OUTPUT/STRUCTURE.
struct FieldSettings {
  bool is_on = false, displacement = false, velocity = false, acceleration = false, stress = false;
  bool node_number = false, element_number = false, owner = false, material = false;
  bool contact = true;
  bool includes_last_step = false;
  input::Origin origin{};
};

void declare(input::Keys& keys, FieldSettings& settings);

/// A number that checks and probes can ask for.
struct Quantity {
  enum class Kind : std::uint8_t {
    Displacement,
    Velocity,
    Acceleration,
    Reaction,
    Momentum,
    AngularMomentum,
    ContactForce,
    ContactPressure,
    OfElements,
    Energy,
    Frequency,
    Temperature,
    HeatFlow
  };

  std::string name;
  Kind kind;
  int component;  ///< for OfElements a Result, for Frequency the mode, and for Energy the bits of internal and kinetic

  bool is_of_whole() const {
    return kind == Kind::Energy || kind == Kind::Momentum || kind == Kind::AngularMomentum || kind == Kind::Frequency;
  }
};

std::vector<Quantity> all_quantities();

/// What the probes and checks of a field can ask for.
struct Vocabulary {
  std::vector<Quantity> quantities;
  std::string help, discretisation;
};

Vocabulary vocabulary_of_solid();

/// A node, the node nearest to a point, or a set and how its values combine.
struct Address {
  enum class Operation : std::uint8_t { Sum, Mean, Min, Max, Variance };

  std::optional<int> node;
  std::optional<Vec3d> point;
  std::array<std::optional<int>, 4> sets;
  std::string set_name;
  Operation operation = Operation::Sum;
};

/// `origin` is that of the same keys, and `quantities` are read by others among them.
void declare_address(input::Keys& keys, Address& address, const std::vector<Quantity>& quantities,
                     const input::Origin& origin);

/// An entry STRUCTURE of PROBES.
struct ProbeSettings : SeriesSettings {
  Address address;
  std::vector<Quantity> quantities;
  bool includes_last_step = false;
};

void declare(input::Keys& keys, ProbeSettings& probe, const Vocabulary& words);

/// An entry STRUCTURE of RESULT DESCRIPTION.
struct CheckSettings {
  Address address;
  std::vector<Quantity> quantities;  ///< just one
  double expected = 0, tolerance = 0;
  std::string label;
  std::size_t entry = 0;  ///< its position in that list
  input::Origin origin;
};

void declare(input::Keys& keys, CheckSettings& check, const Vocabulary& words);

}  // namespace sluice::solid
