#include "particle/streaming/streamer.hpp"

#include "core/buffering/pipeline.hpp"
#include "core/error.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/streaming/transfer.hpp"

namespace sluice {
namespace {

/// The rest of the device's memory is for flags, and for buffered loops between the passes.
constexpr double share_for_slabs = 0.97;

}  // namespace

Streamer::Streamer(NeighbourList& lists, std::unique_ptr<NeighbourList> slab_lists, int depth, const SlabCost& cost)
    : lists_(lists), slab_lists_(std::move(slab_lists)), cost_(cost), slabs_(depth) {}

DualArray<double>& Streamer::result_for(State state, int owned_count) {
  const StateInfo& info = ghosts_.state_table()[state];
  DualArray<double>& result =
      results_.try_emplace(state, text("particle::", info.name), 0, info.dimension).first->second;
  result.resize(owned_count);
  return result;
}

void Streamer::make_buffers(const ParticleContainer& particles) {
  // In smaller slabs the halo is most of the work, so a few large buffers gain more than overlapping the copies would.
  constexpr int worth_overlapping = 8192;
  room_ = room_for_kernels();
  int count = 3;
  most_members_ = cost_.most_members(share_for_slabs * room_, count);
  if (most_members_ < worth_overlapping) most_members_ = cost_.most_members(share_for_slabs * room_, count = 1);

  ghosts_ = particles.without_particles();
  result_for(State::position, particles.size()).write(MemorySpace::Device);  // the set-up's pass makes the others
  const AllocatingOnDevice on_device;
  for (int k = 0; k < count; ++k) {
    ParticleContainer& buffer = buffers_.emplace_back(Slab{particles.without_particles()}).particles;
    buffer.add_states(Phase::phase1, {State::position_at_list_build});
    buffer.resize_for_overwrite(most_members_);
    for (DualBuffer* array : buffer.arrays()) array->overwrite_bytes(MemorySpace::Device);
  }
}

void Streamer::follow_lists(const ParticleContainer& particles) {
  const TimedRegion timer("streaming::slabs");
  const bool is_first = buffers_.empty();
  if (is_first) make_buffers(particles);
  if (const std::optional<int> least = slabs_.draw(lists_.cells(), particles.size(), most_members_)) {
    constexpr double margin = 1.1;  // other cuts give other slabs
    throw RunError(text("out of device memory: even when they are streamed, the particles need about ",
                        byte_size(margin * cost_.bytes(*least, 1) / share_for_slabs), ", and ", byte_size(room_),
                        " is available"));
  }
  if (is_first)
    log::info(text("streaming: ", slabs_.count(), " slabs of at most ", most_members_,
                   " particles with their halos, through ", buffers_.size(),
                   buffers_.size() == 1 ? " buffer" : " buffers"));
}

void Streamer::fetch(const ParticleContainer& particles, int slab, ParticleContainer& buffer) const {
  fetch_members(slabs_, slab, lists_.cells(), particles.size(), buffer);
  const int first = slabs_.places(slab).begin;
  for (const StateInfo& info : particles.state_table()) {
    if (!particles.stores(info.state)) continue;
    double* target = buffer.get_ptr_to_state_overwrite(info.state, MemorySpace::Device);
    for (const Phase phase : all_phases) {
      const IndexRange places = slabs_.places(slab, phase);
      if (particles.carries(phase, info.state))
        fetch_items(buffer, {places.begin - first, places.end - first}, particles.array(info.state),
                    ghosts_.size() > 0 ? &ghosts_.array(info.state) : nullptr, target);
    }
  }
}

bool Streamer::compute(Slab& buffer, Housekeeping& housekeeping, const Action& action) {
  const AllocatingOnDevice on_device;
  ParticleContainer& members = buffer.particles;
  members.range_of(Phase::phase1);  // a container that knows its grouping sorts faster
  members.swap_work_arrays(buffers_.front().particles);
  slab_lists_->build(members, lists_.plan(), State::position_at_list_build);
  members.swap_work_arrays(buffers_.front().particles);

  std::map<State, std::uint64_t> revisions;
  for (const StateInfo& info : members.state_table()) {
    if (members.stores(info.state)) revisions[info.state] = members.array(info.state).revision();
  }
  buffer.forces_on_walls.resize_for_overwrite(0);
  housekeeping.watch_by(slab_lists_.get());
  const bool goes_on = action(buffer);
  housekeeping.watch_by(&lists_);

  written_.clear();
  for (const auto& [state, revision] : revisions) {
    if (members.array(state).revision() != revision) written_.push_back(state);
  }
  return goes_on;
}

void Streamer::write_back(int slab, const Slab& buffer, int owned_count) {
  const ParticleContainer& members = buffer.particles;
  const auto send = [&](Phase phase, const DualBuffer& source, DualBuffer& target) {
    write_back_items(members, members.range_of(phase), source, target);
    memory_ledger().transfer_bytes += source.item_bytes() * slabs_.inner_count(slab, phase);
  };
  for (const State state : written_) {
    DualArray<double>& result = result_for(state, owned_count);
    for (const Phase phase : all_phases) {
      if (members.carries(phase, state)) send(phase, members.array(state), result);
    }
  }
  if (buffer.forces_on_walls.size() == 0) return;
  forces_on_walls_.resize(owned_count);
  for (const Phase phase : all_phases) {
    if (!is_mobile(phase)) send(phase, buffer.forces_on_walls, forces_on_walls_);
  }
}

void Streamer::make_pass(ParticleContainer& particles, Housekeeping& housekeeping, const Action& action) {
  if (mpi::size() > 1) timed("decomposition::halo", [&] { lists_.halo().copy_ghosts(particles, ghosts_); });
  const TimedRegion timer("streaming::pass");
  written_.clear();
  Pipeline pipeline;
  pipeline.fetch = [&](int slab, int buffer) { fetch(particles, slab, buffers_[buffer].particles); };
  pipeline.compute = [&](int /*slab*/, int buffer) { return compute(buffers_[buffer], housekeeping, action); };
  pipeline.write_back = [&](int slab, int buffer) {
    write_back(slab, buffers_[buffer], particles.size());
    if (int* members = slabs_.members_to_order(slab)) write_back_order(buffers_[buffer].particles, members);
  };
  pipeline.run(slabs_.count(), static_cast<int>(buffers_.size()));
}

void Streamer::accept(ParticleContainer& particles) {
  for (const State state : written_) std::swap(particles.array(state), results_.at(state));
}

}  // namespace sluice
