#include "solid/heat/settings.hpp"

#include "core/text.hpp"

namespace sluice::solid::heat {
namespace {

/// 4C writes lists, of which only the first entry counts.
void declare_first(input::Keys& keys, const char* key, const char* type, const char* help,
                   const std::function<void(const input::Value&)>& read) {
  keys.custom(key, type, help, [read](const input::Value& list) {
    const std::vector<input::Value> words = list.is_null() ? std::vector{list} : list.words();
    if (words.empty()) list.fail_expecting("a value");
    read(words.front());
    for (const input::Value& word : std::span(words).subspan(1)) {
      if (!word.is_null() && !word.is("none") && word.real() != 0) list.fail("a temperature has only one component");
    }
  });
}

void declare_function(input::Keys& keys, const char* key, Scaled& scaled) {
  declare_first(keys, key, "integer", "A function of place and time that scales it.",
                [&scaled](const input::Value& value) { scaled.function = function_number(value); });
}

void declare_scalar(input::Keys& keys, ScalarCondition& condition, bool is_inflow) {
  declare_place(keys, condition);
  declare_first(keys, "VAL", "real",
                is_inflow ? "The heat per time, and per node, length, area or volume." : "The temperature.",
                [&condition](const input::Value& value) { condition.scaled.value = value.real(); });
  if (is_inflow)
    keys.add("POWER", condition.scaled.value, "In its place, the total, which is spread evenly over the set.").chosen();
  declare_function(keys, "FUNCT", condition.scaled);
  declare_first(keys, "ONOFF", "", "",
                [&condition](const input::Value& value) { condition.is_on = value.integer() != 0; });
  keys.unsupported("such flows of heat", {{"TYPE", "Live"}});
  keys.harmless({"NUMDOF", "TAG"});
  keys.then([&condition, is_inflow] {
    condition.is_total = condition.origin.has("POWER");
    if (condition.origin.has("VAL") == condition.is_total)
      throw InputError(condition.origin.section, is_inflow ? "expected either VAL or POWER" : "expected VAL");
  });
}

void declare_start(input::Keys& keys, ScalarCondition& condition) {
  declare_place(keys, condition);
  condition.scaled.value = 1;
  keys.custom("FIELD", "string", "`Temperature`.", [](const input::Value& value) { value.one_of({"Temperature"}); });
  keys.add("VAL", condition.scaled.value, "The temperature.");
  declare_function(keys, "FUNCT", condition.scaled);
  keys.then([&condition] {
    if (!condition.origin.has("VAL") && condition.scaled.function == 0) condition.scaled.value = 0;
  });
}

void declare_surroundings(input::Keys& keys, SurroundingsCondition& condition, bool is_radiation) {
  declare_place(keys, condition);
  if (is_radiation) {
    keys.add("EMISSIVITY", condition.coefficient.value, "Of the surface.").at_least(0).at_most(1).required();
  } else {
    keys.add("coeff", condition.coefficient.value, "The coefficient of heat transfer.").at_least(0).required();
    keys.custom("temperature_state", "", "", [](const input::Value& value) { value.one_of({"Tempnp", "Tempn"}); });
  }
  declare_function(keys, "funct", condition.coefficient);
  keys.add("surtemp", condition.temperature.value, "The temperature of the surroundings.").required();
  declare_function(keys, "surtempfunct", condition.temperature);
}

void declare_dynamic(input::Keys& keys, Settings& settings) {
  using Start = Settings::Start;
  keys.remember(settings.dynamic.origin);
  keys.choice("DYNAMICTYPE", settings.dynamic.scheme,
              {{"GenAlpha", SchemeType::GenAlpha},
               {"Statics", SchemeType::Statics},
               {"OneStepTheta", SchemeType::OneStepTheta}},
              "The [scheme](solid-heat.md#steps). `Statics` finds the steady state.");
  declare_steps(keys, settings.dynamic);
  keys.add("LUMPCAPA", settings.lumps_capacity,
           "Makes the matrix of capacities diagonal. Default: if all cells are linear.")
      .chosen();
  keys.add("INITIAL_TEMPERATURE", settings.first_temperature,
           "That of all nodes at the start. Default: the `INITTEMP` of the solid, or 0.")
      .chosen();
  keys.choice("INITIALFIELD", settings.start,
              {{"zero_field", Start::Uniform},
               {"field_by_function", Start::ByFunction},
               {"field_by_condition", Start::ByCondition}},
              "Where it comes from. Default: from what the file has.")
      .chosen();
  keys.add("INITFUNCNO", settings.first_function, "A function that gives it.").chosen();
  keys.add("ABSOLUTE_ZERO", settings.absolute_zero,
           "0 for kelvins and -273.15 for degrees Celsius. Radiation needs it.")
      .at_most(0)
      .chosen();
  keys.add("STEFAN_BOLTZMANN", settings.stefan_boltzmann, "That constant, in the units of the file.").above(0);
  keys.harmless({"TOLTEMP", "TOLRES", "NORM*", "ITERNORM", "MAXITER", "MINITER", "DIVERCONT", "PREDICT", "NLNSOL",
                 "LINEAR_SOLVER", "RESULTSEVERY", "ADAPTCONV*"});
}

void declare_clone(input::Keys& keys, Settings& settings) {
  const auto numbers = std::make_shared<std::array<int, 2>>();
  const auto origin = std::make_shared<input::Origin>();
  keys.remember(*origin);
  keys.custom("SRC_FIELD", "string", "`structure`.", [](const input::Value& value) { value.one_of({"structure"}); });
  keys.add("SRC_MAT", numbers->front(), "A material of the solid.").required();
  keys.custom("TAR_FIELD", "string", "`thermo`.", [](const input::Value& value) { value.one_of({"thermo"}); });
  keys.add("TAR_MAT", numbers->back(), "Its `MAT_Fourier`.").required();
  keys.then([numbers, origin, &settings] {
    if (!settings.clones.try_emplace(numbers->front(), numbers->back(), origin->of("TAR_MAT")).second)
      origin->fail("SRC_MAT", "is listed twice");
  });
}

void declare_conditions(input::Keys& sections, Settings& settings, const char* field, bool is_described) {
  constexpr std::array names{"POINT", "LINE", "SURF", "VOL"};
  for (int k = 0; k < 4; ++k) {
    const auto add = [&](const char* kind, const char* help, const std::function<void(input::Keys&)>& declare_entry) {
      sections.list(text("DESIGN ", names[k], field, kind, " CONDITIONS"),
                    is_described && k == 2 ? text(help, " `POINT`, `LINE` and `VOL` may stand for `SURF`.") : "",
                    declare_entry);
    };
    add("DIRICH", "A list of temperatures that are [held](solid-heat.md#conditions).",
        [&list = settings.held[k]](input::Keys& keys) { declare_scalar(keys, list.emplace_back(), false); });
    add("NEUMANN", "A list of flows of heat into the body.",
        [&list = settings.inflows[k]](input::Keys& keys) { declare_scalar(keys, list.emplace_back(), true); });
    add("INITIAL FIELD", "A list of temperatures at the start.",
        [&list = settings.at_start[k]](input::Keys& keys) { declare_start(keys, list.emplace_back()); });
  }
}

}  // namespace

void declare(input::Keys& keys, Conductor& conductor) {
  keys.remember(conductor.origin);
  keys.add("CAPA", conductor.capacity, "The heat capacity per volume, which is the density times the specific heat.")
      .at_least(0);
  keys.custom("CONDUCT", "", "The conductivity, as 1, 3 or 9 numbers, or as `{constant: [...]}`.",
              [&tensor = conductor.conductivity](const input::Value& value) {
                if (value.is_map() && (value.members().size() != 1 || value.members()[0].key() != "constant"))
                  value.fail_expecting("numbers, or 'constant' with them");
                const std::vector<input::Value> words = (value.is_map() ? value.members()[0] : value).words();
                if (words.size() != 1 && words.size() != 3 && words.size() != 9)
                  value.fail_expecting("1, 3 or 9 numbers");
                for (std::size_t k = 0; k < 9; ++k) {
                  if (words.size() == 9 || k % 4 == 0)
                    tensor.m[k / 3][k % 3] = words[words.size() == 9 ? k : k / 4 % words.size()].real();
                }
                const Spectrum spectrum = spectrum_of(symmetric(tensor));
                const Mat3 skew = tensor - transposed(tensor);
                if (std::ranges::min(spectrum.values) <= 0 || std::hypot(skew.m[0][1], skew.m[1][2], skew.m[0][2]) > 0)
                  value.fail("expected a conductivity that is symmetric, and above 0 in every direction");
              })
      .required();
  keys.add("MEDIUM", conductor.medium, "The `MAT_Dielectric` that it is to [microwaves](solid-heat.md#microwaves).");
  keys.harmless({"CONDUCT_PARA_NUM"});
}

const Conductor& Settings::conductor_of(const ElementKind& kind) const {
  const auto given = kind.options.find("MAT");
  if (given == kind.options.end()) throw InputError(kind.place, text(kind.type, ' ', kind.cell->name, " needs MAT"));
  const double own = input::to_real(given->second).value_or(0);
  const auto clone = std::ranges::find(clones, own, [](const auto& entry) { return entry.first; });
  const double wanted = clone != clones.end() ? clone->second.first : own;
  const auto found = std::ranges::find(conductors, wanted, &Conductor::number);
  if (found != conductors.end()) return *found;
  if (clone != clones.end()) throw InputError(clone->second.second, text("material ", wanted, " is no MAT_Fourier"));
  if (same_word(kind.type, "THERMO"))
    throw InputError(kind.place, text("material ", quote(given->second), " is no MAT_Fourier"));
  if (conductors.size() == 1 && clones.empty()) return conductors.front();
  throw InputError(kind.place, text("material ", own,
                                    " needs a MAT_Fourier; if there are several, CLONING MATERIAL MAP says which"));
}

void declare(input::Keys& sections, Settings& settings, bool is_alone) {
  sections.group("THERMAL DYNAMIC", "[Heat in a solid](solid-heat.md).",
                 [&settings](input::Keys& keys) { declare_dynamic(keys, settings); });
  sections.group("THERMAL DYNAMIC/ONESTEPTHETA", "The coefficient of its `OneStepTheta`.",
                 [&settings](input::Keys& keys) {
                   keys.add("THETA", settings.theta, "The weight of the new state.").at_least(0.5).at_most(1);
                 });
  sections.group("THERMAL DYNAMIC/GENALPHA", "That of its `GenAlpha`.", [&settings](input::Keys& keys) {
    keys.add("RHO_INF", settings.spectral_radius, "How much of the fastest changes a step keeps.")
        .at_least(0)
        .at_most(1);
    keys.unsupported("other averages", {{"GENAVG", "TrLike"}});
  });
  sections.harmless({"THERMAL DYNAMIC/RUNTIME VTK OUTPUT", "THERMAL DYNAMIC/RUNTIME CSV OUTPUT"});
  declare_conditions(sections, settings, " THERMO ", true);
  sections.list(
      "DESIGN THERMO CONVECTION SURF CONDITIONS", "A list of surfaces that a fluid cools or heats.",
      [&settings](input::Keys& keys) { declare_surroundings(keys, settings.convection.emplace_back(), false); });
  sections.list(
      "DESIGN THERMO RADIATION SURF CONDITIONS", "A list of surfaces that radiate to far surroundings.",
      [&settings](input::Keys& keys) { declare_surroundings(keys, settings.radiation.emplace_back(), true); });
  if (is_alone) return declare_conditions(sections, settings, " ", false);
  sections.group("TSI DYNAMIC", "The steps of a solid with heat, if its own sections are not to give them.",
                 [&settings](input::Keys& keys) {
                   keys.remember(settings.of_coupling.origin);
                   declare_steps(keys, settings.of_coupling);
                   keys.harmless({"COUPALGO", "ITEMAX", "ITEMIN", "RESULTSEVERY", "NORM_INC"});
                   keys.unsupported("heat on a mesh of its own", {{"MATCHINGGRID", "true"}});
                 });
  sections.harmless({"TSI DYNAMIC/PARTITIONED", "TSI DYNAMIC/MONOLITHIC"});
  sections.list("CLONING MATERIAL MAP",
                "A list that gives each material of the solid its `MAT_Fourier`. A single one needs none.",
                [&settings](input::Keys& keys) { declare_clone(keys, settings); });
}

Vocabulary vocabulary() {
  using Kind = Quantity::Kind;
  return {{{"temp", Kind::Temperature, 0}, {"heat_flow", Kind::HeatFlow, 0}, {"heat_content", Kind::Energy, 0}},
          "`temp`; `heat_flow`, which enters where the temperature is held; or the `heat_content` of the whole body.",
          "thermo"};
}

}  // namespace sluice::solid::heat
