#include "core/shapes/motion.hpp"

#include <algorithm>

#include "core/formats/table_units.hpp"
#include "core/shapes/waves.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"

namespace sluice {
namespace {

/// The piecewise cubic of Steffen (1990): it has no kink and never overshoots. Outside the table the ends hold.
Jet interpolate(const std::vector<double>& times, const std::vector<double>& values, double time) {
  if (time < times.front()) return {values.front()};
  if (time >= times.back()) return {values.back()};
  const auto secant = [&](std::size_t k) { return (values[k + 1] - values[k]) / (times[k + 1] - times[k]); };
  const auto slope = [&](std::size_t k) {
    if (k == 0 || k + 1 == times.size()) return secant(k == 0 ? 0 : k - 1);
    const double before = secant(k - 1), after = secant(k);
    const double parabola =
        (before * (times[k + 1] - times[k]) + after * (times[k] - times[k - 1])) / (times[k + 1] - times[k - 1]);
    if (before * after <= 0) return 0.0;
    return std::copysign(std::min({2 * std::abs(before), 2 * std::abs(after), std::abs(parabola)}), before);
  };
  const std::size_t k = std::ranges::upper_bound(times, time) - times.begin() - 1;
  const double width = times[k + 1] - times[k], t = time - times[k], start = slope(k), end = slope(k + 1);
  const double cubic = (start + end - 2 * secant(k)) / (width * width);
  const double square = (3 * secant(k) - 2 * start - end) / width;
  return {values[k] + t * (start + t * (square + t * cubic)), start + t * (2 * square + 3 * t * cubic),
          2 * square + 6 * t * cubic};
}

std::vector<Instruction> compile_in_time(const input::Value& value) {
  return compile({value.string(), value.place()}, {});
}

}  // namespace

void declare(input::Keys& keys, PartMotion& motion) {
  keys.remember(motion.origin_);
  keys.custom("SHIFT", "3 expressions", "The shift in x, y and z, as expressions in `t`.",
              [&motion](const input::Value& value) {
                const std::vector<input::Value> words = value.words();
                if (words.size() != 3)
                  value.fail(text("expected a list of 3 expressions, found ", words.size(), " items"));
                for (std::size_t axis = 0; axis < 3; ++axis) motion.programs_[axis] = compile_in_time(words[axis]);
              });
  keys.custom("DEGREES", "expression", "The angle of the turn, as an expression in `t`.",
              [&motion](const input::Value& value) { motion.programs_[PartMotion::angle] = compile_in_time(value); });
  keys.custom("TABLE", "path",
              "A CSV file with the column `time` and any of `x`, `y`, `z` and `degrees`, in their place.",
              [&motion](const input::Value& value) { motion.table_file_ = value.path(); });
  keys.add("SCALE", motion.scale_, "Factor on the table's shifts: 0.001 makes metres of millimetres.").above(0);
  keys.add("TIME_SCALE", motion.time_scale_, "Factor on the table's times.").above(0);
  keys.custom("STEERED", "bool",
              "In their place, a [script](python.md#steering-a-part) sets the velocity during the run.",
              [&motion](const input::Value& value) {
                if (value.boolean()) motion.steering_ = std::make_shared<Steering>();
              });
  keys.group("WAVES", "In their place, the part is a piston that makes these [waves](waves.md).",
             [&motion](input::Keys& inner) { declare(inner, *(motion.waves_ = std::make_shared<WaveMaker>())); });
  keys.direction("AXIS", motion.axis_, "The axis of the turn.");
  keys.add("ABOUT", motion.pivot_, "A point on that axis, which moves with the shift.");
  keys.add("FUNCT", motion.function_number_,
           "In place of all these, a function of 3 components: the displacement, by start position and time.")
      .at_least(1)
      .default_value.clear();
  keys.then([&motion] {
    if (motion.origin_.has("TABLE")) motion.load_table();
    motion.check();
  });
}

void PartMotion::load_table() {
  const std::string& file = table_file_;
  Table table = read_table(read_file(file, origin_.of("TABLE")), file,
                           {{"time", "t"}, {"x"}, {"y"}, {"z"}, {"degrees", "angle"}});
  std::erase_if(table.other_columns, [](const std::string& name) { return same_word(name, "step"); });
  if (!table.other_columns.empty()) {
    throw InputError({file, 0, ""}, text("expected only the columns time, x, y, z and degrees, found ",
                                         quote(joined(table.other_columns)), "; rename or delete it"));
  }
  check_unit(table, {0}, "s", origin_, "TIME_SCALE");
  check_unit(table, {1, 2, 3}, "m", origin_, "SCALE");
  const std::string& angle_unit = table.units[1 + angle];
  if (!angle_unit.empty() && angle_unit != "deg" && angle_unit != "rad")
    throw InputError({file, 0, ""}, text("expected the angle in deg or rad, found ", quote(angle_unit)));
  const std::array factors{time_scale_, scale_, scale_, scale_, angle_unit == "rad" ? 1 / radians_per_degree : 1};
  for (std::size_t k = 0; k < factors.size(); ++k) {
    for (double& value : table.columns[k]) value *= factors[k];
  }
  times_ = std::move(table.columns[0]);
  std::move(table.columns.begin() + 1, table.columns.end(), samples_.begin());
  if (times_.size() < 2 || std::ranges::all_of(samples_, &std::vector<double>::empty))
    throw InputError({file, 0, ""}, "expected the column 'time' and at least one other, in two rows or more");
  const auto descent = std::ranges::adjacent_find(times_, std::greater_equal{});
  if (descent != times_.end())
    throw InputError({file, table.lines[descent - times_.begin() + 1], ""}, "the times must ascend");
}

void PartMotion::check() const {
  const bool has_expression = origin_.has("SHIFT") || origin_.has("DEGREES");
  if (int{has_expression} + int{origin_.has("TABLE")} + int{origin_.has("FUNCT")} + int{steering_ != nullptr} +
          int{origin_.has("WAVES")} !=
      1)
    throw InputError(origin_.section,
                     "expected either SHIFT and DEGREES or one of them, or TABLE, FUNCT, WAVES or STEERED");
  const bool turns = !programs_[angle].empty() || !samples_[angle].empty() || (steering_ && origin_.has("AXIS"));
  if (turns && !origin_.has("AXIS")) origin_.fail("AXIS", "is missing, and a turn needs it");
  for (const char* key : {"AXIS", "ABOUT"}) {
    if (origin_.has(key) && !turns) origin_.fail(key, "needs DEGREES, or a table with the column 'degrees'");
  }
  for (const char* key : {"SCALE", "TIME_SCALE"}) {
    if (origin_.has(key) && !origin_.has("TABLE")) origin_.fail(key, "needs a TABLE");
  }
}

Jet PartMotion::channel_at(std::size_t channel, double time) const {
  if (steering_) return {steering_->at(channel, time), steering_->rate[channel]};
  if (!samples_[channel].empty()) return interpolate(times_, samples_[channel], time);
  const Instruction* code = programs_[channel].data();
  return programs_[channel].empty() ? Jet{} : run_program(code, {}, {time, 1}, nullptr);
}

RigidPose PartMotion::at(double time) const {
  if (waves_) {
    const Jet way = waves_->displacement(time);
    const Vec3d direction = waves_->direction();
    return {{Jet{direction.x} * way, Jet{direction.y} * way, Jet{direction.z} * way},
            Rotation::by_degrees({0, 0, 1}, 0),
            {}};
  }
  const Jet degrees = channel_at(angle, time);
  return {{channel_at(0, time), channel_at(1, time), channel_at(2, time)},
          Rotation::by_degrees(axis_.value_or(Vec3d{0, 0, 1}), degrees.value),
          pivot_,
          radians_per_degree * degrees.first,
          radians_per_degree * degrees.second};
}

}  // namespace sluice
