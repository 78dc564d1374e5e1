// How the field of particles is made and advanced. particle_field_output.cpp has what it writes and reports.

#include "particle/io/particle_field.hpp"

#include <algorithm>
#include <chrono>

#include "core/log.hpp"
#include "core/text.hpp"
#include "particle/io/setup/population.hpp"
#include "particle/models/separation.hpp"

namespace sluice {
namespace {

constexpr int steering_width = sizeof(Steering) / sizeof(double);

/// By the bytes of the name, which may hold what HDF5 would take for a path.
std::string table_of_steering(const std::string& part) {
  std::string table = "steering/part";
  for (const unsigned char byte : part) table += text(' ', int{byte});
  return table;
}

CommonTables begin_run(const Problem& problem, const std::vector<SetInput>& inputs, const Restart* restart) {
  if (restart != nullptr) {
    PerPhase<bool> is_declared;
    for (const SetInput& set : inputs) {
      for (const Phase phase : set.input.dynamic.phases()) is_declared[phase] = true;
    }
    return {*restart, is_declared};
  }
  const auto from_clock = static_cast<int>(std::chrono::system_clock::now().time_since_epoch().count() & 0x7FFFFFFF);
  CommonTables common;
  common.seed = problem.settings.seed >= 0 ? problem.settings.seed : mpi::combined(from_clock, mpi::Combine::Max);
  return common;
}

}  // namespace

ParticleField::ParticleField(const Problem& problem, const std::vector<SetInput>& inputs, const Requests& requests,
                             const Restart* restart)
    : problem_(problem), requests_(requests), common_(begin_run(problem, inputs, restart)) {
  std::vector<std::pair<const SetInput*, Models>> by_reach;
  bool draws_numbers = false;
  for (const SetInput& set : inputs) {
    const Models& models = by_reach.emplace_back(&set, set.make_models(common_.seed, restart)).second;
    draws_numbers |= models.properties().draws_random_numbers || set.input.dynamic.perturbation != Vec3d{};
  }
  if (draws_numbers && restart == nullptr && problem.settings.seed < 0)
    log::info(text("seed from the clock: RANDSEED ", common_.seed));
  std::ranges::sort(by_reach, {},
                    [](const auto& entry) { return std::pair(-entry.second.needs().reach, entry.first); });

  for (auto& [set, models] : by_reach) {
    if (!sets_.empty()) models.add(make_separation_check(set->input, models.properties()));
    Member& member = members_.emplace_back(Member{set->matter.name(), {set->input, set->matter.name()}});
    const Source source{.functions = problem.functions, .common = common_, .tables = member.tables, .restart = restart};
    member.set = std::make_unique<ParticleSet>(
        set->input, problem.functions, populate(set->input, std::move(models), source, member.first_input), sets_);
    sets_.push_back(member.set.get());
  }
  check_functions_cover_run(inputs);
  for (const auto& [name, motion] : steered_parts()) {
    if (restart == nullptr || !restart->first_part().has(table_of_steering(name))) continue;
    restart->first_part().read(table_of_steering(name), {0, 1}, steering_width,
                               reinterpret_cast<double*>(motion->steering()));
  }
}

std::map<std::string, const PartMotion*> ParticleField::steered_parts() const {
  std::map<std::string, const PartMotion*> parts;
  for (const ParticleSet* set : sets_) parts.merge(set->input().steered_parts());
  return parts;
}

// A table that ends too early is a mistake in the input, and should not show only after hours.
void ParticleField::check_functions_cover_run(const std::vector<SetInput>& inputs) const {
  const Clock clock(problem_.schedule, sets_.front()->now().step, time(), pacemaker().steps().usual_step());
  for (const double moment : {time(), clock.final_time()}) {
    for (const ParticleSet* set : sets_) set->check_defined_at(moment);
    for (const SetInput& set : inputs) {
      for (const auto& [number, place] : set.matter.scalar_functions())
        problem_.functions.get(number, 1, place).at(moment, MemorySpace::Device);
    }
  }
}

ParticleSet* ParticleField::liquid() const {
  for (ParticleSet* set : sets_) {
    if (set->input().is_slurry && set->models().properties().lattice) return set;
  }
  return nullptr;
}

const ParticleSet& ParticleField::pacemaker() const {
  if (const ParticleSet* own = liquid()) return *own;  // it must meet the grains in each of its steps
  return *std::ranges::max(sets_, {}, [](const ParticleSet* set) { return set->steps().longest_step(); });
}

void ParticleField::start() { std::ranges::for_each(sets_, &ParticleSet::start); }

void ParticleField::adapt() { std::ranges::for_each(sets_, &ParticleSet::adapt); }

void ParticleField::advance(const Step& step) {
  for (ParticleSet* set : sets_) set->advance(step);
}

void ParticleField::finish_step() { std::ranges::for_each(sets_, &ParticleSet::finish_step); }

bool ParticleField::may_refuse_step() const {
  return std::ranges::any_of(sets_, [](const ParticleSet* set) {
    const DynamicSettings& dynamic = set->input().dynamic;
    return set->models().needs().may_refuse_step && (dynamic.is_adaptive || dynamic.follows_flow);
  });
}

bool ParticleField::save_step() {
  std::ranges::for_each(sets_, &ParticleSet::save_step);
  return true;
}

void ParticleField::restore_step() { std::ranges::for_each(sets_, &ParticleSet::restore_step); }

void ParticleField::verify() { std::ranges::for_each(sets_, &ParticleSet::verify); }

void ParticleField::prepare_restart() {
  common_.time = time();
  for (Member& member : members_) member.tables.prepare(*member.set);
}

void ParticleField::write_restart(Hdf5File& part) {
  if (mpi::is_root()) common_.write(part, problem_.numerics);
  for (const auto& [name, motion] : steered_parts())
    part.write(table_of_steering(name), reinterpret_cast<const double*>(motion->steering()), 1, steering_width);
  for (const Member& member : members_) member.tables.write(part, *member.set, member.first_input);
}

}  // namespace sluice
