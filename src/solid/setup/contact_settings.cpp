#include "solid/setup/contact_settings.hpp"

#include "core/text.hpp"
#include "solid/setup/frequency.hpp"

namespace sluice::solid {
namespace {

using Side = InterfaceCondition::Side;

void declare_side(input::Keys& keys, InterfaceCondition& condition, bool is_tie) {
  keys.remember(condition.origin);
  declare_node_set(keys, condition.node_set, condition.origin);
  keys.add("InterfaceID", condition.number, "A number that the sides of an interface share.");
  std::vector<std::pair<std::string, Side>> sides{{"Master", Side::Master}, {"Slave", Side::Slave}};
  if (!is_tie) sides.emplace_back("Selfcontact", Side::Itself);
  keys.choice("Side", condition.side, sides, "The slave should be the finer or the softer side.").is_required = is_tie;
  keys.harmless({"Initialization"});
  if (!is_tie)
    keys.add("FrCoeffOrBound", condition.friction, "The coefficient of friction, or Tresca's bound.")
        .at_least(0)
        .chosen();
  keys.unsupported("such contact", {{"AdhesionBound", "0"},
                                    {"Application", "Solidcontact"},
                                    {"DbcHandling", "DoNothing"},
                                    {"TwoHalfPass", "0"},
                                    {"RefConfCheckNonSmoothSelfContactSurface", "0"}});
}

void check_sides(const std::vector<InterfaceCondition>& conditions) {
  for (const InterfaceCondition& own : conditions) {
    const Side wanted = own.side == Side::Master ? Side::Slave : own.side == Side::Slave ? Side::Master : Side::Itself;
    const auto is_opposite = [&](const auto& other) { return other.number == own.number && other.side == wanted; };
    if (std::ranges::none_of(conditions, is_opposite))
      own.origin.fail("InterfaceID",
                      text("interface ", own.number, " has no ", wanted == Side::Slave ? "Slave" : "Master"));
  }
}

void declare_dynamic(input::Keys& keys, ContactSettings& settings) {
  using Friction = ContactSettings::Friction;
  keys.remember(settings.origin);
  keys.choice("SURFACES", settings.is_everywhere, {{"Named", false}, {"All", true}},
              "Whether only named surfaces and walls touch. Default: `All` if the mesh has several bodies, or the "
              "file has walls or this section.")
      .chosen();
  keys.add("FRICTION_COEFFICIENT", settings.friction, "Wherever an interface or a wall has none of its own.")
      .at_least(0);
  keys.choice("FRICTION", settings.law,
              {{"None", Friction::None},
               {"Coulomb", Friction::Coulomb},
               {"Tresca", Friction::Tresca},
               {"Stick", Friction::Stick}},
              "Its law. With `Tresca` a coefficient is the largest shear stress.");
  keys.choice(
      "OVERLAP", settings.presses_overlaps, {{"Mend", false}, {"Press", true}},
      "Whether surfaces that [overlap at the start](solid-contact.md#the-start) just touch, or are a press fit.");
  keys.choice(
      "STRATEGY", settings.takes_penalties,
      {{"Penalty", true}, {"Nitsche", false}, {"Lagrange", false}, {"LagrangianMultipliers", false}, {"Uzawa", false}},
      "All but the first ask for next to no penetration, and so get the stiffness that sluice chooses.");
  keys.add("PENALTYPARAM", settings.penalty, "The pressure per penetration. 0: it is chosen.").at_least(0);
  keys.add("PENALTYPARAMTAN", settings.tangential_penalty,
           "The shear per slip of surfaces that stick. 0: it is chosen.")
      .at_least(0);
  keys.harmless(
      {"LINEAR_SOLVER", "SYSTEM", "SEMI_SMOOTH_*", "UZAWA*", "NITSCHE_*", "TOLCONTCONSTR", "TOLLAGR", "NORMCOMBI_*"});
  keys.then([&settings] {
    if (settings.tangential_penalty > 0 && settings.penalty == 0)
      settings.origin.fail("PENALTYPARAMTAN", "needs PENALTYPARAM");
    if (!settings.takes_penalties) settings.penalty = settings.tangential_penalty = 0;
  });
}

}  // namespace

/// Both sides of a contact give way.
double ContactSettings::stiffening() const {
  const double contact = touches() ? 2 * of_contact : 0;
  return equivalent_frequency(1 + contact + (ties.empty() ? 0 : 2 * of_tie), contact * damping);
}

void declare(input::Keys& sections, ContactSettings& settings) {
  sections.group("CONTACT DYNAMIC", "How [solids touch](solid-contact.md).",
                 [&settings](input::Keys& keys) { declare_dynamic(keys, settings); });
  sections.group("MORTAR COUPLING", "", [](input::Keys& keys) {
    keys.harmless({"ALGORITHM", "LM_*", "SEARCH_*", "MESH_RELOCATION", "INTTYPE", "NUMGP_PER_DIM", "TRIANGULATION"});
  });
  sections.harmless({"MORTAR COUPLING/PARALLEL REDISTRIBUTION"});
  sections.list("DESIGN SURF MORTAR CONTACT CONDITIONS 3D", "A list of the sides of interfaces that touch.",
                [&settings](input::Keys& keys) { declare_side(keys, settings.interfaces.emplace_back(), false); });
  sections.list("DESIGN SURF MORTAR COUPLING CONDITIONS 3D", "A list of the sides of interfaces that are tied.",
                [&settings](input::Keys& keys) { declare_side(keys, settings.ties.emplace_back(), true); });
  sections.list("CONTACT WALLS", "A list of rigid [walls](solid-contact.md#walls) for the solid.",
                [&settings](input::Keys& keys) {
                  ContactWall& own = settings.walls.emplace_back();
                  wall::declare_shapes(keys, own, [&own](input::Keys& inner) {
                    inner.add("FRICTION_COEFFICIENT", own.friction, "Default: that of `CONTACT DYNAMIC`.").at_least(0);
                  });
                });
  sections.then([&settings] {
    check_sides(settings.interfaces);
    check_sides(settings.ties);
  });
}

}  // namespace sluice::solid
