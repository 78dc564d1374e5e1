#include "maxwell/monitors/balance.hpp"

#include "core/text.hpp"

namespace sluice::maxwell {
namespace {

bool is_in_open_space(const Plan& plan) { return !plan.waves.empty() && plan.waves.front().is_boxed; }

/// Where the guides and the endless plane waves meet their absorbing layers. Two waves may share one.
std::vector<Rectangle> ports_of(const Plan& plan, bool only_in_metal) {
  std::vector<Rectangle> ports;
  for (const Wave& wave : plan.waves) {
    if (wave.is_boxed || (only_in_metal && plan.layout.absorbs(wave.face()))) continue;
    Rectangle port{wave.port, wave.face()};
    port.block.lower[wave.axis()] = plan.layout.open.lower[wave.axis()];
    port.block.upper[wave.axis()] = plan.layout.open.upper[wave.axis()];
    const auto is_same = [&](const Rectangle& other) { return other.face == port.face && other.block == port.block; };
    if (std::ranges::none_of(ports, is_same)) ports.push_back(port);
  }
  return ports;
}

std::vector<Rectangle> exits_of(const Plan& plan) {
  std::vector<Rectangle> exits = ports_of(plan, true);
  for (int face = 0; face < 6; ++face) {
    if (plan.layout.absorbs(face)) exits.push_back({plan.layout.open, face});
  }
  return exits;
}

}  // namespace

Balance::Balance(Recorder& recorder, const std::string& name, const std::vector<double>& frequencies)
    : is_in_open_space_(is_in_open_space(recorder.solver().plan())),
      reflected_(recorder, name + "/reflected", frequencies, ports_of(recorder.solver().plan(), false)),
      escaped_(recorder, name + "/escaped", frequencies, exits_of(recorder.solver().plan())) {
  for (const Source& source : recorder.solver().sources())
    sources_.emplace_back(recorder, text(name, "/source ", sources_.size()), frequencies, source);
}

Powers Balance::at(int frequency) const {
  Powers powers{.reflected = reflected_.power(frequency)};
  powers.escaped = escaped_.power(frequency) - powers.reflected;
  for (const SourcePower& source : sources_) {
    powers.input += source.power(frequency);
    if (is_in_open_space_ && source.is_wave()) powers.intensity += source.intensity(frequency);
  }
  powers.absorbed = powers.imbalance();
  return powers;
}

std::vector<std::pair<std::string, double>> name_powers(const Powers& powers, const Plan& plan, bool with_shares) {
  using Named = std::vector<std::pair<std::string, double>>;
  if (plan.waves.empty()) return {{"input", powers.input}, {"radiated", powers.escaped}, {"absorbed", powers.absorbed}};
  const bool is_open = is_in_open_space(plan);
  Named named = is_open
                    ? Named{{"input", powers.input}, {"scattered", powers.escaped}}
                    : Named{{"input", powers.input}, {"reflected", powers.reflected}, {"transmitted", powers.escaped}};
  named.emplace_back("absorbed", powers.absorbed);
  if (!with_shares || plan.has_source(SourceKind::Point)) return named;  // the power would not be that of the waves
  const Named shares = is_open ? Named{{"scattering_cross_section", powers.escaped / powers.intensity},
                                       {"absorption_cross_section", powers.absorbed / powers.intensity}}
                               : Named{{"reflectance", powers.reflected / powers.input},
                                       {"transmittance", powers.escaped / powers.input},
                                       {"absorptance", powers.absorbed / powers.input}};
  named.insert(named.end(), shares.begin(), shares.end());
  return named;
}

}  // namespace sluice::maxwell
