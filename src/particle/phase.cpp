#include "particle/phase.hpp"

#include "core/text.hpp"

namespace sluice {
namespace {

const std::vector<std::string>& phase_names() {
  static const std::vector<std::string> names{"phase1",       "phase2", "boundaryphase", "rigidphase", "dirichletphase",
                                              "neumannphase", "phase3", "phase4",        "phase5",     "phase6",
                                              "phase7",       "phase8", "pdphase"};
  return names;
}

/// Pairs may also be given as keys with values.
std::vector<input::Value> words_of_pairs(const input::Value& value) {
  if (!value.is_map()) return value.words();
  std::vector<input::Value> words;
  for (const input::Value& member : value.members()) words.insert(words.end(), {member.key_as_word(), member});
  return words;
}

}  // namespace

std::string name_of(Phase phase) { return phase_names()[static_cast<std::size_t>(phase)]; }

Phase read_phase(const input::Value& value) { return static_cast<Phase>(value.one_of(phase_names())); }

template <class T>
input::Key& add_phase_pairs(input::Keys& keys, const std::string& name, PerPhase<std::optional<T>>& target,
                            const std::string& help) {
  constexpr bool whole = std::is_integral_v<T>;
  return keys.custom(name, whole ? "phase integer ..." : "phase real ...", help, [&target](const input::Value& value) {
    const std::vector<input::Value> words = words_of_pairs(value);
    if (words.size() == 1 && words[0].is("none")) return;
    if (words.size() % 2 != 0) value.fail_expecting("pairs of a phase and a number, or 'none'");
    for (std::size_t k = 0; k < words.size(); k += 2) {
      const Phase phase = read_phase(words[k]);
      if (target[phase]) value.fail(text("'", name_of(phase), "' is named twice"));
      target[phase] = whole ? words[k + 1].integer() : words[k + 1].real();
    }
  });
}

template input::Key& add_phase_pairs(input::Keys&, const std::string&, PerPhase<std::optional<int>>&,
                                     const std::string&);
template input::Key& add_phase_pairs(input::Keys&, const std::string&, PerPhase<std::optional<double>>&,
                                     const std::string&);

}  // namespace sluice
