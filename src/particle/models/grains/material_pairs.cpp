#include "particle/models/grains/material_pairs.hpp"

#include <map>

#include "core/text.hpp"
#include "particle/models/grains/restitution.hpp"

namespace sluice::dem {
namespace {

using Property = std::optional<double> ContactProperties::*;
constexpr std::array coefficients{&ContactProperties::restitution, &ContactProperties::friction,
                                  &ContactProperties::rolling_friction, &ContactProperties::twisting_friction,
                                  &ContactProperties::surface_energy};
constexpr int most_materials = 256;

ContactProperties completed(ContactProperties own, const ContactProperties& fallback) {
  for (const Property each : coefficients) own.*each = own.*each ? own.*each : fallback.*each;
  own.young = own.young ? own.young : fallback.young;
  own.poisson = own.poisson ? own.poisson : fallback.poisson;
  return own;
}

/// What a material of grains leaves out.
ContactProperties properties_of(const Settings& s) {
  return {.young = s.young_modulus > 0 ? std::optional(s.young_modulus) : std::nullopt,
          .poisson = s.origin.has("POISSON_RATIO") ? s.poisson_ratio : 0.3,
          .restitution = s.restitution >= 0 ? s.restitution : 1,
          .friction = std::max(s.friction, 0.0),
          .rolling_friction = std::max(s.rolling_friction, 0.0),
          .twisting_friction = s.twisting_friction.value_or(0),
          .surface_energy = std::max(s.surface_energy, 0.0)};
}

ContactProperties properties_of(const wall::MaterialSettings& wall) {
  const auto if_given = [&](const char* key, double value) {
    return wall.origin.has(key) ? std::optional(std::max(value, 0.0)) : std::nullopt;
  };
  ContactProperties own = wall.contact;
  own.friction = if_given("FRICT_COEFF_TANG", wall.friction);
  own.rolling_friction = if_given("FRICT_COEFF_ROLL", wall.rolling_friction);
  own.surface_energy = if_given("ADHESION_SURFACE_ENERGY", wall.surface_energy);
  return own;
}

ContactProperties geometric_means(const ContactProperties& a, const ContactProperties& b) {
  ContactProperties mean;
  for (const Property each : coefficients) mean.*each = std::sqrt((a.*each).value() * (b.*each).value());
  return mean;
}

double shear_modulus(const ContactProperties& own) { return own.young.value() / (2 * (1 + own.poisson.value())); }

/// The moduli are those of the two materials, and the coefficients those of `contact`.
MaterialPair<double> constants_of(const ContactProperties& a, const ContactProperties& b,
                                  const ContactProperties& contact, bool cuts_off_tension) {
  const auto normal = [](const ContactProperties& own) {
    return (1 - std::pow(own.poisson.value(), 2)) / own.young.value();
  };
  const auto tangential = [](const ContactProperties& own) { return (2 - own.poisson.value()) / shear_modulus(own); };
  const double young = 1 / (normal(a) + normal(b)), restitution = contact.restitution.value();
  const double shear = 1 / (tangential(a) + tangential(b)), ratio = damping_ratio(restitution);
  // The dashpots are those of Tsuji, Tanaka & Ishida (1992), whose rebound does not depend on the speed.
  return {.young = young,
          .shear = shear,
          .normal_damping =
              std::sqrt(5 * 4.0 / 3 * young) * (cuts_off_tension ? damping_ratio_without_tension(restitution) : ratio),
          .sliding_damping = std::sqrt(10.0 / 3 * 8 * shear) * ratio,
          .friction = contact.friction.value(),
          .rolling_friction = contact.rolling_friction.value(),
          .twisting_friction = contact.twisting_friction.value(),
          .cohesion = std::sqrt(4 * std::numbers::pi * contact.surface_energy.value() / young)};
}

int place_in(const Input& input, const MaterialEntry& entry) {
  return static_cast<int>(&entry - input.materials.data());
}

/// The entries of PAIRS, by the places of their materials in ascending order.
std::map<std::pair<int, int>, ContactProperties> listed_pairs(const Input& input) {
  std::map<std::pair<int, int>, ContactProperties> listed;
  for (const PairSettings& pair : input.dem->pairs) {
    if (pair.materials.size() != 2) pair.origin.fail("MATS", "expected the numbers of two materials");
    std::array<int, 2> places{};
    int grains = 0, walls = 0;
    for (std::size_t k = 0; k < 2; ++k) {
      const MaterialEntry& entry = input.material(pair.materials[k], pair.origin.of("MATS"));
      places[k] = place_in(input, entry);
      grains += entry.as<Material>() != nullptr ? 1 : 0;
      walls += entry.as<wall::MaterialSettings>() != nullptr ? 1 : 0;
    }
    if (grains == 0 || grains + walls < 2)
      pair.origin.fail("MATS", "expected a MAT_ParticleDEM, and another or a MAT_ParticleWallDEM");
    if (!listed.emplace(std::minmax(places[0], places[1]), pair.contact).second)
      pair.origin.fail("MATS", "an earlier entry has the same two materials");
  }
  return listed;
}

void raise(MaterialPair<double>& largest, const MaterialPair<double>& pair) {
  using Pair = MaterialPair<double>;
  for (const auto each : {&Pair::young, &Pair::shear, &Pair::normal_damping, &Pair::sliding_damping, &Pair::friction,
                          &Pair::rolling_friction, &Pair::twisting_friction, &Pair::cohesion})
    largest.*each = std::max(largest.*each, pair.*each);
}

}  // namespace

bool asks_for_mindlin(const Input& input) {
  const auto has_modulus = [](const MaterialEntry& entry) {
    const auto* grain = entry.as<Material>();
    return grain != nullptr && grain->contact.young;
  };
  if (std::ranges::any_of(input.materials, has_modulus)) return true;
  if (!input.dem || input.dem->young_modulus <= 0) return false;
  // Beside any of these, the section's modulus serves viscous rolling or adhesion.
  const auto has = [&](const char* key) { return input.dem->origin.has(key); };
  const auto adheres = [](const MaterialEntry& entry) {
    const auto* wall = entry.as<wall::MaterialSettings>();
    return wall != nullptr && wall->surface_energy > 0;
  };
  return std::ranges::none_of(std::array{"NORMAL_STIFF", "REL_PENETRATION", "ROLLINGCONTACTLAW", "ADHESIONLAW"}, has) &&
         input.dem->surface_energy <= 0 && std::ranges::none_of(input.materials, adheres);
}

void refuse_keys_of_mindlin(const Input& input) {
  const auto refuse = [](const input::Origin& origin, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
      if (origin.has(key))
        origin.fail(key, "is only for NORMALCONTACTLAW: HertzMindlin, which a YOUNG of the grains chooses");
    }
  };
  refuse(input.dem->origin, {"PAIRS", "FRICT_COEFF_TWIST"});
  for (const MaterialEntry& entry : input.materials) {
    if (const auto* grain = entry.as<Material>())
      refuse(grain->origin, {"YOUNG", "NUE", "COEFF_RESTITUTION", "FRICT_COEFF_TANG", "FRICT_COEFF_ROLL",
                             "FRICT_COEFF_TWIST", "ADHESION_SURFACE_ENERGY"});
    if (const auto* wall = entry.as<wall::MaterialSettings>())
      refuse(wall->origin, {"YOUNG", "NUE", "COEFF_RESTITUTION", "FRICT_COEFF_TWIST"});
  }
}

MaterialPairs::MaterialPairs(const Input& input) : count_(static_cast<int>(input.materials.size())) {
  const Settings& settings = input.dem.value();
  if (count_ > most_materials)
    settings.origin.fail("NORMALCONTACTLAW", text("HertzMindlin takes at most ", most_materials, " materials"));
  std::map<int, ContactProperties> grains;
  const auto include = [&](const MaterialEntry& entry) {
    const int place = place_in(input, entry);
    const Material& material = *entry.as<Material>();
    const ContactProperties& own = grains[place] = completed(material.contact, properties_of(settings));
    if (!own.young) material.origin.fail("YOUNG", "is missing, and HertzMindlin needs it of every material of grains");
    rayleigh_time_ = std::min(rayleigh_time_, std::numbers::pi * std::sqrt(material.density / shear_modulus(own)) /
                                                  (0.1631 * own.poisson.value() + 0.8766));
    return place;
  };
  for (const Phase phase : input.dynamic.phases()) of_phases_[phase] = include(input.material(phase));
  for (const ShapeSettings& shape : input.shapes) {
    if (!input.has_own_material(shape) || input.material(shape).as<Material>() == nullptr) continue;
    of_parts_.resize(input.shapes.back().part + 1, -1);
    of_parts_[shape.part] = include(input.material(shape));
  }

  const auto listed = listed_pairs(input);
  pairs_.resize(input.materials.size() * input.materials.size());
  for (const auto& [row, own] : grains) {
    for (int column = 0; column < count_; ++column) {
      const auto* wall = input.materials[column].as<wall::MaterialSettings>();
      if (wall == nullptr && !grains.contains(column)) continue;
      const ContactProperties other = wall != nullptr ? completed(properties_of(*wall), own) : grains[column];
      ContactProperties contact = wall != nullptr ? other : geometric_means(own, other);
      if (const auto found = listed.find(std::minmax(row, column)); found != listed.end())
        contact = completed(found->second, contact);
      raise(largest_, pairs_[row * count_ + column] = constants_of(own, other, contact, settings.cuts_off_tension));
    }
  }
  if (grains.size() == 1) only_pair_ = pairs_[grains.begin()->first * (count_ + 1L)];
}

std::vector<Quad<double>> MaterialPairs::table() const {
  std::vector<Quad<double>> quads;
  for (const MaterialPair<double>& own : pairs_) {
    quads.push_back({own.young, own.shear, own.normal_damping, own.sliding_damping});
    quads.push_back({own.friction, own.rolling_friction, own.twisting_friction, own.cohesion});
  }
  return quads;
}

}  // namespace sluice::dem
