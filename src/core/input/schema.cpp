#include "core/input/keys.hpp"
#include "core/output/json.hpp"
#include "core/text.hpp"

namespace sluice::input {
namespace {

Json of_type(const Json& type) { return Json::object({{"type", type}}); }

/// YAML 1.1 reads 1e-3 as a string, and sluice takes any string that spells a number.
Json::Members number_rules(const Key& key, const char* type) {
  Json::Members rules{{"type", Json::array({type, "string"})},
                      {"pattern", R"(^\s*[-+]?\.?[0-9][-+.0-9a-fA-FpPxX]*\s*$)"}};
  if (key.lower_bound) rules.emplace_back(key.excludes_bound ? "exclusiveMinimum" : "minimum", *key.lower_bound);
  if (key.upper_bound) rules.emplace_back("maximum", *key.upper_bound);
  return rules;
}

Json::Members rules_of_map(const Keys& keys, Json::Members named = {});

Json::Members rules_of_value(const Key& key) {
  if (key.visit_inner) {
    Json::Members inner;
    key.visit_inner([&](const Keys& keys) { inner = rules_of_map(keys); });
    if (key.type == "keys") return inner;
    const Json entry = key.type == "list"
                           ? Json::object(inner)
                           : Json::object({{"anyOf", Json::array({Json::object(inner), of_type("string")})}});
    return {{"items", entry}};
  }
  if (!key.choices.empty()) return {{"enum", Json::array({key.choices.begin(), key.choices.end()})}};
  if (key.type == "real") return number_rules(key, "number");
  if (key.type == "integer") return number_rules(key, "integer");
  if (key.type == "bool") return {{"type", Json::array({"boolean", "string", "integer"})}};
  if (key.type == "list") return {{"type", Json::array({"array", "null"})}};
  if (key.type.empty() || std::isdigit(key.type.front()) == 0) return {};
  const int count = std::stoi(key.type);  // as in "3 reals"
  return {{"type", Json::array({"array", "string"})}, {"minItems", count}, {"maxItems", count}};
}

Json::Members rules_of_map(const Keys& keys, Json::Members named) {
  Json::Members by_pattern;
  std::vector<Json> required;
  for (const Key& key : keys.all()) {
    Json::Members rules = rules_of_value(key);
    const std::string fallback = key.default_value.empty() ? "" : " Default: " + key.default_value + '.';
    if (!key.help.empty()) rules.emplace_back("description", key.help + fallback);
    if (key.is_required) required.emplace_back(key.name);
    if (key.name.ends_with('*')) {
      by_pattern.emplace_back('^' + key.name.substr(0, key.name.size() - 1), Json::object(rules));
    } else {
      named.emplace_back(key.name, Json::object(rules));
    }
  }
  Json::Members rules{{"type", Json::array({"object", "null"})},
                      {"properties", Json::object(named)},
                      {"additionalProperties", Json::boolean(false)}};
  if (!by_pattern.empty()) rules.emplace_back("patternProperties", Json::object(by_pattern));
  if (!required.empty()) rules.emplace_back("required", Json::array(required));
  return rules;
}

}  // namespace

std::string schema(const Keys& sections) {
  Json::Members rules{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "An input file of sluice"}};
  for (const auto& rule : rules_of_map(sections, {{"$schema", of_type("string")}})) {
    if (rule.first != "required") rules.push_back(rule);  // a section may stand in an included file
  }
  return Json::object(rules).text() + '\n';
}

}  // namespace sluice::input
