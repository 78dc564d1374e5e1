#include "app/run_output.hpp"

#include <algorithm>
#include <iomanip>

#include "core/log.hpp"
#include "core/parallel/mpi.hpp"
#include "core/simulation/probe_table.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"

namespace sluice {
namespace {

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

/// All files that the run may write.
OutputNames name_outputs(const Problem& problem, const Assembly& assembly) {
  OutputNames names;
  for (const char* state : {"", ".incomplete"})
    names.emplace(text("-restart/step-", any_number, state, "/part-", any_number, ".h5"), "");
  for (const std::unique_ptr<Field>& field : assembly.fields) field->name_outputs(names);
  for (const PictureSettings& picture : problem.pictures)
    names.emplace(text("-pictures/", picture.name, '-', any_number, ".png"), "");
  add_probes(names, problem.document);
  return names;
}

Scenery scenery_of(const Assembly& assembly) {
  Scenery scenery;
  for (const std::unique_ptr<Field>& field : assembly.fields) field->add_to(scenery);
  return scenery;
}

Drawing drawing_of(const Assembly& assembly) {
  return {[&assembly](Canvas& canvas) {
            for (const std::unique_ptr<Field>& field : assembly.fields) field->draw(canvas);
          },
          [&assembly](const PictureSettings& picture) {
            Box box;
            for (const std::unique_ptr<Field>& field : assembly.fields) box.include(field->roaming_box(picture));
            return box;
          }};
}

}  // namespace

RunOutput::RunOutput(const Problem& problem, const TimeLoop& loop, const std::filesystem::path& prefix,
                     OutputPrefix::Use use, Readings& readings)
    : problem_(problem),
      loop_(loop),
      readings_(readings),
      prefix_(prefix, use, name_outputs(problem, loop.assembly()), problem.restart),
      place_{.prefix = prefix_.path(), .vtk = problem.vtk, .earlier = problem.restart} {}

void RunOutput::open() {
  for (const std::unique_ptr<Field>& field : loop_.assembly().fields) {
    field->open_output(place_);
    std::ranges::copy(field->probes(), std::back_inserter(probes_));
  }
  mpi::on_root([&] {
    for (const Probe& probe : probes_)
      tables_.push_back(start_probe_table(*probe.settings, probe.columns, place_.prefix, place_.earlier));
  });
  for (const Probe& probe : probes_) readings_[probe.settings->name] = {probe.columns};
  if (!probes_.empty()) log::info("output:    " + place_.prefix.string() + "-probe-*.csv");
  if (problem_.pictures.empty()) return;
  pictures_.emplace(problem_.pictures, scenery_of(loop_.assembly()), place_.prefix);
  log::info("output:    " + place_.prefix.string() + "-pictures/");
}

void RunOutput::write(OutputStage stage) {
  const Clock& clock = loop_.clock();
  for (const std::unique_ptr<Field>& field : loop_.assembly().fields) field->write_output(clock, stage);
  for (std::size_t k = 0; k < probes_.size(); ++k) {
    const Probe& probe = probes_[k];
    const bool is_due =
        probe.settings->cadence.is_due(clock.now()) || (probe.includes_last_step && clock.is_finished());
    if (probe.stage != stage || !is_due) continue;
    const TimedRegion timer("output::probes");
    Reading& reading = readings_.at(probe.settings->name);
    reading.moment = clock.now();
    reading.rows = probe.measure();
    if (mpi::is_root()) tables_[k].write(clock.now(), reading.rows);
  }
  if (pictures_ && stage == OutputStage::States)
    pictures_->write(drawing_of(loop_.assembly()), clock.now(), clock.is_finished());
}

void RunOutput::wait() {
  for (const std::unique_ptr<Field>& field : loop_.assembly().fields) field->wait_for_output();
  if (pictures_) pictures_->wait();
}

void RunOutput::write_failed_state() {
  for (const std::unique_ptr<Field>& field : loop_.assembly().fields) field->write_failed_state(place_);
}

void draw_start(const TimeLoop& loop, const std::filesystem::path& prefix) {
  const Scenery scenery = scenery_of(loop.assembly());
  if (scenery.frame.is_empty()) return;
  const std::string picture = prefix.string() + "-check.png";
  try {
    write_overview(drawing_of(loop.assembly()), scenery, loop.clock().now().time, picture);
    log::info("picture:   " + picture);
  } catch (const RunError& error) {  // the input is no worse for a folder that cannot be written
    log::warning(text("no picture: ", error.what()));
  }
}

}  // namespace sluice
