// The keys as a JSON schema, for editors.

#include <cctype>
#include <nlohmann/json.hpp>

#include "core/input/keys.hpp"

namespace sluice::input {
namespace {

using Json = nlohmann::ordered_json;

/// YAML 1.1 reads 1e-3 as a string, and sluice takes any string that spells a number.
Json number_rules(const Key& key, const char* type) {
  Json rules{{"type", Json::array({type, "string"})}, {"pattern", R"(^\s*[-+]?\.?[0-9][-+.0-9a-fA-FpPxX]*\s*$)"}};
  if (key.lower_bound) rules[key.excludes_bound ? "exclusiveMinimum" : "minimum"] = *key.lower_bound;
  if (key.upper_bound) rules["maximum"] = *key.upper_bound;
  return rules;
}

Json rules_of_map(const Keys& keys);

Json rules_of_value(const Key& key) {
  if (key.visit_inner) {
    Json inner;
    key.visit_inner([&](const Keys& keys) { inner = rules_of_map(keys); });
    if (key.type == "keys") return inner;
    if (key.type == "list") return {{"items", inner}};
    return {{"items", {{"anyOf", Json::array({inner, {{"type", "string"}}})}}}};
  }
  if (!key.choices.empty()) return {{"enum", key.choices}};
  if (key.type == "real") return number_rules(key, "number");
  if (key.type == "integer") return number_rules(key, "integer");
  if (key.type == "bool") return {{"type", Json::array({"boolean", "string", "integer"})}};
  if (key.type == "list") return {{"type", Json::array({"array", "null"})}};
  if (key.type.empty() || std::isdigit(key.type.front()) == 0) return Json::object();
  const int count = std::stoi(key.type);  // as in "3 reals"
  return {{"type", Json::array({"array", "string"})}, {"minItems", count}, {"maxItems", count}};
}

Json rules_of_map(const Keys& keys) {
  Json map{{"type", Json::array({"object", "null"})}, {"properties", Json::object()}, {"additionalProperties", false}};
  for (const Key& key : keys.all()) {
    Json rules = rules_of_value(key);
    if (!key.help.empty())
      rules["description"] = key.help + (key.default_value.empty() ? "" : " Default: " + key.default_value + '.');
    if (key.is_required) map["required"].push_back(key.name);
    const bool is_pattern = key.name.ends_with('*');
    Json& rule = is_pattern ? map["patternProperties"]['^' + key.name.substr(0, key.name.size() - 1)]
                            : map["properties"][key.name];
    if (rule.is_null()) rule = rules;  // of two keys with one name, the reader takes the first
  }
  return map;
}

}  // namespace

std::string schema(const Keys& sections) {
  Json rules{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "An input file of sluice"}};
  rules.update(rules_of_map(sections));
  rules["properties"]["$schema"] = {{"type", "string"}};
  rules.erase("required");  // a section may stand in an included file
  return rules.dump(2) + '\n';
}

}  // namespace sluice::input
