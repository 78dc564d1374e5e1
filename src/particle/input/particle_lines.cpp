#include "particle/input/particle_lines.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/log.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

int read_function_number(const input::Value& value) {
  const double number = value.real();
  if (number != std::floor(number) || std::abs(number) > 1e9) value.fail_expecting("the number of a function");
  return std::max(0, static_cast<int>(number));
}

ParticleSeed read_line(const input::Value& line, ParticleLines& lines) {
  constexpr std::size_t fixed_words = 6;
  const std::vector<input::Value> words = line.words();
  if (words.size() < fixed_words || !words[0].is("TYPE") || !words[2].is("POS") || words.size() % 2 != 0) {
    line.fail_expecting("'TYPE phase POS x y z', then pairs of a name and a value");
  }
  ParticleSeed seed{{words[3].real(), words[4].real(), words[5].real()}, read_phase(words[1])};

  static const std::vector<std::string> options{"DIRICHLET_FUNCT", "RAD", "RIGIDCOLOR", "BOUNDARYID", "PDBODYID"};
  std::set<std::string> given;
  for (std::size_t k = fixed_words; k < words.size(); k += 2) {
    const std::string& name = options[words[k].one_of(options)];
    const input::Value& value = words[k + 1];
    if (!given.insert(name).second) line.fail("'" + name + "' appears twice");
    if (value.is("none")) continue;
    if (name == "DIRICHLET_FUNCT") {
      seed.dirichlet_function = read_function_number(value);
    } else if (name == "RAD") {
      seed.radius = value.real();
      if (seed.radius < 0) value.fail_expecting("a radius from 0");
      if (!lines.first_with_radius) lines.first_with_radius = line.place();
    } else if (name == "RIGIDCOLOR" || name == "PDBODYID") {
      if (std::round(value.real()) < 0 || value.real() > 1e9) value.fail_expecting("the number of a body, from 0");
      const bool is_rigid = name == "RIGIDCOLOR";
      std::optional<Place>& idle = is_rigid ? lines.first_with_idle_colour : lines.first_with_idle_body;
      if (seed.phase == (is_rigid ? Phase::rigid : Phase::pd)) {
        seed.body = static_cast<int>(std::lround(value.real()));
      } else if (!idle) {
        idle = line.place();
      }
    } else {
      const double number = value.real();
      if (number != std::floor(number) || number < 0 || number > 1e9)
        value.fail_expecting("the number of an open boundary, from 0");
      seed.open_boundary = static_cast<int>(number);
      if (!is_open(seed.phase) && !lines.first_with_idle_boundary) lines.first_with_idle_boundary = line.place();
    }
  }
  return seed;
}

}  // namespace

ParticleLines ParticleLines::share_of(const PerPhase<bool>& phases) const {
  ParticleLines share = *this;
  share.particles.clear();
  share.line_numbers.clear();
  for (std::size_t k = 0; k < particles.size(); ++k) {
    if (!phases[particles[k].phase]) continue;
    share.particles.push_back(particles[k]);
    share.line_numbers.push_back(line_numbers[k]);
  }
  const auto is_foreign = [&](const auto& use) { return !phases[use.first.first]; };
  std::erase_if(share.first_of_phase, [&](const auto& use) { return !phases[use.first]; });
  std::erase_if(share.first_with_function, is_foreign);
  std::erase_if(share.first_of_open_boundary, is_foreign);
  if (!phases[Phase::rigid]) share.first_of_body.clear();
  if (std::ranges::none_of(share.particles, [](const ParticleSeed& seed) { return seed.radius > 0; }) &&
      std::ranges::any_of(particles, [](const ParticleSeed& seed) { return seed.radius > 0; }))
    share.first_with_radius.reset();
  return share;
}

ParticleLines read_particle_lines(const input::Value& section) {
  ParticleLines lines;
  Mistakes mistakes;
  lines.section = section.place();
  for (const input::Value& line : section.items()) {
    mistakes.attempt([&] {
      const ParticleSeed& seed = lines.particles.emplace_back(read_line(line, lines));
      lines.line_numbers.push_back(line.place().line);
      if (seed.phase == Phase::rigid) lines.first_of_body.try_emplace(seed.body, line.place());
      if (is_open(seed.phase)) lines.first_of_open_boundary.try_emplace({seed.phase, seed.open_boundary}, line.place());
      if (!lines.first_of_phase.contains(seed.phase)) lines.first_of_phase[seed.phase] = line.place();
      if (seed.dirichlet_function > 0)
        lines.first_with_function.try_emplace({seed.phase, seed.dirichlet_function}, line.place());
    });
  }
  mistakes.throw_if_any();
  return lines;
}

}  // namespace sluice
