"""What physics demands of electromagnetic waves and their heat, over pairs of their features."""
import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, function, probe
from laws.sampling import pairwise, sampled
from sluice_tools.validation.maxwell_cases import OVEN, POWER
from wave_cases import HEATING, METAL, ball, block, changed, current, heated, phasor, plane_wave, port, spectrum, waves

FEATURES = {
    "dimension": [1, 2, 3],
    "sides": ["absorbing", "metal", "periodic"],
    "medium": ["glass", "conducting", "water", "debye", "drude", "lorentz", "metal"],
    "source": ["point", "plane", "port"],
    "signal": ["steady", "pulse"],
    "precision": ["Float", "Double"],
}
LOSSLESS = ("glass", "metal")
WIDTH = 80


def is_supported(case):
    return (case["sides"] == "absorbing" or case["dimension"] > 1) and (
        case["sides"] == "metal" if case["source"] == "port" else case["source"] == "point" or case["sides"] != "metal")


def cases(count, where=lambda case: True):
    return pytest.mark.parametrize("case", sampled(pairwise(FEATURES, lambda c: is_supported(c) and where(c)), count))


def scatterer(case, scale=1, turn=0, shift=0, source=(-14, 31, 17), listener=(22, 48, 27),
              directions=((1, 2, 3), (3, -1, 2))):
    """A ball in a wave along x, with lengths times `scale`, the axes turned so often, and all shifted along y."""
    dimension = case["dimension"]

    def place(point, is_moved=True):
        x, y, z = point
        return list(np.roll(scale * np.array([x, (y + shift * is_moved) * (dimension > 1), z * (dimension > 2)]), turn))

    def along(direction):
        return np.roll(direction, turn).tolist()

    media = {"glass": {"PERMITTIVITY": 3}, "conducting": {"PERMITTIVITY": 3, "CONDUCTIVITY": 0.1 / scale},
             "water": {"PERMITTIVITY": 7, "CONDUCTIVITY": 0.2 / scale}, "metal": METAL,
             "debye": {"DEBYE": {"STRENGTH": 4, "TIME": 5e-11 * scale}},
             "drude": {"DRUDE": {"FREQUENCY": 4e9 / scale, "DAMPING": 5e9 / scale}},
             "lorentz": {"LORENTZ": {"STRENGTH": 1, "FREQUENCY": 3e9 / scale, "DAMPING": 5e9 / scale}}}
    names = np.roll(list("xyz"), -turn).tolist()
    entrance = names[0] + "-"
    sources = {"point": current(place(source), along(directions[0])), "port": port(entrance),
               "plane": plane_wave(entrance, along([0, 3, 4]))}
    keys = {"BAND": [2.3e9 / scale, 2.6e9 / scale]} if case["signal"] == "pulse" else {"FREQUENCY": OVEN / scale}
    if case["sides"] != "absorbing":
        keys[case["sides"].upper()] = names[1:dimension]
    return waves(place((-28, 0, 0), False), place((36, WIDTH, 40), False), [sources[case["source"]]],
                 [ball(place((3, 41, 19)), 13 * scale)], [media[case["medium"]]],
                 [POWER, spectrum("listener", place(listener), **({"COUNT": 3} if "BAND" in keys else {}))],
                 SPACING=4e-3 * scale, PRECISION=case["precision"], **keys)


def field_of(result, turn=0):
    return np.roll([phasor(result, "listener", f"electric_{axis}") for axis in "xyz"], -turn, axis=0)


def assert_same(found, expected):
    assert abs(found - expected).max() <= 2e-3 * abs(expected).max() + 1e-12


@cases(10)
def test_no_power_is_made_or_lost(sluice, case):
    power = sluice(scatterer(case)).report["power"]
    assert abs(power["imbalance"]) < 3e-4 * power["input"] and min(power.values()) > -3e-4 * power["input"]
    assert (power["absorbed"] == 0) == (case["medium"] in LOSSLESS)


@cases(4, lambda case: case["source"] == "point")
def test_source_and_listener_may_change_places(sluice, case):
    """One of them is right at the ball's surface."""
    places, directions = [(-7, 33, 15) if case["dimension"] == 3 else (-10.5, 38, 0),
                          (22, 48, 27)], np.array([(1, 2, 2), (2, -1, 2)])
    heard = [directions[1 - k] @ field_of(sluice(scatterer(case, source=places[k], listener=places[1 - k],
                                                           directions=directions[k:]))) for k in (0, 1)]
    assert_same(*heard)


@cases(4)
def test_the_units_and_the_axes_do_not_matter(sluice, case):
    scale, turn = 1e-5, 1 + case["dimension"] % 2
    by_source = {"point": scale**(1 - case["dimension"]), "plane": 1, "port": scale**((1 - case["dimension"]) / 2)}
    assert_same(field_of(sluice(scatterer(case, scale, turn)), turn),
                by_source[case["source"]] * field_of(sluice(scatterer(case))))


@cases(3, lambda case: case["sides"] == "periodic")
def test_the_place_of_a_periodic_side_does_not_matter(sluice, case):
    shifted = scatterer(case, shift=36, listener=(22, 48 - WIDTH, 27))
    assert_same(field_of(sluice(shifted)), field_of(sluice(scatterer(case))))


LOADS = {"solver": ["WCSPH", "FLIP"], "motion": ["rest", "drift"], "cell": [1e-3, 2e-3, 43e-3 / 12],
         "medium": ["constant", "table", "debye"], "solid": ["none", "fixed"]}


@pytest.mark.parametrize("case", sampled(pairwise(LOADS), 5))
def test_particles_gain_the_heat_that_the_field_loses(sluice, case):
    media = {"constant": {"PERMITTIVITY": 9, "LOSS_FACTOR": 2}, "debye": {"DEBYE": {"STRENGTH": 8, "TIME": 2e-11}},
             "table": {"PERMITTIVITY": [9, 6], "TEMPERATURES": [0, 200], "CONDUCTIVITY": [0.3, 0.1]}}
    solids = [block([30, 20], [42, 60], MAT=11, PHASE="rigidphase")] * (case["solid"] == "fixed")
    loads = [{"MAT": number, "MEDIUM": 1} for number in (10, 11)[:1 + len(solids)]]
    whole = heated([ball([6, 40], 14, MAT=10), *solids], [media[case["medium"]]], 2e6, 10, loads,
                   **({"PRESSURE_SOLVER": "FLIP"} if case["solver"] == "FLIP" else {}))
    whole = changed(changed(changed(whole, SPACING=case["cell"]), HEATING, CHANGE=0.1), DYNAMIC,
                    RIGID_BODY_MOTION=False)
    if case["motion"] == "drift":
        whole = {**whole, CONDITIONS: {"INITIAL_VELOCITY_FIELD": {"phase1": 1}}, "FUNCT1": function("0.1", "0.3", "0")}
    result = sluice(whole)
    rise = sum((result.final(phase)["temperature"] - 20).sum() for phase in result.report["particles"])
    assert 4000 * 1000 * 2e-3**2 * rise == pytest.approx(1e-3 * probe(result, "power")["absorbed"][:-1].sum(), rel=1e-5)
