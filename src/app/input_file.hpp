#pragma once

#include <filesystem>

#include "core/function/function.hpp"
#include "core/input/choices.hpp"
#include "core/output/vtk.hpp"
#include "coupling/settings.hpp"
#include "particle/output/result_checks.hpp"
#include "particle/setup/input.hpp"

namespace sluice {

/// The section PROBLEM TYPE.
struct ProblemSettings {
  enum class Type : std::uint8_t { Particle, Structure, Coupled };

  Type type = Type::Particle;
  bool is_compatible = false;
  int restart_step = 0;
  int seed = -1;
  input::Origin origin;

  bool has_particles() const { return type != Type::Structure; }
  bool has_solid() const { return type != Type::Particle; }
};

/// An entry of a list that serves both fields. It is the solid's if that is set.
template <class OfParticles, class OfSolid>
struct EitherField {
  OfParticles of_particles;
  std::optional<OfSolid> of_solid;
};

using AnyCheck = EitherField<ResultCheck, solid::CheckSettings>;

/// Everything that an input file says.
struct InputFile {
  ProblemSettings problem;
  Numerics numerics;
  input::Choices choices;
  std::optional<int> progress_every;
  VtkSettings vtk;
  Functions functions;
  ParticleInput particles;
  solid::Input solid;
  coupling::Settings coupling;
  std::vector<AnyCheck> checks;

  /// That of the solid and of the walls.
  const ListedMesh& mesh() const { return particles.walls.mesh; }
};

/// What a continuation takes from its restart to complete its input.
struct Inheritance {
  Numerics numerics;
  std::optional<sph::Flow> flow;
};

/// PROBLEM TYPE alone, ahead of the rest. Any mistake in it shows in `read_input`.
ProblemSettings read_problem(const input::Document& document);

/// Its InputError holds all mistakes that can be told apart.
InputFile read_input(const input::Document& document, const std::optional<Inheritance>& inherited = {});

/// All keys, through input::reference or input::schema.
std::string describe_input(std::string (*describe)(const input::Keys&));

}  // namespace sluice
