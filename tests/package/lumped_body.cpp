// The program sluice with one more field: a body of one temperature, which cools by Newton's law.

#include "app/program.hpp"
#include "core/parallel/mpi.hpp"
#include "core/simulation/assembly.hpp"

using namespace sluice;

struct LumpedSettings {
  double temperature = 0, time_constant = 0;
};

void declare(input::Keys& keys, LumpedSettings& settings) {
  keys.add("TEMPERATURE", settings.temperature, "Above the surroundings, at the start.").required();
  keys.add("TIME_CONSTANT", settings.time_constant, "Heat capacity over conductance.").above(0).required();
}

class LumpedBody : public Field {
 public:
  LumpedBody(const LumpedSettings& settings, const std::deque<SeriesSettings>& probes, const Restart* restart)
      : time_constant_(settings.time_constant),
        temperature_(restart != nullptr ? restart->first_part().read_one<double>("lumped body") : settings.temperature),
        probes_(probes) {}

  double stable_step() const override { return time_constant_ / 10; }
  void advance(const Step& step) override { temperature_ *= std::exp(-step.size / time_constant_); }

  void write_restart(Hdf5File& part) override {
    if (mpi::is_root()) part.write("lumped body", std::vector{temperature_});
  }

  std::vector<Probe> probes() override {
    std::vector<Probe> all;
    for (const SeriesSettings& probe : probes_)
      all.push_back({&probe, {"temperature"}, [this] { return std::vector<CsvRow>{{temperature_}}; }});
    return all;
  }

 private:
  double time_constant_, temperature_;
  const std::deque<SeriesSettings>& probes_;
};

class LumpedModule : public Module {
 public:
  explicit LumpedModule(Problem& /*problem*/) {}

  void declare(input::Keys& sections) override { sections.section("LUMPED BODY", settings_, "A body that cools."); }

  void declare_probe(input::Keys& kinds) override {
    kinds.group("LUMPED", "Its temperature.",
                [this](input::Keys& keys) { declare_series(keys, probes_.emplace_back(), 1); });
  }

  void check(Mistakes& mistakes) override {
    if (!settings_ && !probes_.empty()) mistakes.add({probes_.front().origin.section, "needs the section LUMPED BODY"});
  }

  std::vector<const SeriesSettings*> probe_settings() const override {
    std::vector<const SeriesSettings*> all;
    for (const SeriesSettings& probe : probes_) all.push_back(&probe);
    return all;
  }

  void add_to(Assembly& assembly, const Restart* restart) const override {
    if (settings_) assembly.fields.push_back(std::make_unique<LumpedBody>(*settings_, probes_, restart));
  }

 private:
  std::optional<LumpedSettings> settings_;
  std::deque<SeriesSettings> probes_;
};

int main(int argc, char** argv) {
  Catalogue catalogue;
  catalogue.add_module<LumpedModule>();
  return run_command_line(argc, argv, catalogue);
}
