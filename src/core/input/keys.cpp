#include "core/input/keys.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "core/text.hpp"

namespace sluice::input {
namespace {

template <class Number>
Number number_in_range(const Value& value, const Key& key) {
  constexpr bool whole = std::is_integral_v<Number>;
  const double number = whole ? value.integer() : value.real();
  const bool is_low = key.lower_bound && (key.excludes_bound ? number <= *key.lower_bound : number < *key.lower_bound);
  if (is_low || (key.upper_bound && number > *key.upper_bound)) {
    value.fail_expecting(text(whole ? "an integer " : "a real number ", key.range()));
  }
  return static_cast<Number>(number);
}

template <class Number, class Target>
auto number_reader(Target& target) {
  return [&target](const Value& value, const Key& key) { target = number_in_range<Number>(value, key); };
}

template <class Number, class Target>
auto triple_reader(Target& target) {
  return [&target](const Value& value, const Key& key) {
    const std::vector<Value> words = value.words();
    if (words.size() != 3) value.fail(text("expected 3 numbers, found ", words.size(), " items"));
    Vec3<Number> triple;
    for (int axis = 0; axis < 3; ++axis) triple[axis] = number_in_range<Number>(words[axis], key);
    target = triple;
  };
}

bool is_neutral(const Value& value, const std::string& neutral) {
  if (neutral.empty()) return false;
  if (neutral == "false") return !value.boolean();
  if (neutral == "true") return value.boolean();
  if (const auto number = to_real(neutral)) {
    return std::ranges::all_of(value.words(), [&](const Value& word) { return word.real() == *number; });
  }
  return value.is(neutral);
}

}  // namespace

bool matches(const std::string& pattern, const std::string& name) {
  if (!pattern.ends_with('*')) return same_word(name, pattern);
  return same_word(name.substr(0, pattern.size() - 1), pattern.substr(0, pattern.size() - 1));
}

Place Origin::of(const std::string& key) const {
  const auto found = given.find(key);
  if (found != given.end()) return found->second;
  return {section.file, section.line, section.key.empty() ? key : section.key + ':' + key};
}

bool Origin::is_sound(std::initializer_list<const char*> keys) const {
  return !is_cut_short && std::ranges::none_of(keys, [&](const char* key) { return failed.contains(key); });
}

void Origin::fail(const std::string& key, const std::string& message) const { throw InputError(of(key), message); }

void Origin::warn(const std::string& key, const std::string& message) const { log::warning(of(key).describe(message)); }

Key& Key::required() {
  is_required = true;
  return *this;
}

Key& Key::chosen() {
  default_value.clear();
  return *this;
}

Key& Key::above(double bound) {
  excludes_bound = true;
  return at_least(bound);
}

Key& Key::at_least(double bound) {
  lower_bound = bound;
  return *this;
}

Key& Key::at_most(double bound) {
  upper_bound = bound;
  return *this;
}

Key& Key::refusing(const std::string& value, const std::string& feature) {
  refused_values[value] = feature;
  return *this;
}

std::string Key::range() const {
  if (!lower_bound) return upper_bound ? text("up to ", *upper_bound) : "";
  return text(excludes_bound ? "above " : "from ", *lower_bound, upper_bound ? text(" to ", *upper_bound) : "");
}

Key& Keys::append(const std::string& name, std::string type, std::string default_value, const std::string& help,
                  std::function<void(const Value&, const Key&)> read) {
  Key& key = keys_.emplace_back();
  key.name = name;
  key.type = std::move(type);
  key.default_value = std::move(default_value);
  key.help = help;
  key.read = std::move(read);
  return key;
}

Key& Keys::add(const std::string& name, double& target, const std::string& help) {
  return append(name, "real", text(target), help, number_reader<double>(target));
}

Key& Keys::add(const std::string& name, int& target, const std::string& help) {
  return append(name, "integer", text(target), help, number_reader<int>(target));
}

Key& Keys::add(const std::string& name, std::optional<double>& target, const std::string& help) {
  return append(name, "real", "", help, number_reader<double>(target));
}

Key& Keys::add(const std::string& name, std::optional<int>& target, const std::string& help) {
  return append(name, "integer", "", help, number_reader<int>(target));
}

Key& Keys::add(const std::string& name, bool& target, const std::string& help) {
  return append(name, "bool", target ? "true" : "false", help,
                [&target](const Value& value, const Key&) { target = value.boolean(); });
}

Key& Keys::add(const std::string& name, std::string& target, const std::string& help) {
  return append(name, "string", target, help, [&target](const Value& value, const Key&) { target = value.string(); });
}

Key& Keys::add(const std::string& name, Vec3d& target, const std::string& help) {
  return append(name, "3 reals", text(target.x, ' ', target.y, ' ', target.z), help, triple_reader<double>(target));
}

Key& Keys::add(const std::string& name, Vec3<int>& target, const std::string& help) {
  return append(name, "3 integers", text(target.x, ' ', target.y, ' ', target.z), help, triple_reader<int>(target));
}

Key& Keys::add(const std::string& name, std::optional<Vec3d>& target, const std::string& help) {
  return append(name, "3 reals", "", help, triple_reader<double>(target));
}

Key& Keys::direction(const std::string& name, std::optional<Vec3d>& target, const std::string& help) {
  return append(name, "3 reals", "", help, [&target](const Value& value, const Key& key) {
    Vec3d vector;
    triple_reader<double>(vector)(value, key);
    if (!std::isnormal(dot(vector, vector))) value.fail("expected a direction, but this vector has no length");
    target = unit_vector(vector);
  });
}

Key& Keys::add(const std::string& name, std::vector<double>& target, const std::string& help) {
  return append(name, "reals", "", help, [&target](const Value& value, const Key& key) {
    target.clear();
    for (const Value& word : value.words()) target.push_back(number_in_range<double>(word, key));
  });
}

Key& Keys::choice_by_index(const std::string& name, const std::vector<std::string>& names,
                           const std::string& default_name, const std::string& help,
                           const std::function<void(std::size_t)>& choose) {
  const auto read = [names, choose](const Value& value, const Key& key) {
    for (const auto& [refused, feature] : key.refused_values) {
      if (value.is(refused)) value.fail(lacking(refused, feature));
    }
    choose(value.one_of(names));
  };
  Key& key = append(name, "`" + joined(names, "`, `") + "`", default_name, help, read);
  key.choices = names;
  return key;
}

Key& Keys::custom(const std::string& name, const std::string& type, const std::string& help,
                  std::function<void(const Value&)> read) {
  return append(name, type, "", help, [read = std::move(read)](const Value& value, const Key&) { read(value); });
}

Key& Keys::group(const std::string& name, const std::string& help, const std::function<void(Keys&)>& declare_inner) {
  const auto visit_inner = [declare_inner](const std::function<void(const Keys&)>& visit) {
    Keys inner;
    declare_inner(inner);
    visit(inner);
  };
  Key& key = custom(name, "keys", help,
                    [visit_inner](const Value& value) { visit_inner([&](const Keys& inner) { inner.read(value); }); });
  key.visit_inner = visit_inner;
  return key;
}

Key& Keys::list(const std::string& name, const std::string& help, const std::function<void(Keys&)>& declare_entry) {
  Key& key = group(name, help, declare_entry);
  key.type = "list";
  key.read = [read_entry = key.read](const Value& list, const Key& own) {
    for_each_entry(list, [&](const Value& item) { read_entry(item, own); });
  };
  return key;
}

void Keys::for_each_entry(const Value& list, const std::function<void(const Value&)>& read_entry) {
  const std::vector<Value> items = list.one_or_more();
  if (items.size() > most_entries) list.fail(text("a list of this kind has at most ", most_entries, " entries"));
  Mistakes mistakes;
  for (const Value& item : items) mistakes.attempt([&] { read_entry(item); });
  mistakes.throw_if_any();
}

void Keys::unsupported(const std::string& feature,
                       const std::vector<std::pair<std::string, std::string>>& neutral_values) {
  for (const auto& entry : neutral_values) {
    custom(entry.first, "", "", [feature, neutral = entry.second](const Value& value) {
      if (is_neutral(value, neutral)) return;
      const bool is_choice = !neutral.empty() && !to_real(neutral);
      value.fail(lacking(is_choice ? value.key() + ": " + value.string() : value.key(), feature));
    });
  }
}

void Keys::harmless(const std::vector<std::string>& names) {
  for (const std::string& name : names) custom(name, "", "", [](const Value&) {});
}

std::vector<std::string> Keys::names() const {
  std::vector<std::string> all;
  for (const Key& key : keys_) all.push_back(key.name);
  return all;
}

void Keys::read_member(const Value& member, Origin& origin) const {
  const auto key = std::ranges::find_if(keys_, [&](const Key& known) { return matches(known.name, member.key()); });
  if (key != keys_.end()) {
    origin.given[key->name] = member.place();
    const bool was_sound = origin.failed.insert(key->name).second;
    key->read(member, *key);
    if (was_sound) origin.failed.erase(key->name);
    return;
  }
  std::vector<std::string> wanted;
  for (const Key& known : keys_) {
    if (known.is_required && !origin.has(known.name)) wanted.push_back(known.name);
  }
  std::optional<std::string> meant = near_miss(member.key(), wanted);
  if (!meant) meant = near_miss(member.key(), names());
  if (const std::optional<std::string> feature = missing_feature(member.key()); feature && !meant)
    member.fail(lacking(member.key(), *feature));
  const bool is_section = member.place().key == member.key();
  const std::string unknown = text("unknown ", is_section ? "section " : "key ", quote(member.key()));
  if (meant) {
    origin.failed.insert(*meant);
    if (meant->ends_with('*')) meant->replace(meant->size() - 1, 1, "...");
    member.fail(text(unknown, "; did you mean '", *meant, "'?"));
  }
  constexpr std::size_t most_listed = 20;
  std::vector<std::string> documented;
  for (const Key& known : keys_) {
    if (!known.help.empty()) documented.push_back(known.name);
  }
  const bool lists = !documented.empty() && documented.size() <= most_listed;
  member.fail(unknown + (lists ? "; expected one of " + joined(documented) : "; sluice --input-reference lists all"));
}

void Keys::read(const Value& map) const {
  Origin unwanted;
  Origin& origin = origin_ != nullptr ? *origin_ : unwanted;
  origin = {map.place(), {}, {}, true};
  if (!sole_member_.empty() && map.members().size() != 1)
    map.fail(text("expected one ", sole_member_, " in each entry, with all its keys inside: ", joined(names())));
  Mistakes mistakes;
  for (const Value& member : map.members()) mistakes.attempt([&] { read_member(member, origin); });
  for (const Key& key : keys_) {
    if (key.is_required && !origin.has(key.name) && origin.failed.insert(key.name).second)
      mistakes.add({map.place(), "'" + key.name + "' is missing"});
  }
  origin.is_cut_short = false;
  mistakes.throw_if_any();
  for (const auto& check : checks_) mistakes.attempt(check);
  mistakes.throw_if_any();
}

}  // namespace sluice::input
