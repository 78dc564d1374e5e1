#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/geometry/quaternion.hpp"
#include "particle/phase.hpp"

namespace sluice {

/// A particle as the input gives it.
struct ParticleSeed {
  Vec3d position;
  Phase phase = Phase::phase1;
  int dirichlet_function = 0;
  int part = 0;                        ///< the number of its shape, from 1; 0 for PARTICLES
  double potential_below_surface = 0;  ///< of gravity, for a hydrostatic start
  double radius = 0;                   ///< zero if none is given
  int body = 0;
  int open_boundary = 0;

  /// Where a sphere stands in its clump.
  struct InClump {
    int member;
    Vec3d centre;
    Quaternion orientation;
    double scale;
  };
  std::optional<InClump> clump{};
};

/// The section PARTICLES.
struct ParticleLines {
  std::vector<ParticleSeed> particles;

  /// The first line of each phase, and of each phase with each DIRICHLET_FUNCT, for checks against other sections.
  std::map<Phase, Place> first_of_phase;
  std::map<std::pair<Phase, int>, Place> first_with_function;
  std::map<std::pair<Phase, int>, Place> first_of_open_boundary;
  std::map<int, Place> first_of_body;
  std::optional<Place> first_with_radius, first_with_idle_colour, first_with_idle_boundary, first_with_idle_body;

  Place section;
  std::vector<int> line_numbers;
  /// Only the lines of these phases.
  ParticleLines share_of(const PerPhase<bool>& phases) const;

  Place place_of(std::size_t particle) const {
    return {section.file, line_numbers[particle], section.key + ':' + std::to_string(particle)};
  }
};

ParticleLines read_particle_lines(const input::Value& section);

}  // namespace sluice
