#include "solid/setup/conditions.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice::solid {
namespace {

void declare_vector(input::Keys& keys, VectorCondition& condition, bool is_load) {
  declare_place(keys, condition);
  keys.add("NUMDOF", condition.count, "The length of the next three lists. Entries past the third must be off.")
      .at_least(3)
      .default_value.clear();
  keys.add("ONOFF", condition.is_on,
           "1 for each component that it acts on, else 0. Default: all three of a support, and of a load those whose "
           "`VAL` is not 0.");
  keys.add("VAL", condition.values, "Their values. Default: zeros.");
  keys.custom("FUNCT", "number or list",
              "Functions that scale them, or one for all; 0 or null for none. Default: none.",
              [&condition](const input::Value& list) {
                for (const input::Value& entry : list.words()) condition.functions.push_back(function_number(entry));
              });
  keys.harmless({"TAG"});
  keys.then([&condition, is_load] {
    const input::Origin& origin = condition.origin;
    const bool has_values = origin.has("VAL") || !condition.values.empty();
    if (!origin.has("ONOFF") && condition.is_on.empty()) {
      if (is_load && !has_values) origin.fail("VAL", "is missing, and a load needs it or FORCE or PRESSURE");
      condition.is_on.resize(std::max(condition.count, 3));
      for (std::size_t k = 0; k < 3; ++k)
        condition.is_on[k] = !is_load || (k < condition.values.size() && condition.values[k] != 0) ? 1 : 0;
    }
    const std::size_t count = origin.has("NUMDOF") ? condition.count : std::max<std::size_t>(condition.is_on.size(), 3);
    if (!has_values) condition.values.resize(count);
    if (!origin.has("FUNCT")) condition.functions.resize(count);
    if (condition.functions.size() == 1) condition.functions.resize(count, int{condition.functions.front()});
    for (const auto& [key, size] : {std::pair("ONOFF", condition.is_on.size()),
                                    {"VAL", condition.values.size()},
                                    {"FUNCT", condition.functions.size()}}) {
      if (size != count) origin.fail(key, text("expected ", count, " entries, found ", size));
    }
    for (std::size_t k = 0; k < count; ++k) {
      if (condition.is_on[k] != 0 && (k > 2 || condition.is_on[k] != 1))
        origin.fail("ONOFF", "expected 0 or 1 in the first three entries, and 0 in any others");
    }
  });
}

template <class Kind>
void declare_sections(input::Keys& sections, const char* kind, ByDimension<Kind>& lists, const std::string& help) {
  constexpr std::array names{"POINT", "LINE", "SURF", "VOL"};
  for (int dimension = 0; dimension < 4; ++dimension) {
    sections.list(text("DESIGN ", names[dimension], ' ', kind, " CONDITIONS"), lists[dimension],
                  dimension == 2 ? help + " `POINT`, `LINE` and `VOL` may stand for `SURF`." : "");
  }
}

}  // namespace

void declare_place(input::Keys& keys, Condition& condition) {
  keys.remember(condition.origin);
  declare_node_set(keys, condition.node_set, condition.origin);
}

int function_number(const input::Value& value) {
  return value.is_null() || value.is("none") || value.is("null") ? 0 : std::max(value.integer(), 0);
}

void declare(input::Keys& keys, DirichletCondition& condition) { declare_vector(keys, condition, false); }

void declare(input::Keys& keys, NeumannCondition& condition) {
  using Type = NeumannCondition::Type;
  keys.custom("FORCE", "3 reals", "In place of `VAL`, the total force, which is spread evenly over the set.",
              [&condition](const input::Value& list) {
                if (list.words().size() != 3) list.fail_expecting("three numbers");
                condition.values.clear();
                for (const input::Value& entry : list.words()) condition.values.push_back(entry.real());
                condition.is_total = true;
              });
  keys.custom("PRESSURE", "real", "In place of `VAL` and `TYPE`, a pressure that pushes on a surface as it is now.",
              [&condition](const input::Value& value) {
                condition.values = {-value.real(), 0, 0};
                condition.is_on = {1, 0, 0};
                condition.type = Type::Pressure;
              });
  keys.then([&condition] {
    const input::Origin& origin = condition.origin;
    for (const char* key : {"FORCE", "PRESSURE"}) {
      for (const char* other : {"VAL", "ONOFF", "NUMDOF", "TYPE", "PRESSURE"}) {
        if (origin.has(key) && origin.has(other) && std::string_view(key) != other)
          origin.fail(other, text("does not go with ", key));
      }
    }
  });
  declare_vector(keys, condition, true);
  keys.choice(
      "TYPE", condition.type,
      {{"Live", Type::Dead}, {"orthopressure", Type::Pressure}, {"pseudo_orthopressure", Type::LaggingPressure}},
      "A dead load; or a pull along the normal of a surface as it is now, or as it was in the last step.");
  keys.then([&condition] {
    if (condition.type != Type::Dead && !condition.is_total &&
        (condition.is_on[0] == 0 || std::ranges::count(condition.is_on, 1) != 1))
      condition.origin.fail("ONOFF", "a pressure needs 1 in the first entry and in no other");
  });
}

void declare(input::Keys& keys, FrameCondition& condition) {
  declare_place(keys, condition);
  keys.add("ROTANGLE", condition.rotation, "The rotation vector of the frame, in radians.").required();
  keys.custom("FUNCT", "", "", [](const input::Value& list) {
    for (const input::Value& entry : list.words()) {
      if (function_number(entry) > 0) entry.fail(input::lacking("FUNCT", "frames that vary"));
    }
  });
  keys.unsupported("frames that vary", {{"USEUPDATEDNODEPOS", "0"}, {"USECONSISTENTNODENORMAL", "0"}});
}

void declare(input::Keys& keys, VelocityCondition& condition) {
  declare_place(keys, condition);
  keys.custom("FIELD", "string", "`Velocity`.", [](const input::Value& value) { value.one_of({"Velocity"}); })
      .required();
  keys.add("FUNCT", condition.function, "The function that gives it.").required();
}

void declare(input::Keys& keys, SpringCondition& condition) {
  declare_place(keys, condition);
  auto& lists = condition.lists;
  keys.choice("DIRECTION", condition.is_along_normal, {{"xyz", false}, {"refsurfnormal", true}},
              "Three components, or one along the outward normal at rest.")
      .refusing("cursurfnormal", "springs that turn with the surface");
  const auto declare_list = [&](const std::string& key, bool names_functions, const char* help) {
    keys.custom(key, "list", help, [&list = lists[key], names_functions](const input::Value& value) {
      for (const input::Value& word : value.words())
        list.push_back(names_functions ? function_number(word) : word.real());
    });
  };
  declare_list("ONOFF", false, "1 for each component that acts. Default: all. In each list, one entry stands for all.");
  for (const auto& [key, help] : {std::pair("STIFF", "The traction per stretch."),
                                  {"VISCO", "The traction per velocity."},
                                  {"DISPLOFFSET", "The displacement at which the spring is slack."}}) {
    declare_list(key, false, help);
    declare_list(text("TIMEFUNCT", key), true, "Functions of time that scale it.");
  }
  declare_list("FUNCTNONLINSTIFF", true, "In place of `STIFF`, the traction as a function of the stretch x, y or z.");
  keys.custom("COUPLING", "", "", [](const input::Value& value) {
    if (!value.is_null() && !value.is("none"))
      value.fail(input::lacking("COUPLING", "springs that turn with the surface"));
  });
  keys.harmless({"NUMDOF"});
  keys.then([&condition, &lists] {
    const std::size_t count = condition.is_along_normal ? 1 : 3;
    for (auto& [key, list] : lists) {
      if (list.size() < 2) list.resize(count, !list.empty() ? double{list.front()} : key == "ONOFF" ? 1 : 0);
      if (list.size() != count) condition.origin.fail(key, text("expected ", count, " entries, found ", list.size()));
      if (key != "DISPLOFFSET" && std::ranges::min(list) < 0) condition.origin.fail(key, "expected no value below 0");
    }
    for (std::size_t k = 0; k < count; ++k) {
      if (lists["FUNCTNONLINSTIFF"][k] > 0 && (lists["STIFF"][k] != 0 || lists["TIMEFUNCTSTIFF"][k] != 0))
        condition.origin.fail("FUNCTNONLINSTIFF", "needs STIFF and TIMEFUNCTSTIFF to be 0 in its component");
    }
  });
}

void declare(input::Keys& sections, Conditions& conditions) {
  sections.list("DESIGN SURF ROBIN SPRING DASHPOT CONDITIONS", conditions.springs,
                "A list of [springs and dashpots](solids.md#elastic-supports) under a surface.");
  declare_sections(sections, "DIRICH", conditions.dirichlet,
                   "A list of prescribed displacements of a [solid](solids.md#conditions).");
  declare_sections(sections, "NEUMANN", conditions.neumann, "A list of loads.");
  declare_sections(sections, "LOCSYS", conditions.frames, "A list of frames for the prescribed displacements.");
  declare_sections(sections, "INITIAL FIELD", conditions.velocities, "A list of velocities at the start.");
}

}  // namespace sluice::solid
