#pragma once

// A module declares its keys once, in a function `declare(Keys&, Settings&)` beside the struct that they fill.
// Parsing, error messages, the input reference and the JSON schema all come from that. A key's default is the value
// that its field holds. Keys and choices match in any letter case.

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/input/hints.hpp"
#include "core/input/value.hpp"
#include "core/vec3.hpp"

namespace sluice::input {

class Keys;

/// Where a section and its keys stood, for mistakes that show only when sections are put together.
struct Origin {
  Place section;
  std::map<std::string, Place> given;
  std::set<std::string> failed;  ///< keys that are wrong, misspelt, or required and missing
  bool is_cut_short = false;

  /// Whether these keys hold what the user meant, so that a check on them does not repeat an earlier mistake.
  bool is_sound(std::initializer_list<const char*> keys) const;
  bool is_sound() const { return !is_cut_short && failed.empty(); }

  bool has(const std::string& key) const { return given.contains(key); }

  /// The place of the key, or that of its section if it was left out.
  Place of(const std::string& key) const;

  [[noreturn]] void fail(const std::string& key, const std::string& message) const;
  void warn(const std::string& key, const std::string& message) const;
};

struct Key {
  std::string name;  ///< a final '*' stands for any ending
  std::string type;
  std::string default_value;
  std::string help;  ///< empty for keys that the reference leaves out
  std::function<void(const Value&, const Key&)> read;

  /// Declares the keys inside this one on a throw-away object, and shows them to the visitor.
  std::function<void(const std::function<void(const Keys&)>&)> visit_inner;

  bool is_required = false;
  std::vector<std::string> choices;
  std::optional<double> lower_bound, upper_bound;
  bool excludes_bound = false;
  std::map<std::string, std::string> refused_values;

  Key& required();
  /// Its default follows from the rest of the file, as its help says.
  Key& chosen();
  Key& above(double bound);
  Key& at_least(double bound);
  Key& at_most(double bound);

  /// Refuses a value that 4C knows, naming the feature that sluice lacks.
  Key& refusing(const std::string& value, const std::string& feature);

  /// "above 0", or nothing.
  std::string range() const;
};

/// One of the keys among which an entry chooses, as BOX among the shapes.
template <class Enum>
struct Kind {
  std::string name;
  Enum value;
  std::string help;
};

class Keys {
 public:
  static constexpr std::size_t most_entries = 100'000;

  Key& add(const std::string& name, double& target, const std::string& help);
  Key& add(const std::string& name, int& target, const std::string& help);
  Key& add(const std::string& name, bool& target, const std::string& help);
  Key& add(const std::string& name, std::string& target, const std::string& help);
  Key& add(const std::string& name, std::optional<double>& target, const std::string& help);
  Key& add(const std::string& name, std::optional<int>& target, const std::string& help);
  Key& add(const std::string& name, Vec3d& target, const std::string& help);
  Key& add(const std::string& name, Vec3<int>& target, const std::string& help);
  Key& add(const std::string& name, std::vector<double>& target, const std::string& help);
  Key& add(const std::string& name, std::optional<Vec3d>& target, const std::string& help);

  /// A vector of any length, stored as a unit vector.
  Key& direction(const std::string& name, std::optional<Vec3d>& target, const std::string& help);

  template <class Enum>
  Key& choice(const std::string& name, Enum& target, const std::vector<std::pair<std::string, Enum>>& options,
              const std::string& help) {
    std::vector<std::string> names;
    std::string default_name;
    for (const auto& [option, value] : options) {
      names.push_back(option);
      if (value == target && default_name.empty()) default_name = option;
    }
    return choice_by_index(name, names, default_name, help,
                           [&target, options](std::size_t index) { target = options[index].second; });
  }

  /// A key with a reader of its own.
  Key& custom(const std::string& name, const std::string& type, const std::string& help,
              std::function<void(const Value&)> read);

  /// A key that holds further keys.
  Key& group(const std::string& name, const std::string& help, const std::function<void(Keys&)>& declare_inner);

  /// Exactly one of several keys, each of which holds further keys.
  template <class Enum>
  void one_of(const std::string& noun, const std::vector<Kind<Enum>>& kinds,
              const std::function<void(Keys&, Enum)>& declare_inner) {
    for (const Kind<Enum>& kind : kinds)
      group(kind.name, kind.help, [declare_inner, value = kind.value](Keys& inner) { declare_inner(inner, value); });
    expect_one(noun);
  }

  /// Exactly one of all the keys must be given. The noun says what they are.
  void expect_one(const std::string& noun) { sole_member_ = noun; }

  template <class Settings>
  Key& section(const std::string& name, Settings& target, const std::string& help) {
    Key& key = custom(name, "keys", help, [&target](const Value& value) { read_into(target, value); });
    return describe_inner<Settings>(key);
  }

  template <class Settings>
  Key& section(const std::string& name, std::optional<Settings>& target, const std::string& help) {
    Key& key = custom(name, "keys", help, [&target](const Value& value) { read_into(target.emplace(), value); });
    return describe_inner<Settings>(key);
  }

  template <class Entry>
  Key& list(const std::string& name, std::vector<Entry>& target, const std::string& help) {
    return describe_inner<Entry>(
        custom(name, "list", help, [&target](const Value& value) { read_list(target, value); }));
  }

  /// A list whose entries need more than one object to be declared. `declare_entry` is called anew for each.
  Key& list(const std::string& name, const std::string& help, const std::function<void(Keys&)>& declare_entry);

  /// Keys of 4C for a feature that sluice lacks, each with the value at which it asks for nothing. Any other value is
  /// refused by name. An empty string means that there is no such value.
  void unsupported(const std::string& feature, const std::vector<std::pair<std::string, std::string>>& neutral_values);

  /// Keys that change no result, accepted with whatever they hold.
  void harmless(const std::vector<std::string>& names);

  void remember(Origin& origin) { origin_ = &origin; }

  /// Runs after all keys were read without a mistake.
  void then(std::function<void()> check) { checks_.push_back(std::move(check)); }

  /// Fills the targets, or throws an InputError with every mistake found.
  void read(const Value& map) const;

  const std::deque<Key>& all() const { return keys_; }

  template <class Settings>
  static void read_into(Settings& target, const Value& value) {
    Keys keys;
    declare(keys, target);
    keys.read(value);
  }

  template <class Entry>
  static void read_list(std::vector<Entry>& target, const Value& value) {
    for_each_entry(value, [&](const Value& item) { read_into(target.emplace_back(), item); });
  }

  /// Lets the reference list the keys of `Settings` under `key`.
  template <class Settings>
  static Key& describe_inner(Key& key) {
    key.visit_inner = [](const std::function<void(const Keys&)>& visit) {
      Settings defaults;
      Keys keys;
      declare(keys, defaults);
      visit(keys);
    };
    return key;
  }

 private:
  Key& append(const std::string& name, std::string type, std::string default_value, const std::string& help,
              std::function<void(const Value&, const Key&)> read);
  Key& choice_by_index(const std::string& name, const std::vector<std::string>& names, const std::string& default_name,
                       const std::string& help, const std::function<void(std::size_t)>& choose);
  static void for_each_entry(const Value& list, const std::function<void(const Value&)>& read_entry);
  std::vector<std::string> names() const;
  void read_member(const Value& member, Origin& origin) const;

  std::deque<Key> keys_;
  std::vector<std::function<void()>> checks_;
  Origin* origin_ = nullptr;
  std::string sole_member_;  ///< what the keys are, if exactly one must be given
};

/// In any letter case. A final '*' of the pattern stands for any ending.
bool matches(const std::string& pattern, const std::string& name);

/// The input reference in Markdown, from the keys of a whole file.
std::string reference(const Keys& sections);

/// The same as a JSON schema, for editors.
std::string schema(const Keys& sections);

}  // namespace sluice::input
