#include "app/output_names.hpp"

#include <algorithm>

#include "core/output/probe_table.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

void add_series(OutputNames& names, const std::string& series) {
  const std::string frame = text("-vtk-files/", series, '-', any_number);
  names.insert({{text('-', series, ".pvd"), ""}, {frame + ".pvtu", ""}, {text(frame, '-', any_number, ".vtu"), ""}});
}

void add_particles(OutputNames& names, const ParticleInput& input) {
  for (const Phase phase : input.dynamic.phases()) {
    add_series(names, text("particle-", name_of(phase), "-owned"));
    add_series(names, text("failure-", name_of(phase)));
    if (input.dynamic.write_ghosts) add_series(names, text("particle-", name_of(phase), "-ghosted"));
  }
  if (input.has_mesh_walls()) add_series(names, "particlewalls");
  if (input.writes_wall_contacts()) {
    for (const char* contacts :
         {"particle-wall-contact", "particle-wall-adhesion", "particle-wall-momentum", "rigidparticle-wall-contact"})
      add_series(names, contacts);
  }
  if (input.dynamic.moves_bodies) {
    add_series(names, "rigidbody");
    names.emplace("-rigid-bodies.csv", "");
  }
  if (input.dem && input.dem->writes_energy) names.emplace("-particle-energy.csv", "");
  for (const PictureSettings& picture : input.pictures)
    names.emplace(text("-pictures/", picture.name, '-', any_number, ".png"), "");
}

/// What a probe measures, in one spelling and on one line. Its name and how often it writes are left out.
std::string definition_of(const input::Value& value) {
  std::vector<std::string> parts;
  if (value.is_map()) {
    for (const input::Value& member : value.members()) {
      const std::string key = lower_case(member.key());
      if (key != "name" && key != "every" && key != "interval") parts.push_back(text(key, ": ", definition_of(member)));
    }
    std::ranges::sort(parts);
    return '{' + joined(parts) + '}';
  }
  if (value.is_null()) return "{}";
  for (const input::Value& word : value.words()) {
    if (value.is_list()) {
      parts.push_back(definition_of(word));
    } else {
      const std::optional<double> number = input::to_real(word.string());
      parts.push_back(number ? text(std::setprecision(12), *number + 0.0) : lower_case(word.string()));
    }
  }
  return joined(parts, " ");
}

std::vector<input::Value> members_named(const input::Value& map, std::string_view key) {
  std::vector<input::Value> members = map.members();
  std::erase_if(members, [&](const input::Value& member) { return !same_word(member.key(), key); });
  return members;
}

void add_probes(OutputNames& names, const input::Document& document) {
  for (const input::Value& section : members_named({document.root(), ""}, "PROBES")) {
    for (const input::Value& probe : section.one_or_more()) {
      for (const input::Value& kind : probe.members()) {
        for (const input::Value& name : members_named(kind, "NAME"))
          names[name_of_probe_table(name.string())] = definition_of(probe);
      }
    }
  }
}

}  // namespace

OutputNames name_outputs(const InputFile& file, const input::Document& document) {
  OutputNames names;
  for (const char* state : {"", ".incomplete"})
    names.emplace(text("-restart/step-", any_number, state, "/part-", any_number, ".h5"), "");
  if (file.problem.has_particles()) add_particles(names, file.particles);
  if (file.problem.has_solid()) {
    add_series(names, "structure");
    add_series(names, "failure-structure");
  }
  add_probes(names, document);
  return names;
}

}  // namespace sluice
