#include "core/function/variable.hpp"

#include <algorithm>
#include <numbers>

#include "core/text.hpp"

namespace sluice {
namespace {

using Type = VariablePiece::Settings::Type;

/// Slack in comparisons with a tabulated time.
constexpr double time_tolerance = 1e-14;

/// Relative slack behind the last time, which the running sum of many steps overshoots by rounding.
constexpr double end_tolerance = 1e-9;

void expect_count(const input::Origin& origin, const char* key, std::size_t found, std::size_t expected) {
  if (found != expected) origin.fail(key, text("expected ", expected, " entries, found ", found));
}

void refuse(const input::Origin& origin, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (origin.has(key)) origin.fail(key, "does not belong to a variable of this TYPE");
  }
}

}  // namespace

void declare(input::Keys& keys, VariablePiece::Settings& settings) {
  keys.remember(settings.origin);
  keys.add("VARIABLE", settings.number,
           "Makes the entry a variable, with this number. Entries with the same number are pieces of one variable.")
      .at_least(0);
  keys.add("NAME", settings.name, "The variable's name in expressions.");
  keys.choice("TYPE", settings.type,
              {{"expression", Type::Expression},
               {"multifunction", Type::Multifunction},
               {"linearinterpolation", Type::Linear},
               {"fourierinterpolation", Type::Fourier}},
              "How the variable depends on time.");
  keys.custom("DESCRIPTION", "string or list", "An expression in `t`; for a `multifunction`, one per interval.",
              [&settings](const input::Value& value) {
                for (const auto& item : value.one_or_more()) {
                  settings.descriptions.push_back({item.string(), item.place()});
                }
              });
  keys.add("NUMPOINTS", settings.point_count, "Number of tabulated times.").at_least(2).at_most(1e6);
  keys.add("TIMES", settings.times, "The times, ascending.");
  keys.group("BYNUM", "Equally spaced times, in place of `TIMES`.", [&settings](input::Keys& inner) {
    inner.add("TIMERANGE", settings.time_range, "The first and the last time.").required();
  });
  keys.add("VALUES", settings.values, "The values to interpolate.");
  keys.group("PERIODIC", "Repeats the table between two times.", [&settings](input::Keys& inner) {
    inner.add("T1", settings.periodic_from, "Start of the repetition.").required();
    inner.add("T2", settings.periodic_until, "End of the repetition.").required();
  });
}

VariablePiece::VariablePiece(Settings settings) : settings_(std::move(settings)) {
  const input::Origin& origin = settings_.origin;
  for (const char* key : {"NAME", "TYPE"}) {
    if (!origin.has(key)) origin.fail(key, "is missing");
  }
  if (settings_.type == Type::Expression) {
    refuse(origin, {"NUMPOINTS", "TIMES", "BYNUM", "VALUES", "PERIODIC"});
    expect_count(origin, "DESCRIPTION", settings_.descriptions.size(), 1);
  } else {
    if (!origin.has("NUMPOINTS")) origin.fail("NUMPOINTS", "is missing");
    if (settings_.type == Type::Multifunction) {
      refuse(origin, {"VALUES"});
      expect_count(origin, "DESCRIPTION", settings_.descriptions.size(), settings_.point_count - 1);
    } else {
      refuse(origin, {"DESCRIPTION"});
      expect_count(origin, "VALUES", settings_.values.size(), settings_.point_count);
    }
    prepare_times();
  }
  for (const Expression& description : settings_.descriptions) programs_.push_back(compile(description, {}));
}

void VariablePiece::prepare_times() {
  const input::Origin& origin = settings_.origin;
  std::vector<double>& times = settings_.times;
  const int count = settings_.point_count;
  if (origin.has("BYNUM")) {
    if (origin.has("TIMES")) origin.fail("BYNUM", "give either TIMES or BYNUM");
    const std::vector<double>& range = settings_.time_range;
    expect_count(origin, "BYNUM", range.size(), 2);
    for (int k = 0; k < count; ++k) times.push_back(range[0] + (range[1] - range[0]) * k / (count - 1));
  }
  const char* key = origin.has("BYNUM") ? "BYNUM" : "TIMES";
  expect_count(origin, key, times.size(), count);
  if (std::ranges::adjacent_find(times, std::greater_equal{}) != times.end()) origin.fail(key, "the times must ascend");
  if (settings_.type != Type::Fourier) return;
  constexpr int most_for_fourier = 2000;  // each evaluation takes the square of this
  if (count > most_for_fourier) origin.fail("NUMPOINTS", text("a Fourier series has at most ", most_for_fourier));
  const double spacing = (times.back() - times.front()) / (count - 1);
  for (int k = 1; k < count; ++k) {
    if (std::abs(times[k] - times[k - 1] - spacing) > 1e-3 * spacing)
      origin.fail(key, "the times must be equally spaced");
  }
}

// The interpolant sin(N s) / (N sin s), or with tan s for even N, as its cosine series: that has no 0/0 at the nodes.
Jet VariablePiece::fourier(const Jet& time) const {
  const std::vector<double>& times = settings_.times;
  const int count = settings_.point_count;
  const double frequency = 2 * std::numbers::pi * (count - 1) / (count * (times.back() - times.front()));
  Jet sum;
  for (int k = 0; k < count; ++k) {
    Jet weight{1};
    for (int m = 1; 2 * m <= count; ++m) {
      weight = weight + Jet{2 * m == count ? 1.0 : 2.0} * cosine(Jet{m * frequency} * (time - Jet{times[k]}));
    }
    sum = sum + Jet{settings_.values[k] / count} * weight;
  }
  return sum;
}

std::optional<Jet> VariablePiece::at(double time) const {
  const auto run = [&](std::size_t program) {
    const Instruction* code = programs_[program].data();
    return run_program(code, {}, {time, 1}, nullptr);
  };
  if (settings_.type == Type::Expression) return run(0);

  const std::vector<double>& times = settings_.times;
  const double span = times.back() - times.front();
  if (time >= settings_.periodic_from - time_tolerance && time <= settings_.periodic_until + time_tolerance) {
    time = std::fmod(time, span);
  }
  if (settings_.type == Type::Fourier) return fourier({time, 1});
  if (time < times.front() - time_tolerance || time > times.back() + end_tolerance * span) return std::nullopt;

  const std::size_t k = std::lower_bound(times.begin() + 1, times.end() - 1, time - time_tolerance) - times.begin() - 1;
  if (settings_.type == Type::Multifunction) return run(k);
  const double slope = (settings_.values[k + 1] - settings_.values[k]) / (times[k + 1] - times[k]);
  return Jet{settings_.values[k] + slope * (time - times[k]), slope};
}

}  // namespace sluice
