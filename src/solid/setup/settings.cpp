#include "solid/setup/settings.hpp"

#include "core/text_file.hpp"

namespace sluice::solid {
namespace {

void declare_newton(input::Keys& keys, NewtonSettings& newton) {
  const std::vector<std::pair<std::string, Reference>> references{
      {"Abs", Reference::Absolute}, {"Rel", Reference::Relative}, {"Mix", Reference::Either}};
  keys.choice("PREDICT", newton.predictor,
              {{"ConstDis", Predictor::Displacement},
               {"ConstDisVelAcc", Predictor::Displacement},
               {"ConstVel", Predictor::Velocity},
               {"ConstAcc", Predictor::Acceleration},
               {"TangDis", Predictor::Tangent}},
              "The first guess of a step. Default: `ConstDis`, or `TangDis` in statics with a prescribed displacement, "
              "and with contact.")
      .default_value.clear();
  keys.custom("NLNSOL", "string", "`fullnewton` or `ptc`. Both are Newton's method.",
              [](const input::Value& value) { value.one_of({"fullnewton", "ptc"}); });
  keys.add("TOLRES", newton.residual_tolerance, "Tolerance of the residual.").above(0);
  keys.choice("NORM_RESF", newton.residual_reference, references,
              "Whether it is absolute, relative to that of the first guess, or either. Default: `Abs` if `TOLRES` is "
              "given, else `Rel`.")
      .default_value.clear();
  keys.add("TOLDISP", newton.correction_tolerance, "Tolerance of the correction.").above(0);
  keys.choice("NORM_DISP", newton.correction_reference, references,
              "Whether it is absolute, relative to the displacement, or either. Default: `Abs` if `TOLDISP` is given, "
              "else `Rel`.")
      .default_value.clear();
  keys.choice("NORMCOMBI_RESFDISP", newton.needs_both, {{"And", true}, {"Or", false}}, "Whether both must hold.");
  keys.choice("ITERNORM", newton.norm, {{"L2", NormKind::Euclidean}, {"L1", NormKind::Sum}, {"Inf", NormKind::Largest}},
              "The norm of both.");
  keys.add("MINITER", newton.least_iterations, "The least iterations of a step.").at_least(0);
  keys.add("MAXITER", newton.most_iterations, "The most. With 0, `DIVERCONT: continue` accepts the first guess.")
      .at_least(0);
  keys.choice("DIVERCONT", newton.accepts_last_iterate, {{"stop", false}, {"continue", true}},
              "Whether the step fails after those, or is accepted.");
  keys.add("MAX_STEP_CUTS", newton.most_cuts, "How often a step that fails may be halved.").at_least(0).at_most(20);
  keys.choice("LINEAR_METHOD", newton.method,
              {{"Automatic", LinearMethod::Automatic},
               {"Device", LinearMethod::Device},
               {"Direct", LinearMethod::Direct},
               {"Multigrid", LinearMethod::Multigrid},
               {"Incomplete", LinearMethod::Incomplete}},
              "The [linear solver](solvers.md).");
  keys.add("LINEAR_TOLERANCE", newton.linear_tolerance,
           "The share of its residual that each linear solve leaves. Default: what Newton's method has use for.")
      .above(0)
      .at_most(0.01);
  keys.add("LINEAR_SOLVER", newton.solver_section,
           "The number of a section `SOLVER n`, which may ask for the direct one.");
  keys.custom("LINEAR_PARAMETERS", "path", "A Teuchos XML file that tunes the solvers of Trilinos.",
              [&newton](const input::Value& value) {
                newton.parameter_file = value.path();
                read_file(newton.parameter_file, value.place());
              });
}

/// Each is accepted at 4C's default, at which it changes nothing.
void declare_lacking_features(input::Keys& keys) {
  keys.unsupported("prestress", {{"PRESTRESS", "None"}, {"PRESTRESSTOLDISP", "1e-9"}, {"PRESTRESSMINLOADSTEPS", "0"}});
  keys.unsupported("initial displacements", {{"INITIALDISP", "zero_displacement"}, {"STARTFUNCNO", "-1"}});
  keys.unsupported("other kinds of inertia", {{"MASSLIN", "none"}, {"NEGLECTINERTIA", "false"}});
  keys.unsupported("adaptive steps", {{"TIME_ADAPTIVITY", "false"}, {"MAXDIVCONREFINEMENTLEVEL", "10"}});
  keys.unsupported("line search", {{"LSMAXITER", "30"}, {"ALPHA_LS", "0.5"}, {"SIGMA_LS", "1e-4"}});
  keys.unsupported("such control of the solvers", {{"ADAPTCONV", "false"},
                                                   {"ADAPTCONV_BETTER", "0.1"},
                                                   {"STC_SCALING", "Inactive"},
                                                   {"STC_LAYER", "1"},
                                                   {"TOLCONSTRINCR", "1e-8"}});
  keys.unsupported("such variants of the schemes",
                   {{"MIDTIME_ENERGY_TYPE", "vague"}, {"MODIFIEDEXPLEULER", "true"}, {"CALC_ACC_ON_RESTART", "false"}});
  keys.unsupported("other numbering of the output", {{"OUTPUT_STEP_OFFSET", "0"}});
  keys.custom("PYTHON_PREDICTOR_FILE", "", "", [](const input::Value& value) {
    if (!value.is_null() && !value.is("")) value.fail(input::lacking(value.key(), "predictors in Python"));
  });
}

}  // namespace

void declare_steps(input::Keys& keys, DynamicSettings& settings) {
  keys.add("TIMESTEP", settings.time_step,
           "The size of a step. [Default](solids.md#defaults): one that suits the scheme.")
      .above(0)
      .default_value.clear();
  keys.add("NUMSTEP", settings.last_step, "Last step. Default: the one that reaches `MAXTIME`.")
      .at_least(0)
      .default_value.clear();
  keys.add("TIMEINIT", settings.start_time, "Start time.");
  keys.add("MAXTIME", settings.end_time, "End time. Default: that of step `NUMSTEP`, or without that 5.")
      .default_value.clear();
  keys.add("RESTARTEVERY", settings.restarts.every, "Writes a restart at multiples of this step. 0: never.")
      .at_least(0);
}

void declare(input::Keys& keys, DynamicSettings& settings) {
  keys.remember(settings.origin);
  keys.choice("DYNAMICTYPE", settings.scheme,
              {{"GenAlpha", SchemeType::GenAlpha},
               {"Statics", SchemeType::Statics},
               {"OneStepTheta", SchemeType::OneStepTheta},
               {"CentrDiff", SchemeType::CentralDifferences}},
              "The scheme in time. The last is explicit.");
  declare_steps(keys, settings);
  keys.add("GRAVITY_ACCELERATION", settings.gravity, "Loads every element with its weight.");
  keys.add("PLANE_STRAIN", settings.is_plane,
           "Holds every node in z. A 2D fluid then loads the mesh's whole depth. Default: beside such a fluid.")
      .chosen();
  keys.add("LUMPMASS", settings.lumps_mass,
           "Makes the mass matrix [diagonal](solids.md#schemes). Default: for `CentrDiff`.")
      .default_value.clear();
  keys.choice("DAMPING", settings.is_damped, {{"None", false}, {"Rayleigh", true}},
              "Damping in proportion to the mass and to the stiffness at rest. Default: if a factor is given.")
      .default_value.clear();
  keys.add("M_DAMP", settings.mass_damping, "Its factor on the mass.");
  keys.add("K_DAMP", settings.stiffness_damping, "Its factor on the stiffness.");
  keys.add("LOADLIN", settings.linearises_loads,
           "Puts `orthopressure` loads into the tangent, which they need. Default: if there are any.")
      .default_value.clear();
  declare_newton(keys, settings.newton);
  declare_lacking_features(keys);
  keys.harmless({"INT_STRATEGY", "RESULTSEVERY", "RESEVERYERGY", "TOLPRE", "TOLINCO", "TOLCONSTR", "NORM_PRES",
                 "NORM_INCO", "NORMCOMBI_DISPPRES", "NORMCOMBI_RESFINCO", "UZAWA*", "PTCDT", "PRESTRESSTIME"});
  keys.custom("MATERIALTANGENT", "", "",
              [](const input::Value& value) { value.one_of({"analytical", "finitedifferences"}); });
  keys.then([&settings] {
    if (settings.newton.least_iterations > settings.newton.most_iterations)
      settings.origin.fail("MINITER", "lies above MAXITER");
    if (settings.newton.most_iterations == 0 && !settings.newton.accepts_last_iterate)
      settings.origin.fail("MAXITER", "0 needs DIVERCONT: continue");
    if (settings.newton.method == LinearMethod::Device && !settings.newton.parameter_file.empty())
      settings.origin.fail("LINEAR_PARAMETERS", "tunes Trilinos, which LINEAR_METHOD: Device does not use");
  });
}

void declare(input::Keys& keys, GenAlphaSettings& settings) {
  keys.remember(settings.origin);
  keys.add("RHO_INF", settings.spectral_radius,
           "How much of the highest frequencies a step keeps. -1: give the next four.")
      .at_most(1);
  const std::array coefficients{std::pair("BETA", &settings.beta), std::pair("GAMMA", &settings.gamma),
                                std::pair("ALPHA_M", &settings.alpha_m), std::pair("ALPHA_F", &settings.alpha_f)};
  for (const auto& [key, value] : coefficients) keys.add(key, *value = -1, "A coefficient of Chung and Hulbert.");
  keys.unsupported("other averages", {{"GENAVG", "TrLike"}});
  keys.then([&settings, coefficients] {
    const double rho = settings.spectral_radius;
    if (rho < 0 && rho != -1) settings.origin.fail("RHO_INF", "expected from 0 to 1, or -1");
    for (const auto& [key, value] : coefficients) {
      if (rho >= 0 && *value != -1) settings.origin.fail(key, "needs RHO_INF: -1");
      if (rho < 0 && !settings.origin.has(key))
        settings.origin.fail(key, "is missing, and RHO_INF: -1 needs all four coefficients");
    }
    if (rho < 0 && (settings.beta <= 0 || settings.alpha_f >= 1 || settings.alpha_m >= 1))
      throw InputError(settings.origin.section, "expected BETA above 0, and ALPHA_M and ALPHA_F below 1");
    if (rho >= 0) settings.follow_spectral_radius();
  });
}

void GenAlphaSettings::follow_spectral_radius() {
  const double rho = spectral_radius;
  alpha_m = (2 * rho - 1) / (rho + 1);
  alpha_f = rho / (rho + 1);
  gamma = 0.5 - alpha_m + alpha_f;
  beta = (gamma + 0.5) * (gamma + 0.5) / 4;
}

void declare(input::Keys& keys, ModalSettings& settings) {
  keys.remember(settings.origin);
  keys.add("COUNT", settings.count, "How many of the lowest are found. A free body has six at zero.")
      .at_least(1)
      .at_most(200);
}

bool NewtonSettings::solves_on_host(double unknowns) const {
  if (method != LinearMethod::Automatic) return method != LinearMethod::Device;
  return unknowns <= linalg::most_unknowns_of_direct_solve || !parameter_file.empty();
}

linalg::Method NewtonSettings::host_method() const {
  using linalg::Method;
  return method == LinearMethod::Direct       ? Method::Direct
         : method == LinearMethod::Multigrid  ? Method::Multigrid
         : method == LinearMethod::Incomplete ? Method::Incomplete
                                              : Method::Automatic;
}

Schedule DynamicSettings::schedule() const {
  return {.time_step = time_step,
          .end_time = end_time,
          .last_step = last_step,
          .ending = shortens_last_step ? Schedule::Ending::IsShortened : Schedule::Ending::StopsShort,
          .results = {},
          .restarts = restarts};
}

}  // namespace sluice::solid
