#include "solid/materials/tissue_keys.hpp"

#include "core/text.hpp"

namespace sluice::solid {
namespace {

using Kind = TissuePart::Kind;
using Declare = std::function<void(input::Keys&, TissuePart&, const input::Origin&)>;

void declare_direction(input::Keys& keys, TissuePart& part, const input::Origin& origin) {
  FibreSource& source = part.source;
  const bool takes_two = part.kind == Kind::Shear || part.kind == Kind::TwoFamilies;
  keys.add("INIT", source.init,
           "[Where the fibres come from](solid-materials.md#fibres): 0 an angle, 1 the elements, 3 the nodes.");
  keys.add("GAMMA", source.degrees, "Their angle in degrees.").at_least(-90).at_most(90);
  keys.add("FIBER_FUNCT", source.function,
           takes_two ? "In place of these, a function of 6 components that gives both directions."
                     : "In place of these, a function of 3 components that gives their direction.")
      .at_least(0);
  if (part.kind != Kind::Shear)
    keys.add("STR_TENS_ID", part.tensor_entry, "An `ELAST_StructuralTensor`. Default: no dispersion.").chosen();
  keys.unsupported("growth of tissue", {{"ADAPT_ANGLE", "false"}});
  keys.then([&part, &source, &origin] {
    if (source.init != 1 && source.init != 3 && (source.init != 0 || part.kind == Kind::Shear))
      origin.fail("INIT", part.kind == Kind::Shear ? "expected 1 or 3" : "expected 0, 1 or 3");
    for (const char* key : {"INIT", "GAMMA", "FIBER_ID", "FIBER_IDS"}) {
      if (source.function > 0 && origin.has(key)) origin.fail(key, "does not go with FIBER_FUNCT");
    }
  });
}

void of_fibres(input::Keys& keys, TissuePart& part, const input::Origin& origin) {
  FibreEnergy& energy = part.energies[0];
  keys.add("K1", energy.modulus, "The modulus.").at_least(0).required();
  keys.add("K2", energy.stiffening, "How fast it stiffens.").at_least(0).required();
  keys.add("K1COMP", energy.compressed_modulus, "The modulus under compression.").at_least(0);
  keys.add("K2COMP", energy.compressed_stiffening, "How fast that stiffens.").at_least(0);
  if (part.kind == Kind::Family)
    keys.add("FIBER_ID", part.source.number, "Which of the mesh's fibres.").at_least(1).at_most(3);
  if (part.kind == Kind::Shear) {
    keys.custom("FIBER_IDS", "2 integers", "Which of the mesh's fibres. Default: 1 and 2.",
                [&part](const input::Value& list) {
                  if (list.words().size() != 2) list.fail_expecting("two numbers");
                  part.source.number = list.words()[0].integer();
                  part.second_fibre = list.words()[1].integer();
                });
    keys.then([&energy, &origin] {  // shear has no side on which fibres go slack
      if (!origin.has("K1COMP")) energy.compressed_modulus = energy.modulus;
      if (!origin.has("K2COMP")) energy.compressed_stiffening = energy.stiffening;
    });
  }
  declare_direction(keys, part, origin);
}

void of_two_families(input::Keys& keys, TissuePart& part, const input::Origin& origin) {
  constexpr std::array subjects{"the first fibres.", "the second.", "the shear between them."};
  for (int k = 0; k < 3; ++k) {
    keys.add(text('A', 4 + 2 * k), part.energies[k].modulus, text("The modulus of ", subjects[k]))
        .at_least(0)
        .required();
    keys.add(text('B', 4 + 2 * k), part.energies[k].stiffening, "How fast it stiffens.").at_least(0).required();
  }
  keys.add("FIB_COMP", part.bears_compression, "Whether the fibres bear compression.");
  declare_direction(keys, part, origin);
}

void of_active_stress(input::Keys& keys, TissuePart& part, const input::Origin& origin) {
  ActiveStress& law = part.active;
  keys.add("SIGMA", law.strength, "The tension that it tends to.").required();
  keys.add("TAUC0", law.first_tension, "The tension at the start.");
  keys.add("MAX_ACTIVATION", law.most_rate, "The rate at which it rises where the function is 1.").required();
  keys.add("MIN_ACTIVATION", law.least_rate, "That where it is 0. A negative one is a rate of decay.").required();
  keys.add("SOURCE_ACTIVATION", part.activation, "That function, of place and time.").at_least(1).required();
  keys.add("STRAIN_DEPENDENCY", law.depends_on_stretch, "Whether it pulls only between two stretches.");
  keys.add("LAMBDA_LOWER", law.shortest, "The shorter.");
  keys.add("LAMBDA_UPPER", law.longest, "The longer.");
  keys.harmless({"ACTIVATION_THRES"});
  keys.then([&law, &origin] {
    if (law.depends_on_stretch && law.longest <= law.shortest)
      origin.fail("LAMBDA_UPPER", "STRAIN_DEPENDENCY needs it above LAMBDA_LOWER");
  });
  declare_direction(keys, part, origin);
}

void of_tensor(input::Keys& keys, TissuePart& part, const input::Origin& origin) {
  const auto is_dispersed = std::make_shared<bool>();
  keys.choice("STRATEGY", *is_dispersed, {{"Standard", false}, {"DispersedTransverselyIsotropic", true}},
              "Whether the fibres are parallel.");
  keys.add("C1", part.dispersion, "Their dispersion: 0 for none, and 1/3 for isotropy.").chosen();
  keys.harmless({"DISTR", "C2", "C3", "C4"});
  keys.then([is_dispersed, &part, &origin] {
    if (!*is_dispersed) part.dispersion = 0;
    if (*is_dispersed && !origin.has("C1")) part.dispersion = 1;
  });
}

void of_maxwell(input::Keys& keys, TissuePart& part, const input::Origin& origin) {
  const auto count = std::make_shared<int>();
  keys.custom("MATIDS", "list of integers", "Its branches.",
              [&part](const input::Value& list) {
                for (const input::Value& word : list.words()) part.entries.push_back(word.integer());
              })
      .required();
  keys.add("NUMBRANCH", *count, "How many they are.").chosen();
  keys.choice("SOLVE", part.is_exponential, {{"OneStepTheta", false}, {"ExponentialTimeDiscretization", true}},
              "The rule in time. Default: the second, which never overshoots.")
      .chosen();
  keys.then([count, &part, &origin] {
    if (origin.has("NUMBRANCH") && *count != std::ssize(part.entries))
      origin.fail("NUMBRANCH", text("MATIDS has ", part.entries.size(), " entries"));
  });
}

void of_branch(input::Keys& keys, TissuePart& part, const input::Origin& /*origin*/) {
  keys.add("TAU", part.relaxation_time, "Its time of relaxation.").above(0).required();
  keys.add("MATID", part.entries.emplace_back(), "The isotropic summand that is its spring.").required();
}

void of_dashpot(input::Keys& keys, TissuePart& part, const input::Origin& /*origin*/) {
  keys.add("N", part.viscosity, "The stress over the rate of strain.").at_least(0).required();
}

const TissuePart& find_part(const std::vector<Material>& materials, int number, Kind kind, const char* name,
                            const Place& place) {
  const Material& found = find_material(materials, number, place);
  if (!found.part || found.part->kind != kind) throw InputError(place, text("material ", number, " is no ", name));
  return *found.part;
}

template <class Item, int most>
void append(Item (&items)[most], int& count, const Item& item, const char* noun, const Material& whole) {
  if (count == most) whole.origin.fail("MATIDS", text("a material may have at most ", most, ' ', noun));
  items[count++] = item;
}

void add_branches(const Material& entry, const std::vector<Material>& materials, Tissue& law, const Material& whole) {
  const Place place = entry.origin.of("MATIDS");
  const bool is_exponential = entry.origin.has("SOLVE") ? entry.part->is_exponential : !whole.follows_4c;
  for (const int number : entry.part->entries) {
    const TissuePart& branch = find_part(materials, number, Kind::Branch, "VISCO_GeneralizedMaxwellBranch", place);
    const input::Origin& origin = find_material(materials, number, place).origin;
    const Place named_at = origin.of("MATID");
    const Material& spring = find_material(materials, branch.entries.front(), named_at);
    if (!spring.summand) origin.fail("MATID", "expected an ELAST_ summand without fibres");
    append(law.branches, law.branch_count, {*spring.summand, branch.relaxation_time, is_exponential ? 0 : whole.theta},
           "branches", whole);
  }
}

}  // namespace

void declare_tissue_parts(input::Keys& keys, Material& material) {
  const auto add = [&](const char* name, Kind kind, const char* help, const Declare& declare) {
    keys.group(name, help, [&material, kind, declare](input::Keys& inner) {
      inner.remember(material.origin);
      declare(inner, material.part.emplace(TissuePart{kind}), material.origin);
    });
  };
  add("ELAST_CoupAnisoExpo", Kind::Family, "A summand of [fibres](solid-materials.md#fibres).", of_fibres);
  add("ELAST_IsoAnisoExpo", Kind::IsochoricFamily, "The same, which feels only a change of shape.", of_fibres);
  add("ELAST_CoupAnisoExpoShear", Kind::Shear, "One of the shear between two families.", of_fibres);
  add("ELAST_CoupAnisoExpoTwoCoup", Kind::TwoFamilies, "Two families and their shear.", of_two_families);
  add("ELAST_AnisoActiveStress_Evolution", Kind::Active, "Fibres that [contract](solid-materials.md#active-stress).",
      of_active_stress);
  add("ELAST_StructuralTensor", Kind::Tensor, "How fibres scatter about their direction.", of_tensor);
  add("VISCO_GeneralizedMaxwell", Kind::Maxwell, "[Branches that relax](solid-materials.md#viscoelasticity).",
      of_maxwell);
  add("VISCO_GeneralizedMaxwellBranch", Kind::Branch, "One of them.", of_branch);
  add("VISCO_CoupMyocard", Kind::Dashpot, "A dashpot in parallel.", of_dashpot);
}

void add_tissue_part(const Material& entry, const std::vector<Material>& materials, Tissue& law, Material& whole) {
  const TissuePart& part = *entry.part;
  if (part.kind == Kind::Tensor || part.kind == Kind::Branch)
    whole.origin.fail("MATIDS", text("material ", entry.number, " is only a part of a summand"));
  if (part.kind == Kind::Maxwell) return add_branches(entry, materials, law, whole);
  if (part.kind == Kind::Dashpot) {
    law.viscosity += part.viscosity;
    return;
  }

  const bool takes_two = part.kind == Kind::Shear || part.kind == Kind::TwoFamilies;
  FibreSource source = part.source;
  source.origin = entry.origin;
  source.takes_frame = part.kind != Kind::Shear;
  source.component_count = takes_two ? 6 : 3;
  const int first = law.direction_count, second = takes_two ? first + 1 : first;
  law.direction_count = second + 1;
  whole.fibres.push_back(source);
  if (takes_two) {
    source.number = part.second_fibre;
    source.degrees = -source.degrees;
    source.first_component = 3;
    whole.fibres.push_back(source);
  }
  const double dispersion = entry.origin.has("STR_TENS_ID")
                                ? find_part(materials, part.tensor_entry, Kind::Tensor, "ELAST_StructuralTensor",
                                            entry.origin.of("STR_TENS_ID"))
                                      .dispersion
                                : 0;
  if (part.kind == Kind::Active) {
    ActiveStress active = part.active;
    active.tensor = {first, first, dispersion};
    whole.activations.emplace_back(part.activation, entry.origin.of("SOURCE_ACTIVATION"));
    return append(law.active, law.active_count, active, "active stresses", whole);
  }
  const std::array<StructuralTensor, 3> tensors{
      {{first, part.kind == Kind::Shear ? second : first, dispersion}, {second, second, dispersion}, {first, second}}};
  for (int k = 0; k < (part.kind == Kind::TwoFamilies ? 3 : 1); ++k) {
    FibreEnergy energy = part.energies[k];
    energy.tensor = tensors[k];
    energy.is_isochoric = part.kind == Kind::IsochoricFamily;
    energy.is_compressed_below_one = whole.compares_shear_with_one;
    if (part.kind == Kind::TwoFamilies && (part.bears_compression || k == 2)) {
      energy.compressed_modulus = energy.modulus;
      energy.compressed_stiffening = energy.stiffening;
    }
    append(law.fibres, law.fibre_count, energy, "terms of fibres", whole);
  }
}

}  // namespace sluice::solid
