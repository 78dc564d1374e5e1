#include "particle/models/grains/turnover.hpp"

#include <algorithm>

#include "core/loops.hpp"
#include "core/memory/selection_kernels.hpp"
#include "core/memory/upload.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/stepping/integrator.hpp"
#include "particle/transitions/conversion.hpp"
#include "particle/walls/contact_search.hpp"
#include "particle/walls/walls.hpp"

namespace sluice::dem {
namespace detail {

/// Each round needs the host and new lists. In so many steps a grain moves by a part of its radius.
constexpr int steps_in_round = 32;

double thickness_of(const Box& box) { return std::min({box.size().x, box.size().y, box.size().z}); }

void refuse_idle_fields(const Input& input, Phase phase) {
  const auto fills = [&](const ShapeSettings& shape) {
    return shape.phase == phase && (!shape.source || shape.count || shape.solid_fraction);
  };
  if (input.lines.first_of_phase.contains(phase) || std::ranges::any_of(input.shapes, fills)) return;
  for (const InitialField& field : initial_fields) {
    if ((input.conditions.*field.numbers)[phase].value_or(0) > 0)
      input.conditions.origin.fail(
          field.key, text("holds only at the start, when '", name_of(phase),
                          "' has no grains; those of a SOURCE have its VELOCITY and their material's INITTEMPERATURE"));
  }
}

struct LiesInBox {
  Box box;
  Domain domain;
  ConstVectorView position;

  SLUICE_INLINE bool operator()(int i, int /*list*/) const { return box.contains(domain.wrapped(load(position, i))); }
};

struct SinkOf {
  const Box* boxes;
  int count;
  Domain domain;
  ConstVectorView position, clump_centre;
  View<const Phase*> phase;
  PerPhase<bool> is_clumped;

  /// The first that holds the grain, or -1.
  SLUICE_INLINE int of(int i) const {
    for (int k = 0; k < count && is_mobile(phase(i)); ++k) {
      if (boxes[k].contains(domain.wrapped(load(is_clumped[phase(i)] ? clump_centre : position, i)))) return k;
    }
    return -1;
  }
  SLUICE_INLINE bool operator()(int i, int /*list*/) const { return of(i) >= 0; }
};

void list_spheres(const ParticleContainer& particles, const Domain& domain, const int* chosen, int count,
                  Quad<double>* spheres) {
  const auto position = read<State::position>(particles);
  const auto radius = read<State::radius>(particles);
  for_each(
      "dem::turnover::spheres", {0, count}, KOKKOS_LAMBDA(int k) {
        const Vec3d x = domain.wrapped(load(position, chosen[k]));
        spheres[k] = {x.x, x.y, x.z, radius(chosen[k])};
      });
}

/// The sink in `x`, the mass in `y`, and in `z` a 1 for the first sphere of each grain.
void list_catch(const ParticleContainer& particles, const SinkOf& sink, const ConstScalarView& clump, const int* chosen,
                int count, Quad<double>* caught) {
  const auto identifier = read(particles.identifiers());
  const auto mass = read<State::mass>(particles);
  for_each(
      "dem::turnover::catch", {0, count}, KOKKOS_LAMBDA(int k) {
        const int i = chosen[k];
        const bool is_first = !sink.is_clumped[sink.phase(i)] || clump(i) == static_cast<double>(identifier(i));
        caught[k] = {static_cast<double>(sink.of(i)), mass(i), is_first ? 1.0 : 0, 0};
      });
}

Identifier first_free_identifier(const ParticleContainer& particles) {
  const auto identifier = read(particles.identifiers());
  const auto beyond = find_largest<1, std::int64_t>(
      "dem::turnover::identifiers", {0, particles.size()}, KOKKOS_LAMBDA(int i, std::int64_t* largest) {
        if (identifier(i) >= *largest) *largest = identifier(i) + 1;
      });
  return mpi::combined(std::max<std::int64_t>(beyond[0], 0), mpi::Combine::Max);
}

void mark_removed(ParticleContainer& particles, const int* chosen, int count) {
  const auto phase = write(particles.phases_writable());
  for_each("dem::turnover::remove", {0, count}, KOKKOS_LAMBDA(int k) { phase(chosen[k]) = no_phase; });
}

void append(ParticleContainer& particles, const Parameters& parameters,
            const DualArray<Turnover::NewSphere>& arriving) {
  const int first = particles.size();
  particles.resize(first + arriving.indices().end);
  const auto grain = read(arriving);
  const auto phase = write(particles.phases_writable());
  const auto identifier = write(particles.identifiers());
  const auto position = write<State::position>(particles);
  const auto remembered = write<State::position_at_housekeeping>(particles);
  const auto velocity = write<State::velocity>(particles);
  const auto radius = write<State::radius>(particles);
  const auto mass = write<State::mass>(particles);
  const auto part = write_if<State::part>(particles.stores(State::part), particles);
  const auto temperature = write_if<State::temperature>(parameters.conducts(), particles);
  for_each(
      "dem::turnover::append", arriving.indices(), KOKKOS_LAMBDA(int k) {
        const int i = first + k;
        phase(i) = grain(k).phase;
        identifier(i) = grain(k).identifier;
        store(position, i, grain(k).position);
        store(remembered, i, grain(k).position);
        store(velocity, i, grain(k).clump.motion.velocity);
        radius(i) = grain(k).radius;
        mass(i) = grain(k).mass;
        if (part.data() != nullptr) part(i) = grain(k).part;
        if (temperature.data() != nullptr) temperature(i) = grain(k).temperature;
      });
  if (!parameters.has_clumps()) return;
  const ClumpStates clumps(parameters.states(), particles, MemorySpace::Device);
  for_each(
      "dem::turnover::append_clumps", arriving.indices(),
      KOKKOS_LAMBDA(int k) { clumps.set(first + k, grain(k).first_of_clump, grain(k).clump); });
}

}  // namespace detail

Turnover::Turnover(const Input& input, const Parameters& parameters, const Restart* restart)
    : input_(input), parameters_(parameters) {
  const auto kept = [&](const std::string& name, int count) {
    const bool has = restart != nullptr && restart->first_part().has(name);
    return has ? restart->first_part().read<double>(name, count) : std::vector<double>(count);
  };
  const Ground ground(input.shapes, std::nullopt, input.domain, &parameters);
  for (const ShapeSettings& shape : input.shapes) {
    if (!shape.source) continue;
    const std::vector<double> books = kept(text("grain source ", shape.part), 3);
    const Box box =
        sources_.emplace_back(Shape(shape, input.shapes, ground), books[0], books[1], books[2]).shape.scatter_box();
    const double diameter =
        2 * parameters.radius_law(shape).largest * grain_shape_of(&parameters, shape).outer_radius();
    if (detail::thickness_of(box) < diameter) {
      shape.origin.fail("SOURCE", text("the shape is thinner than its largest grain, ", detail::thickness_of(box),
                                       " against ", diameter, "; look at INITRADIUS, and at the SPHERES of a clump"));
    }
    detail::refuse_idle_fields(input, shape.phase);
  }
  std::vector<Box> boxes;
  for (const SinkSettings& sink : input.sinks) {
    if (!sink.origin.is_sound()) continue;
    const std::vector<double> books = kept(text("grain sink ", sinks_.size()), 2);
    sinks_.push_back({&sink, books[0], books[1]});
    const double least = 4 * parameters.largest_radius();
    if (detail::thickness_of(boxes.emplace_back(sink.box)) < least)
      sink.origin.fail("UPPER", "a sink must be two of the largest diameters thick, or grains could pass through it");
    const Box domain{input.domain.lower, input.domain.upper}, inside = sink.box.within(domain);
    const bool is_cut = detail::thickness_of(inside) < std::min(least, detail::thickness_of(domain));
    if (inside.is_empty() || is_cut) {
      throw InputError(sink.origin.section,
                       text("no grain can reach it, since the domain extends only from ", domain.lower, " to ",
                            domain.upper, "; move it, or give a larger DOMAINBOUNDINGBOX"));
    }
    thinnest_sink_ =
        std::min({thinnest_sink_, detail::thickness_of(sink.box), std::max(detail::thickness_of(inside), least)});
  }
  end_of_round_ = sinks_.empty() ? detail::steps_in_round : 1;
  upload(sink_boxes_, boxes);
  if (restart == nullptr) return;
  const std::vector<double> books = kept("grain turnover", 5);
  steps_ = static_cast<long>(books[0]);
  time_of_last_round_ = steps_ > 0 ? books[1] : -1;
  next_identifier_ = steps_ > 0 ? static_cast<Identifier>(books[2]) : -1;
  start_of_round_ = static_cast<long>(books[3]);
  if (steps_ > 0) end_of_round_ = static_cast<long>(books[4]);
}

bool Turnover::is_due() const { return steps_ + 1 == end_of_round_; }

/// No grain may cross a sink between two rounds, even if its speed doubles.
void Turnover::plan_next_round(const ParticleContainer& particles, double duration) {
  double steps = detail::steps_in_round;
  if (!sinks_.empty()) {
    double speed = find_extremes(particles).speed;
    for (const Source& source : sources_)
      speed = std::max(speed, norm(source.shape.settings().source.value().velocity));
    const double way_in_step = 2 * speed * duration / static_cast<double>(steps_ - start_of_round_);
    if (way_in_step * steps > thinnest_sink_) steps = std::max(thinnest_sink_ / way_in_step, 1.0);
  }
  start_of_round_ = steps_;
  end_of_round_ = steps_ + static_cast<long>(steps);
}

bool Turnover::plan(const ParticleContainer& particles, const Domain& domain, const wall::Walls* walls, double time) {
  if (time_of_last_round_ < 0) time_of_last_round_ = time;  // the first run had no source
  if (next_identifier_ < 0) next_identifier_ = detail::first_free_identifier(particles);
  if (++steps_ != end_of_round_) return false;
  const TimedRegion timer("dem::turnover");
  for (int k = 0; k < std::ssize(sources_); ++k) {
    const SourceSettings& feed = sources_[k].shape.settings().source.value();
    const double duration = std::min(time, feed.end.value_or(time)) - std::max(time_of_last_round_, feed.start);
    sources_[k].owed += feed.mass_rate * std::max(duration, 0.0);
    plan_insertion(k, particles, domain, walls);
  }
  plan_next_round(particles, time - std::exchange(time_of_last_round_, time));
  return (!sinks_.empty() && plan_removal(particles, domain)) || !planned_.empty();
}

bool Turnover::plan_removal(const ParticleContainer& particles, const Domain& domain) {
  const States& states = parameters_.states();
  const bool has_clumps = parameters_.has_clumps();
  const detail::SinkOf sink{
      .boxes = sink_boxes_.read(MemorySpace::Device),
      .count = static_cast<int>(sinks_.size()),
      .domain = domain,
      .position = read<State::position>(particles),
      .clump_centre = has_clumps ? read_vectors(particles, states.clump_centre) : ConstVectorView(),
      .phase = read(particles.phases()),
      .is_clumped = parameters_.clumped_phases()};
  leaving_count_ = selection_.fill("dem::turnover::leaving", particles.size(), 1, sink, leaving_).back();
  detail::list_catch(particles, sink, has_clumps ? read_scalars(particles, states.clump) : ConstScalarView(),
                     leaving_.read(MemorySpace::Device), leaving_count_, gathered_.overwrite_own(leaving_count_));
  const DualArray<Quad<double>>& all = gathered_.gather();
  std::vector<Quad<double>> caught(all.read(), all.read() + all.size());
  std::ranges::sort(caught, {}, &Quad<double>::y);  // so that the sums do not depend on the ranks
  for (const Quad<double>& grain : caught) {
    Sink& own = sinks_[static_cast<std::size_t>(grain.x)];
    own.grains += grain.z;
    own.mass += grain.y;
  }
  return !caught.empty();
}

Packing Turnover::packing_around(const Box& box, const ParticleContainer& particles, const Domain& domain) {
  const Box whole{input_.domain.lower, input_.domain.upper};
  Box near = box.widened(parameters_.largest_radius());
  Vec3<bool> is_periodic;
  for (int axis = 0; axis < 3; ++axis) {
    is_periodic[axis] = input_.domain.periodic[axis] != 0;
    if (!is_periodic[axis] || (near.lower[axis] > whole.lower[axis] && near.upper[axis] < whole.upper[axis])) continue;
    near.lower[axis] = -Box::far;
    near.upper[axis] = Box::far;
  }
  const detail::LiesInBox is_near{near, domain, read<State::position>(particles)};
  const int count = selection_.fill("dem::turnover::near", particles.size(), 1, is_near, near_).back();
  detail::list_spheres(particles, domain, near_.read(MemorySpace::Device), count, gathered_.overwrite_own(count));
  const DualArray<Quad<double>>& all = gathered_.gather();
  constexpr std::size_t usual_batch = 1000;
  Packing packing(parameters_.largest_radius(), all.size() + planned_.size() + usual_batch, whole, is_periodic);
  for (const Quad<double>& sphere : std::span(all.read(), all.size())) packing.add({sphere.xyz(), sphere.w});
  for (const NewSphere& grain : planned_) packing.add({grain.position, grain.radius});
  return packing;
}

/// A grain's radius depends only on its number, so one that finds no room is not passed over for a smaller one.
void Turnover::plan_insertion(int number, const ParticleContainer& particles, const Domain& domain,
                              const wall::Walls* walls) {
  Source& source = sources_[number];
  const ShapeSettings& shape = source.shape.settings();
  const SourceSettings& feed = shape.source.value();
  const RadiusLaw law = parameters_.radius_law(shape);
  const RandomKey key = RandomKey(parameters_.seed())[-shape.part];
  const Material& material = parameters_.material(shape);
  const int kind = parameters_.clump_kind_of(shape);
  const ClumpTemplate& clump = parameters_.clump_templates()[kind];
  std::optional<Packing> packing;
  std::optional<wall::WallView> view;
  const auto is_allowed = [&](const Sphere& sphere) {
    return source.shape.holds(sphere) &&
           !(view && wall::ContactSearch(*view, sphere.centre, sphere.radius).finds_a_facet());
  };
  while (true) {
    const auto count = static_cast<long>(source.grains);
    const double radius = law.draw(key[0][count]), mass = material.mass_of(radius);
    if (mass / 2 > std::min(source.owed, feed.mass.value_or(HUGE_VAL) - source.mass)) return;
    if (!packing) packing = packing_around(source.shape.scatter_box(), particles, domain);
    if (walls != nullptr && !view) view = walls->view(MemorySpace::Host);
    const std::optional<Grain> grain =
        place_grain(*packing, clump.shape, radius, source.shape.scatter_box(), key[1][count][steps_], is_allowed);
    if (!grain) {
      throw Breakdown(shape.origin.of("SOURCE").describe(
          text("finds no room for its grains after a mass of ", source.mass,
               ", and so cannot keep its MASS_RATE; enlarge the shape or raise the VELOCITY, or let it END before the "
               "grains pile up to it")));
    }
    Clump whole = Clump::at_rest(kind, grain->centre, grain->orientation, mass, radius);
    whole.motion.velocity = feed.velocity;
    const Identifier first = next_identifier_;
    for (std::size_t k = 0; k < clump.shares.size(); ++k) {
      const Sphere sphere = grain->sphere(clump.shape.spheres[k]);
      planned_.push_back({.position = sphere.centre,
                          .radius = sphere.radius,
                          .mass = clump.shares[k] * mass,
                          .temperature = material.temperature,
                          .identifier = next_identifier_++,
                          .first_of_clump = first,
                          .clump = whole,
                          .part = shape.part,
                          .phase = shape.phase});
    }
    source.grains += 1;
    source.mass += mass;
    source.owed -= mass;
  }
}

void Turnover::run(ParticleContainer& particles) {
  if (!mpi::is_root()) planned_.clear();  // the build of the lists takes them to their ranks
  if (planned_.empty() && leaving_count_ == 0) return;
  const TimedRegion timer("dem::turnover");
  if (leaving_count_ > 0)
    detail::mark_removed(particles, leaving_.read(MemorySpace::Device), std::exchange(leaving_count_, 0));
  upload(arriving_, std::exchange(planned_, {}));
  if (arriving_.size() > 0) detail::append(particles, parameters_, arriving_);
  regrouping_.run(particles);
}

std::vector<Tally> Turnover::tallies() const {
  std::vector<Tally> all;
  const auto add = [&](const std::string& name, double grains, double mass) {
    all.insert(all.end(), {{name + "_grains", grains}, {name + "_mass", mass}});
  };
  for (const Source& own : sources_) {
    const ShapeSettings& shape = own.shape.settings();
    add(shape.name.empty() ? text("source", shape.part) : shape.name, own.grains, own.mass);
  }
  for (const Sink& own : sinks_) add(own.settings->name, own.grains, own.mass);
  return all;
}

void Turnover::write_restart(Hdf5File& part) const {
  part.write("grain turnover",
             std::vector{static_cast<double>(steps_), time_of_last_round_, static_cast<double>(next_identifier_),
                         static_cast<double>(start_of_round_), static_cast<double>(end_of_round_)});
  for (const Source& own : sources_)
    part.write(text("grain source ", own.shape.settings().part), std::vector{own.grains, own.mass, own.owed});
  for (std::size_t k = 0; k < sinks_.size(); ++k)
    part.write(text("grain sink ", k), std::vector{sinks_[k].grains, sinks_[k].mass});
}

}  // namespace sluice::dem
