#include "maxwell/setup/spacing.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "maxwell/input/vacuum.hpp"

namespace sluice::maxwell {
namespace {

constexpr double usual_cells_in_wave = 24, fewest_cells_in_wave = 8;
/// The share by which the distance between two sides may be off. A resonance moves by as much.
constexpr double most_misfit = 1e-3;

/// In a lossy medium it stands for the decay too.
struct Wavelength {
  double length, frequency;
  const Medium* medium;  ///< null for the vacuum
};

Wavelength find_shortest_wave(const Input& input) {
  constexpr int samples = 256;
  const double lowest = input.settings.lowest_frequency(), highest = input.settings.highest_frequency();
  Wavelength shortest{light_speed / highest, highest, nullptr};
  std::set<const Medium*> media(input.loads.begin(), input.loads.end());
  for (const ShapeSettings& shape : input.shapes) media.insert(&input.medium(shape));
  for (const Medium* medium : media) {
    std::vector<double> frequencies;
    for (int k = 0; k <= samples; ++k) frequencies.push_back(std::lerp(lowest, highest, 1.0 * k / samples));
    for (const Pole& pole : medium->poles) {
      if (pole.inertia > 0) frequencies.push_back(std::clamp(std::sqrt(pole.stiffness) / two_pi, lowest, highest));
    }
    for (int row = 0; row < medium->row_count(); ++row) {
      for (const double frequency : frequencies) {
        const double length = light_speed / frequency / std::sqrt(std::abs(medium->at(frequency, row)));
        if (!(length >= shortest.length)) shortest = {length, frequency, medium};
      }
    }
  }
  return shortest;
}

bool is_closed(const Settings& settings, int axis) {
  return !settings.is_flat(axis) && settings.sides[2 * axis] != Side::Absorbing &&
         settings.sides[2 * axis + 1] != Side::Absorbing;
}

/// A length that should be a whole number of cells, and the size against which its error counts.
struct Distance {
  double length, size;
};

double misfit_of(const std::vector<Distance>& distances, double spacing) {
  double worst = 0;
  for (const Distance& distance : distances)
    worst = std::max(worst, std::abs(std::remainder(distance.length, spacing)) / distance.size);
  return worst;
}

std::vector<Distance> between_sides(const Settings& settings) {
  std::vector<Distance> distances;
  for (int axis = 0; axis < 3; ++axis) {
    if (is_closed(settings, axis)) distances.push_back({settings.box.size()[axis], settings.box.size()[axis]});
  }
  return distances;
}

/// Metal is moved to the nearest plane of the grid.
std::vector<Distance> to_faces_of_metal(const Input& input) {
  const Settings& settings = input.settings;
  std::vector<Box> boxes;
  for (const SourceSettings& source : input.sources) boxes.push_back(source.port);
  for (const ShapeSettings& shape : input.shapes) {
    if (!input.medium(shape).is_metal) continue;
    if (shape.kind == FormKind::Box) boxes.push_back(shape.placement.to_world(shape.box));
    for (const Cutter& cutter : shape.cut) {
      if (cutter.kind == FormKind::Box)
        boxes.push_back(shape.placement.to_world(cutter.placement.to_world(cutter.box)));
    }
  }
  std::vector<Distance> distances;
  for (int axis = 0; axis < 3; ++axis) {
    const double lower = settings.box.lower[axis], upper = settings.box.upper[axis];
    const bool starts_above =
        settings.sides[2 * axis] == Side::Absorbing && settings.sides[2 * axis + 1] == Side::Metal;
    for (const Box& box : boxes) {
      for (const double face : {box.lower[axis], box.upper[axis]}) {
        if (face > lower && face < upper)
          distances.push_back({starts_above ? upper - face : face - lower, light_speed / settings.highest_frequency()});
      }
    }
  }
  return distances;
}

/// The largest spacing up to `wanted` that fits the sides, and the metal as well as a somewhat finer one can.
double fit_spacing(const Input& input, double wanted) {
  constexpr double most_refinement = 1.5;
  constexpr int most_trials = 1000;
  const std::vector<Distance> sides = between_sides(input.settings), faces = to_faces_of_metal(input);
  if (sides.empty() && faces.empty()) return wanted;
  // Once the shortest distance between sides has 500 cells, all fit.
  const double length =
      (sides.empty() ? std::ranges::max(faces, {}, &Distance::length) : std::ranges::min(sides, {}, &Distance::length))
          .length;
  double best = wanted, least_misfit = HUGE_VAL;
  for (int trial = 0; trial < most_trials; ++trial) {
    const double spacing = length / (std::ceil(length / wanted - 1e-9) + trial);
    if (least_misfit < HUGE_VAL && (least_misfit <= most_misfit || spacing * most_refinement < wanted)) break;
    if (misfit_of(sides, spacing) > most_misfit || misfit_of(faces, spacing) >= least_misfit) continue;
    best = spacing;
    least_misfit = misfit_of(faces, spacing);
  }
  return best;
}

double choose_spacing(const Input& input, const Wavelength& wave) {
  constexpr double cells_across = 4, cells_in_stepped_radius = 10;
  double wanted = std::min(wave.length / usual_cells_in_wave, input.detail_of_loads);
  for (int axis = 0; axis < 3; ++axis) {
    if (!input.settings.is_flat(axis)) wanted = std::min(wanted, input.settings.box.size()[axis] / cells_across);
  }
  for (const ShapeSettings& shape : input.shapes) {
    const Medium& medium = input.medium(shape);
    const bool is_stepped = medium.is_metal || !medium.poles.empty();
    const auto resolve = [&](const Cutter& form) {
      const Vec3d size = form.solid->bounds().size();
      const double radius = form.kind == FormKind::Stl ? size[largest_axis(size)] / 2 : form.radius;
      if (radius > 0) wanted = std::min(wanted, radius / (is_stepped ? cells_in_stepped_radius : cells_across));
    };
    resolve(shape);
    std::ranges::for_each(shape.cut, resolve);
    std::ranges::for_each(shape.within, resolve);
  }
  return fit_spacing(input, wanted);
}

}  // namespace

double find_spacing(const Input& input) {
  const Settings& settings = input.settings;
  const Wavelength wave = find_shortest_wave(input);
  if (!std::isnormal(wave.length)) {
    if (wave.medium == nullptr) settings.origin.fail("FREQUENCY", "is out of range");
    throw InputError(wave.medium->origin.section,
                     text("the permittivity is infinite at ", wave.frequency, " Hz; give the pole a DAMPING"));
  }
  const bool is_conductor = wave.medium != nullptr && wave.medium->at(wave.frequency).imag() > 1e4;
  const std::string advice = is_conductor ? "; a good conductor is a MAT_Metal" : "";
  if (!settings.spacing) {
    if (is_conductor && norm(settings.box.size()) > 1e3 * wave.length)
      wave.medium->origin.fail("CONDUCTIVITY",
                               text("the field would have to be resolved over ", wave.length, " m", advice));
    return choose_spacing(input, wave);
  }
  const double spacing = *settings.spacing;
  if (wave.length < fewest_cells_in_wave * spacing) {
    const std::string where =
        wave.medium == nullptr ? "the vacuum" : text("the medium of line ", wave.medium->origin.section.line);
    settings.origin.fail("SPACING", text(std::setprecision(3), "is too coarse: at ", wave.frequency,
                                         " Hz the wavelength in ", where, " is ", wave.length, " m, or ",
                                         wave.length / spacing, " cells. It needs ", fewest_cells_in_wave, ", and ",
                                         usual_cells_in_wave, " for an error of a few per cent", advice));
  }
  if (misfit_of(between_sides(settings), spacing) > most_misfit) {
    settings.origin.fail("SPACING", text("the distance between two metal or periodic sides must be a whole number of "
                                         "cells; the next spacing that fits is ",
                                         std::setprecision(9), fit_spacing(input, spacing)));
  }
  return spacing;
}

}  // namespace sluice::maxwell
