#pragma once

#include <filesystem>

#include "core/function/function.hpp"
#include "core/output/vtk.hpp"
#include "particle/output/result_checks.hpp"
#include "particle/setup/input.hpp"

namespace sluice {

/// The section PROBLEM TYPE.
struct ProblemSettings {
  enum class Type : std::uint8_t { Particle };

  Type type = Type::Particle;
  bool corrects_4c = false;
  int restart_step = 0;
  int seed = -1;
  input::Origin origin;
};

/// Everything that an input file says.
struct InputFile {
  ProblemSettings problem;
  std::optional<int> progress_every;
  VtkSettings vtk;
  Functions functions;
  ParticleInput particles;
  std::vector<ResultCheck> checks;
};

/// Its InputError holds all mistakes that can be told apart.
InputFile read_input(const input::Document& document);

/// All keys, through input::reference or input::schema.
std::string describe_input(std::string (*describe)(const input::Keys&));

}  // namespace sluice
