#include "app/defaults.hpp"

#include "particle/dem/defaults.hpp"
#include "solid/setup/defaults.hpp"

namespace sluice {

void choose_defaults(InputFile& file, const input::Origin&, Mistakes& mistakes) {
  const bool is_coupled = file.problem.type == ProblemSettings::Type::Coupled;
  if (is_coupled && mistakes.empty()) coupling::impose_on_fields(file.coupling, file.particles, file.solid, mistakes);
  if (file.problem.has_particles()) dem::choose_defaults(file.particles, file.functions, file.choices);
  if (file.problem.has_solid() && mistakes.empty())
    mistakes.attempt([&] { solid::choose_defaults(file.solid, file.vtk, is_coupled, file.choices); });
}

}  // namespace sluice
