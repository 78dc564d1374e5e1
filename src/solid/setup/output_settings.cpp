#include "solid/setup/output_settings.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "solid/setup/formulation.hpp"

namespace sluice::solid {
namespace {

Quantity read_quantity(const input::Value& value, const std::vector<Quantity>& all) {
  std::vector<std::string> names;
  for (const Quantity& quantity : all) names.push_back(quantity.name);
  return all[value.one_of(names)];
}

}  // namespace

std::vector<Quantity> all_quantities() {
  using Kind = Quantity::Kind;
  std::vector<Quantity> all{{"von_mises_stress", Kind::OfElements, mises_result},
                            {"plastic_strain", Kind::OfElements, plastic_result},
                            {"contact_pressure", Kind::ContactPressure, 0},
                            {"temperature", Kind::Temperature, 0},
                            {"frequency", Kind::Frequency, 0},
                            {"internal_energy", Kind::Energy, 1},
                            {"kinetic_energy", Kind::Energy, 2},
                            {"total_energy", Kind::Energy, 3}};
  constexpr std::array vectors{"disp", "vel", "acc", "react", "momentum", "angular_momentum", "contact"};
  constexpr std::array pairs{"xx", "yy", "zz", "xy", "yz", "xz"};
  for (int k = 0; k < 3 * std::ssize(vectors); ++k)
    all.push_back({text(vectors[k / 3], "xyz"[k % 3]), static_cast<Kind>(k / 3), k % 3});
  for (int k = 0; k < 12; ++k)
    all.push_back({text(k < strain_result ? "stress_" : "strain_", pairs[k % 6]), Kind::OfElements, k});
  return all;
}

void declare(input::Keys& keys, FieldSettings& settings) {
  keys.remember(settings.origin);
  keys.add("OUTPUT_STRUCTURE", settings.is_on, "Whether they are written at all.").default_value = "true";
  keys.add("DISPLACEMENT", settings.displacement, "The displacement.").default_value = "true";
  keys.add("VELOCITY", settings.velocity, "The velocity.");
  keys.add("ACCELERATION", settings.acceleration, "The acceleration.");
  keys.add("STRESS_STRAIN", settings.stress,
           "The von Mises stress, the plastic strain, and the stress and strain that `IO` names.")
      .default_value = "true";
  keys.add("NODE_GID", settings.node_number, "The numbers of the nodes, from 0.");
  keys.add("ELEMENT_GID", settings.element_number, "Those of the elements.");
  keys.add("ELEMENT_OWNER", settings.owner, "Their ranks.");
  keys.add("ELEMENT_MAT_ID", settings.material, "Their materials.");
  keys.harmless({"ELEMENT_GHOSTING", "GAUSS_POINT_DATA_OUTPUT_TYPE", "OPTIONAL_QUANTITY"});
  keys.add("OUTPUT_CONTACT", settings.contact, "The pressure and the force of contact, if there is any.");
}

Vocabulary vocabulary_of_solid() {
  return {all_quantities(),
          "`disp`, `vel`, `acc`, `react`, `contact`, `momentum` or `angular_momentum` with `x`, `y` or `z` appended; "
          "`stress_xx`, `strain_xy` and their like; `von_mises_stress`, `plastic_strain`, `contact_pressure`, "
          "`temperature`; "
          "`internal_energy`, `kinetic_energy` or `total_energy`; in a check also `frequency`.",
          "structure"};
}

void declare_address(input::Keys& keys, Address& address, const std::vector<Quantity>& quantities,
                     const input::Origin& origin) {
  static constexpr std::array choices{"POINT", "LINE", "SURFACE", "VOLUME", "NODE_SET_NAME", "NODE", "AT"};
  keys.add("NODE", address.node, "The number of a node.").at_least(1);
  keys.add("AT", address.point, "In its place, the node that is nearest to this point at rest.");
  for (int dimension = 0; dimension < 4; ++dimension)
    keys.add(choices[dimension], address.sets[dimension], "In its place, a set of the topology sections.").at_least(1);
  keys.add("NODE_SET_NAME", address.set_name,
           "In its place, a set of the mesh's file, or a side of `STRUCTURE DOMAIN`.");
  using Operation = Address::Operation;
  keys.choice("OP", address.operation,
              {{"sum", Operation::Sum},
               {"mean", Operation::Mean},
               {"min", Operation::Min},
               {"max", Operation::Max},
               {"variance", Operation::Variance}},
              "How the values of a set combine.");
  keys.then([&quantities, &origin] {
    const bool needs_nodes = !std::ranges::all_of(quantities, &Quantity::is_of_whole);
    if (std::ranges::count_if(choices, [&](const char* key) { return origin.has(key); }) != (needs_nodes ? 1 : 0))
      throw InputError(origin.section,
                       needs_nodes ? "expected one of " + joined(choices)
                                   : "energy, momentum and frequency are of the whole solid, and take no nodes");
  });
}

void declare(input::Keys& keys, ProbeSettings& probe, const Vocabulary& words) {
  constexpr int usual_every = 1;
  declare_series(keys, probe, usual_every);
  keys.custom("QUANTITIES", "list of words", words.help,
              [&probe, all = words.quantities](const input::Value& value) {
                for (const input::Value& word : value.words()) probe.quantities.push_back(read_quantity(word, all));
                if (probe.quantities.empty()) value.fail("expected at least one quantity");
              })
      .required();
  declare_address(keys, probe.address, probe.quantities, probe.origin);
  keys.then([&probe] {
    if (probe.origin.has("OP") || probe.origin.has("NODE") || probe.origin.has("AT")) return;
    for (const Quantity& quantity : probe.quantities) {
      if (quantity.kind == Quantity::Kind::Temperature || quantity.kind == Quantity::Kind::ContactPressure)
        probe.origin.fail(
            "OP", "is missing, and the sum of " + quantity.name + " over a set means nothing; give mean, min or max");
    }
  });
}

void declare(input::Keys& keys, CheckSettings& check, const Vocabulary& words) {
  keys.remember(check.origin);
  keys.custom("QUANTITY", "string", words.help,
              [&check, all = words.quantities](const input::Value& value) {
                check.quantities = {read_quantity(value, all)};
              })
      .required();
  declare_address(keys, check.address, check.quantities, check.origin);
  keys.custom("DIS", "string", text('`', words.discretisation, "`."),
              [name = words.discretisation](const input::Value& value) { value.one_of({name}); });
  const auto mode = std::make_shared<int>();
  keys.add("MODE", *mode, words.discretisation == "structure" ? "Of a `frequency`, from 1." : "").at_least(1).chosen();
  keys.then([mode, &check] {
    if (check.quantities.front().kind == Quantity::Kind::Frequency)
      check.quantities.front().component = *mode;
    else if (*mode > 0)
      check.origin.fail("MODE", "is only for a frequency");
  });
  keys.custom("SPECIAL", "", "", [](const input::Value& value) { value.boolean(); });
  keys.add("VALUE", check.expected, "The expected value.").required();
  keys.add("TOLERANCE", check.tolerance, "The largest absolute error that passes.").above(0).required();
  keys.add("NAME", check.label, "A label for messages.");
}

}  // namespace sluice::solid
