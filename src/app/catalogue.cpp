#include "app/catalogue.hpp"

#include "coupling/coupling_module.hpp"
#include "coupling/heating/conjugate_module.hpp"
#include "coupling/heating/heating_module.hpp"
#include "coupling/heating/warming.hpp"
#include "maxwell/maxwell_module.hpp"
#include "particle/io/particle_module.hpp"
#include "particle/models/fluid/keys.hpp"
#include "particle/models/grains/keys.hpp"
#include "solid/heat/heat_module.hpp"
#include "solid/solid_module.hpp"

namespace sluice {

Catalogue::Catalogue() : models_{.matters = {sph::make_input, dem::make_input}, .others = {heating::make_warming}} {}

void Catalogue::equip(Problem& problem) const {
  ModelCatalogue models = models_;
  models.others.emplace_back(
      [this](StateTable& /*states*/, Problem& /*problem*/) { return make_outside_force(force); });
  problem.modules.push_back(std::make_unique<ParticleModule>(problem, models));
  problem.modules.push_back(std::make_unique<solid::SolidModule>(problem));
  problem.modules.push_back(std::make_unique<solid::heat::HeatModule>(problem));
  problem.modules.push_back(coupling::make_module(problem));
  problem.modules.push_back(std::make_unique<maxwell::MaxwellModule>(problem));
  problem.modules.push_back(heating::make_module(problem));
  problem.modules.push_back(heating::make_mesh_module(problem));
  problem.modules.push_back(heating::make_conjugate_module(problem));
  for (const auto& make : added_modules_) problem.modules.push_back(make(problem));
}

}  // namespace sluice
