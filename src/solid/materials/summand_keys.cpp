#include "solid/materials/summand_keys.hpp"

#include "core/text.hpp"

namespace sluice::solid {
namespace {

using Kind = Summand::Kind;
using Declare = std::function<void(input::Keys&, Summand&, const input::Origin&)>;

void declare_exponent(input::Keys& keys, const char* key, double& exponent, int least) {
  static constexpr int most = 32;
  keys.custom(key, "integer", "The exponent.",
              [&exponent, least](const input::Value& value) {
                exponent = value.integer();
                if (exponent < least || exponent > most)
                  value.fail_expecting(text("an integer from ", least, " to ", most));
              })
      .required();
}

Declare power_from(int least) {
  return [least](input::Keys& keys, Summand& summand, const input::Origin& /*origin*/) {
    keys.add("C", summand.a, "The factor.").required();
    declare_exponent(keys, "D", summand.b, least);
  };
}

/// C1, C2 and so on.
Declare coefficients(int count, bool are_required) {
  return [=](input::Keys& keys, Summand& summand, const input::Origin& /*origin*/) {
    const std::array values{&summand.a, &summand.b, &summand.c};
    for (int k = 0; k < count; ++k) {
      auto& key = keys.add(text('C', k + 1), *values[k], "A coefficient, as a stress.");
      if (are_required) key.required();
    }
  };
}

void of_hooke(input::Keys& keys, Summand& summand, const input::Origin& origin) {
  declare_elasticity(keys, summand.a, summand.b, origin);
}

void of_logarithmic(input::Keys& keys, Summand& summand, const input::Origin& origin) {
  const auto gives_young = std::make_shared<bool>();
  keys.choice("MODE", *gives_young, {{"YN", true}, {"Lame", false}}, "What the next two are.").required();
  keys.add("C1", summand.a, "Young's modulus, or the shear modulus.").above(0).required();
  keys.add("C2", summand.b, "Poisson's ratio, or Lamé's first constant.").required();
  keys.then([gives_young, &summand, &origin] {
    if (!*gives_young) return;
    if (summand.b <= -1 || summand.b >= 0.5) origin.fail("C2", "expected more than -1 and less than 0.5");
    const Elasticity hooke{summand.a, summand.b};
    summand.a = hooke.shear();
    summand.b = hooke.lame();
  });
}

void of_shear_modulus(input::Keys& keys, Summand& summand, const input::Origin& /*origin*/) {
  keys.custom("MUE", "", "The shear modulus, as a number or as `{constant: number}`.",
              [&summand](const input::Value& value) {
                if (value.is_map() && (value.members().size() != 1 || value.members()[0].key() != "constant"))
                  value.fail_expecting("a number, or 'constant' with one");
                summand.a = (value.is_map() ? value.members()[0] : value).real();
                if (summand.a <= 0) value.fail_expecting("a real number above 0");
              })
      .required();
}

void of_exponential(input::Keys& keys, Summand& summand, const input::Origin& /*origin*/) {
  keys.add("K1", summand.a, "The modulus.").required();
  keys.add("K2", summand.b, "How fast it stiffens.").required();
  declare_exponent(keys, "C", summand.c, 1);
}

void of_ogden(input::Keys& keys, Summand& summand, const input::Origin& origin) {
  keys.add("MUE", summand.a, "Its share of the shear modulus.").required();
  keys.add("ALPHA", summand.b, "The exponent of the stretches.").required();
  keys.then([&summand, &origin] {
    if (summand.b == 0) origin.fail("ALPHA", "must not be 0");
  });
}

void of_bulk_modulus(input::Keys& keys, Summand& summand, const input::Origin& /*origin*/) {
  keys.add("KAPPA", summand.a, "The bulk modulus.").at_least(0).required();
  if (summand.kind == Kind::VolumetricOgden) keys.add("BETA", summand.b, "The exponent.").required();
}

void of_penalty(input::Keys& keys, Summand& summand, const input::Origin& /*origin*/) {
  keys.add("EPSILON", summand.a, "The factor.").at_least(0).required();
  keys.add("GAMMA", summand.b, "The exponent.").above(0).required();
}

}  // namespace

void declare_elasticity(input::Keys& keys, double& young, double& poisson, const input::Origin& origin) {
  keys.add("YOUNG", young, "Young's modulus.").above(0).required();
  keys.add("NUE", poisson, "Poisson's ratio.").above(-1);
  keys.then([&poisson, &origin] {
    if (poisson >= 0.5) origin.fail("NUE", "expected less than 0.5");
  });
}

void declare_summand_kinds(input::Keys& keys, Material& material) {
  const auto add = [&](const char* name, Kind kind, const char* help, const Declare& declare) {
    keys.group(text("ELAST_", name), help, [&material, kind, declare](input::Keys& inner) {
      inner.remember(material.origin);
      declare(inner, material.summand.emplace(Summand{kind}), material.origin);
    });
  };
  add("CoupNeoHooke", Kind::NeoHooke, "A compressible neo-Hookean [summand](solid-materials.md#rubber).", of_hooke);
  add("CoupSVK", Kind::StVenantKirchhoff, "That of St Venant and Kirchhoff.", of_hooke);
  add("CoupLogNeoHooke", Kind::LogarithmicNeoHooke, "A neo-Hookean one with the logarithm of the volume.",
      of_logarithmic);
  add("CoupMooneyRivlin", Kind::MooneyRivlin, "A compressible one of Mooney and Rivlin.", coefficients(3, false));
  add("Coup1Pow", Kind::PowerOfFirst, "A power of the first invariant.", power_from(2));
  add("Coup2Pow", Kind::PowerOfSecond, "A power of the second.", power_from(2));
  add("IsoNeoHooke", Kind::IsochoricNeoHooke, "A neo-Hookean summand that resists only a change of shape.",
      of_shear_modulus);
  add("IsoMooneyRivlin", Kind::IsochoricMooneyRivlin, "The same of Mooney and Rivlin.", coefficients(2, true));
  add("IsoYeoh", Kind::Yeoh, "The same of Yeoh.", coefficients(3, true));
  add("Iso1Pow", Kind::IsochoricPowerOfFirst, "The same as a power of the first invariant.", power_from(1));
  add("Iso2Pow", Kind::IsochoricPowerOfSecond, "The same as a power of the second.", power_from(1));
  add("IsoExpoPow", Kind::Exponential, "The same as an exponential, for soft tissue.", of_exponential);
  add("IsoOgden", Kind::Ogden, "The same as one term of Ogden's.", of_ogden);
  add("VolSussmanBathe", Kind::SussmanBathe, "A summand that resists only a change of volume.", of_bulk_modulus);
  add("VolOgden", Kind::VolumetricOgden, "The same of Ogden.", of_bulk_modulus);
  add("VolPenalty", Kind::Penalty, "The same by two powers.", of_penalty);
}

}  // namespace sluice::solid
