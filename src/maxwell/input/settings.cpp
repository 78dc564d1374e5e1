#include "maxwell/input/settings.hpp"

#include <algorithm>

#include "core/shapes/placement_keys.hpp"
#include "core/text.hpp"

namespace sluice::maxwell {
namespace {

/// The name of an axis stands for both of its sides.
void add_sides(input::Keys& keys, const char* name, Side side, Settings& settings, const char* help) {
  keys.custom(name, "list of sides", help, [&settings, side](const input::Value& list) {
    std::vector<std::string> names{"x", "y", "z"};
    if (side == Side::Metal) names.insert(names.end(), face_names().begin(), face_names().end());
    for (const input::Value& word : list.words()) {
      const std::size_t k = word.one_of(names);
      for (const std::size_t face : k < 3 ? std::vector{2 * k, 2 * k + 1} : std::vector{k - 3}) {
        if (settings.sides[face] != Side::Absorbing && settings.sides[face] != side)
          word.fail(text("the side ", face_names()[face], " cannot be both METAL and PERIODIC"));
        settings.sides[face] = side;
      }
    }
  });
}

void check(const Settings& settings) {
  const input::Origin& origin = settings.origin;
  if (settings.box.is_empty()) origin.fail("UPPER", "lies below LOWER");
  if (settings.box.lower == settings.box.upper) origin.fail("UPPER", "equals LOWER, so the domain is a point");
  for (int face = 0; face < 6; ++face) {
    if (settings.is_flat(face / 2) && settings.sides[face] == Side::Metal)
      origin.fail("METAL", text("the domain is flat in ", "xyz"[face / 2], ", so it has no side there"));
  }
  if (settings.frequency.has_value() == origin.has("BAND"))
    origin.fail("FREQUENCY", "expected either a FREQUENCY, for a steady wave, or a BAND, for a pulse");
  const std::vector<double>& band = settings.band;
  if (!settings.frequency && (band.size() != 2 || band[0] <= 0 || band[1] <= band[0]))
    origin.fail("BAND", "expected two frequencies above 0, the lower first");
  if (settings.function && (settings.frequency || !settings.has_limit()))
    origin.fail("FUNCT", "needs a BAND that holds its spectrum, and a MAXTIME or NUMSTEP");
}

void declare_source(input::Keys& keys, SourceSettings& source, SourceKind kind) {
  keys.remember(source.origin);
  source.kind = kind;
  if (kind == SourceKind::Point) {
    keys.add("AT", source.position, "The point.").required();
    keys.direction("DIRECTION", source.polarisation, "Of the current.").required();
    keys.add("AMPLITUDE", source.amplitude,
             "The current times its length, in A m. In 2D it is in A, and in 1D in A/m.");
  } else {
    keys.custom("SIDE", "side", "Where it enters, from `x-`, `x+`, `y-`, `y+`, `z-`, `z+`.",
                [&source](const input::Value& value) { source.face = static_cast<int>(value.one_of(face_names())); })
        .required();
  }
  if (kind == SourceKind::PlaneWave) {
    keys.direction("POLARIZATION", source.polarisation, "The direction of the electric field.").required();
    keys.add("AMPLITUDE", source.amplitude, "Of the electric field, in V/m.");
  } else if (kind == SourceKind::Te10) {
    keys.add("LOWER", source.port.lower, "A corner of the port. Default: that of the side.").default_value.clear();
    keys.add("UPPER", source.port.upper, "The opposite corner.").default_value.clear();
    keys.direction("POLARIZATION", source.polarisation,
                   "The axis of the electric field. Default: along the port's shorter side, or across a 2D domain.");
    keys.add("POWER", source.power, "In W, or in 2D in W/m. For a pulse it holds in the middle of the band.").above(0);
  }
  keys.add("LAG", source.lag_degrees, "The degrees by which a steady source lags behind.");
  keys.then([&source] {
    if (source.amplitude == 0) source.origin.fail("AMPLITUDE", "is zero, so the source does nothing");
    if (source.port.is_empty()) source.origin.fail("UPPER", "lies below LOWER");
  });
}

void declare_place(input::Keys& keys, ProbeSettings& probe) {
  const bool may_be_point = probe.kind != ProbeKind::Flux, may_be_region = probe.kind != ProbeKind::Resonances;
  if (may_be_point) {
    input::Key& key = keys.add("AT", probe.region.lower, "The point.");
    key.default_value.clear();
    key.is_required = !may_be_region;
  }
  if (may_be_region) {
    for (input::Key* key : {&keys.add("LOWER", probe.region.lower,
                                      may_be_point ? "In its place, a corner of a line, a plane or a box."
                                                   : "A corner of a plane, or of a closed box."),
                            &keys.add("UPPER", probe.region.upper, "The opposite corner.")}) {
      key->default_value.clear();
      key->is_required = !may_be_point;
    }
  }
  keys.then([&probe] {
    const input::Origin& origin = probe.origin;
    if (origin.has("LOWER") != origin.has("UPPER") || origin.has("LOWER") == origin.has("AT"))
      origin.fail("AT", "expected either AT, or LOWER and UPPER");
    if (probe.is_point()) probe.region.upper = probe.region.lower;
    if (probe.region.is_empty()) origin.fail("UPPER", "lies below LOWER");
  });
}

void declare_probe(input::Keys& keys, ProbeSettings& probe, ProbeKind kind) {
  static constexpr int most_frequencies = 10'000;
  probe.kind = kind;
  declare_series(
      keys, probe, 0,
      kind == ProbeKind::Field ? "often enough to follow the wave" : "at the end, or 50 times in a run with particles");
  if (kind != ProbeKind::Power) declare_place(keys, probe);
  if (kind == ProbeKind::Field || kind == ProbeKind::Resonances) return;
  keys.add("FREQUENCIES", probe.frequencies, "For a pulse: where in the band to look, in Hz.");
  keys.add("COUNT", probe.frequency_count,
           "In their place, so many from one end of the band to the other. Default: 101, or for the spectrum of a "
           "region just the middle.")
      .at_least(2)
      .at_most(most_frequencies);
  keys.then([&probe] {
    if (!probe.origin.has("FREQUENCIES")) return;
    if (probe.frequency_count) probe.origin.fail("COUNT", "give either this or FREQUENCIES");
    if (probe.frequencies.empty() || std::ssize(probe.frequencies) > most_frequencies)
      probe.origin.fail("FREQUENCIES", text("expected from 1 to ", most_frequencies, " values"));
  });
}

}  // namespace

void declare(input::Keys& keys, Settings& settings) {
  keys.remember(settings.origin);
  keys.add("LOWER", settings.box.lower, "Lower corner of the domain, in m. Absorbing layers are added outside.")
      .required();
  keys.add("UPPER", settings.box.upper, "Upper corner. In 1D and 2D it equals the lower in the unused directions.")
      .required();
  add_sides(keys, "METAL", Side::Metal, settings, "Sides of metal, such as `x-`, or `y` for both. The others absorb.");
  add_sides(keys, "PERIODIC", Side::Periodic, settings, "The axes along which the domain repeats.");
  keys.add("FREQUENCY", settings.frequency, "In Hz. The sources are steady.").above(0);
  keys.add("BAND", settings.band, "In its place, the lowest and the highest frequency of a pulse.").type = "2 reals";
  keys.add("FUNCT", settings.function, "The number of a function of time, in place of the usual pulse.").at_least(1);
  keys.add("SPACING", settings.spacing, "The size of a cell. Default: at most 1/24 of the shortest wavelength.")
      .above(0);
  keys.add("COURANT", settings.courant,
           "The cells that light crosses in a step. Default: 0.95 over the square root of the dimension.")
      .above(0);
  keys.add("ABSORBING_CELLS", settings.absorbing_cells,
           "The thickness of the layers. Default: 10, and more in a guide.")
      .at_least(4)
      .at_most(1000);
  keys.choice("PRECISION", settings.is_double, {{"Float", false}, {"Double", true}},
              "Of the fields. Default: `Float`, unless a point source is very small beside the wavelength.")
      .chosen();
  keys.add("TOLERANCE", settings.tolerance,
           "The run ends when its results change by less than this share. Default: 0.0001 for a pulse, 0.001 for a "
           "steady wave or a FUNCT, and 0.005 for heating. With a FUNCT, or by default with the next two keys, it only "
           "judges the results at the end.")
      .at_least(1e-9)
      .at_most(0.1);
  keys.add("MAXTIME", settings.end_time, "The time at which the run ends.").above(0);
  keys.add("NUMSTEP", settings.last_step, "The step at which it ends.").at_least(0);
  keys.add("RESULTSEVERY", settings.results_every,
           "Writes the whole field at multiples of this step; 0: never. Default: at the end of a steady wave.")
      .at_least(0);
  keys.add("RESTARTEVERY", settings.restart_every, "Writes a restart at multiples of this step; 0: never.").at_least(0);
  keys.then([&settings] { check(settings); });
}

void declare(input::Keys& keys, Cutter& cutter) {
  keys.one_of<FormKind>("shape", form_kinds(), [&cutter](input::Keys& inner, FormKind kind) {
    cutter.kind = kind;
    declare_form(inner, cutter, kind);
  });
}

void declare(input::Keys& keys, ShapeSettings& shape) {
  keys.one_of<FormKind>("shape", form_kinds(), [&shape](input::Keys& inner, FormKind kind) {
    shape.kind = kind;
    inner.add("MAT", shape.material, "Its `MAT_Dielectric` or `MAT_Metal`. Default: the only one.");
    const auto add_cutters = [&inner](const char* name, std::vector<Cutter>& cutters, const char* help) {
      input::Keys::describe_inner<Cutter>(
          inner.custom(name, "list of shapes", help, [&cutters](const input::Value& list) {
            for (const input::Value& entry : list.one_or_more()) input::Keys::read_into(cutters.emplace_back(), entry);
          }));
    };
    add_cutters("CUT", shape.cut, "Leaves out what is inside these shapes.");
    add_cutters("WITHIN", shape.within, "Keeps only what is inside all of these shapes.");
    declare_form(inner, shape, kind);
  });
}

void declare(input::Keys& keys, SourceSettings& source) {
  keys.one_of<SourceKind>("source",
                          {{"POINT", SourceKind::Point, "A short current."},
                           {"PLANE_WAVE", SourceKind::PlaneWave, "A wave that comes in through an absorbing side."},
                           {"TE10", SourceKind::Te10, "A matched rectangular guide that ends on a side."}},
                          [&source](input::Keys& inner, SourceKind kind) { declare_source(inner, source, kind); });
}

void declare_probes(input::Keys& kinds, std::deque<ProbeSettings>& probes) {
  const std::vector<input::Kind<ProbeKind>> all{
      {"EM_FIELD", ProbeKind::Field, "The [electromagnetic field](maxwell.md#probes) as it is."},
      {"EM_SPECTRUM", ProbeKind::Spectrum, "Its amplitudes and phases, by frequency."},
      {"EM_FLUX", ProbeKind::Flux, "The power that passes a plane or leaves a box."},
      {"EM_POWER", ProbeKind::Power, "Where the power of the sources goes: reflection, transmission and absorption."},
      {"EM_RESONANCES", ProbeKind::Resonances, "The modes that ring at a point after a pulse, with their Q."}};
  for (const auto& kind : all) {
    kinds.group(kind.name, kind.help, [&probes, value = kind.value](input::Keys& keys) {
      declare_probe(keys, probes.emplace_back(), value);
    });
  }
}

const Medium& Input::medium(std::optional<int> number, const Place& place) const {
  std::vector<const Medium*> found;
  for (const MaterialEntry& entry : *materials) {
    if (entry.as<Medium>() != nullptr && entry.number == number.value_or(entry.number))
      found.push_back(entry.as<Medium>());
  }
  if (found.size() == 1 || (number && !found.empty())) return *found.front();
  throw InputError(place, number          ? text("no MAT_Dielectric or MAT_Metal has the number ", *number)
                          : found.empty() ? "needs a MAT_Dielectric or MAT_Metal in MATERIALS"
                                          : "is needed, since the file has several media");
}

}  // namespace sluice::maxwell
