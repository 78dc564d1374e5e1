#include "particle/models/slurry/exchange.hpp"

#include <iomanip>

#include "core/log.hpp"
#include "core/memory/array_operations.hpp"
#include "core/parallel/combined_arrays.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/extent.hpp"
#include "particle/models/fluid/model.hpp"
#include "particle/models/slurry/laws.hpp"
#include "particle/models/slurry/sides.hpp"

namespace sluice::slurry {
namespace {

template <class Sums>
constexpr int width_of = sizeof(Sums) / sizeof(std::int64_t);

class SlurryExchange : public Exchange {
 public:
  SlurryExchange(ParticleSet& liquid, ParticleSet& grains, bool is_continued)
      : liquid_{liquid, liquid.models().find<sph::FluidModel>()->parameters()},
        grains_{grains, liquid_, wet_volumes_},
        is_continued_(is_continued),
        has_heat_(liquid.particles().stores(State::temperature) && grains.particles().stores(State::temperature)),
        cell_(std::max(2 * liquid_.parameters.settings().spacing, 2.5 * grains.models().properties().size)) {}

  void introduce(const Clock& /*clock*/) override {
    // Only now has a solid had its say on the step.
    if (liquid_.set.steps().substeps() > 1) {
      liquid_.set.input().dynamic.origin.fail(
          "TIMESTEP", text("is above the liquid's stable step of ", std::setprecision(3),
                           liquid_.set.stable_step().value(), ", in which it must meet the grains; leave it out"));
    }
    log::info(text("slurry:    averaged over cells of ", std::setprecision(3), cell_, has_heat_ ? ", with heat" : ""));
  }

  void start() override {
    fit_grid();
    if (is_continued_) return;
    // The share of the grains goes by the liquid that is left, and so settles only by and by.
    constexpr int rounds = 20;
    for (int round = 0; round < rounds; ++round) {
      deposit();
      liquid_.make_room(nodes());
    }
    exchange(0);
    liquid_.set.models().find<sph::FluidModel>()->expect_pressure(drop_over_fixed_bed());
  }

  void transfer(const Step& step) override {
    const TimedRegion timer("slurry::exchange");
    if (step.number % steps_between_fits == 0) fit_grid();
    exchange(step.size);
  }

 private:
  /// In so many steps of the liquid, sound crosses three cells.
  static constexpr int steps_between_fits = 16;

  /// Roughly, as if the inflow passed along the longest side of a dense bed. Free grains would give way.
  double drop_over_fixed_bed() const {
    constexpr double porosity = 0.45;
    const ParticleInput& input = grains_.set.input();
    const auto is_fixed = [&](Phase phase) { return is_bulk(phase) && !input.conditions.integrates(phase); };
    const double inflow = liquid_.parameters.flow().value().inflow, diameter = grains_.set.models().properties().size;
    const Box box = find_occupied_box(grains_.set.particles());
    if (inflow == 0 || box.is_empty() || std::ranges::none_of(input.dynamic.phases(), is_fixed)) return 0;
    const sph::FluidMaterial& fluid = liquid_.parameters.material(liquid_.parameters.fluids().front());
    const Immersed grain{diameter, porosity, fluid.density, fluid.shear_viscosity, inflow / porosity};
    const double per_volume = (1 - porosity) / (std::numbers::pi / 6 * std::pow(diameter, 3));
    return per_volume * grain.drag() * grain.slip / porosity * std::max({box.size().x, box.size().y, box.size().z});
  }

  /// Around the grains, with room for their motion and for all the liquid that they feel.
  void fit_grid() {
    constexpr double margin = 6, most_nodes = 0x1p27;
    const Domain& domain = grains_.set.domain();
    const Box box = find_occupied_box(grains_.set.particles());
    double nodes = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const bool is_periodic = grid_.is_periodic[axis] = domain.periodic[axis];
      const double cells = std::max(1.0, std::floor(domain.length[axis] / cell_ + 1e-6));
      grid_.origin[axis] = is_periodic ? domain.lower[axis] : 0;
      grid_.per_cell[axis] = is_periodic ? cells / domain.length[axis] : 1 / cell_;
      const double first = is_periodic || box.is_empty() ? 0 : std::floor(box.lower[axis] / cell_) - margin;
      const double count = is_periodic      ? cells
                           : box.is_empty() ? 2
                                            : std::ceil(box.upper[axis] / cell_) + margin + 1 - first;
      nodes *= count;
      const bool fits = nodes <= most_nodes && std::abs(first) < std::numeric_limits<int>::max();
      if (!fits) {
        throw Breakdown(text("the grains are spread from ", box.lower, " to ", box.upper, ", which takes more than ",
                             most_nodes,
                             " cells to couple them to the liquid; give a DOMAINBOUNDINGBOX that strays leave"));
      }
      grid_.first[axis] = static_cast<int>(first);
      grid_.count[axis] = static_cast<int>(count);
    }
    for (DualArray<std::int64_t>* sums : {&liquid_sums_, &grain_sums_, &reactions_})
      sums->resize_for_overwrite(grid_.node_count());
  }

  /// A cell's liquid is about one unit.
  Units units() const {
    const sph::Parameters& parameters = liquid_.parameters;
    const sph::FluidMaterial& first = parameters.material(parameters.fluids().front());
    const double volume = std::pow(cell_, 3), sound = parameters.fastest_sound();
    double viscosity = 0;
    for (const Phase fluid : parameters.fluids())
      viscosity = std::max(viscosity, parameters.material(fluid).density * parameters.viscosity_ceiling());
    const auto unit = [](double value) { return value > 0 ? power_of_two_near(value) : 1; };
    return {.mass = unit(first.density * volume),
            .volume = unit(volume),
            .velocity = unit(sound),
            .acceleration = unit(sound * sound / cell_ / 1024),
            .shear = unit(liquid_.law() != nullptr ? sound / cell_ : viscosity),
            .heat_capacity = unit(first.heat_capacity),
            .conductivity = unit(first.conductivity)};
  }

  Nodes nodes() {
    constexpr MemorySpace device = MemorySpace::Device;
    return {grid_, units(), reinterpret_cast<LiquidSums*>(liquid_sums_.write(device)),
            reinterpret_cast<GrainSums*>(grain_sums_.write(device)),
            reinterpret_cast<Reaction*>(reactions_.write(device))};
  }

  void deposit() {
    for (DualArray<std::int64_t>* sums : {&liquid_sums_, &grain_sums_, &reactions_}) clear_on_device(*sums);
    liquid_.deposit(nodes(), has_heat_);
    mpi::combine(liquid_sums_, mpi::Combine::Sum);
    grains_.deposit(nodes());
    mpi::combine(grain_sums_, mpi::Combine::Sum);
  }

  void exchange(double last_step) {
    deposit();
    grains_.exchange(nodes(), has_heat_, std::max(last_step, liquid_.set.steps().longest_step()), last_step);
    mpi::combine(reactions_, mpi::Combine::Sum);
    liquid_.gather(nodes(), has_heat_, last_step == 0);
  }

  DualArray<double> wet_volumes_{"slurry::wet_volumes"};
  Liquid liquid_;
  Grains grains_;
  bool is_continued_, has_heat_;
  double cell_;
  Grid grid_{};
  DualArray<std::int64_t> liquid_sums_{"slurry::liquid", 0, width_of<LiquidSums>},
      grain_sums_{"slurry::grains", 0, width_of<GrainSums>}, reactions_{"slurry::reactions", 0, width_of<Reaction>};
};

}  // namespace

std::unique_ptr<Exchange> make_exchange(ParticleSet& liquid, ParticleSet& grains, bool is_continued) {
  return std::make_unique<SlurryExchange>(liquid, grains, is_continued);
}

}  // namespace sluice::slurry
