"""Electromagnetic waves, against closed forms. tests/laws has the laws that hold for any of their features."""
import json
import re

import numpy as np
import pytest
from scipy import special

from cases import probe
from sluice import read
from sluice.plot import read_curves
from sluice_tools.runs import REPOSITORY
from sluice_tools.validation import maxwell, maxwell_cases
from sluice_tools.validation import maxwell_theory as theory
from sluice_tools.validation.maxwell_cases import OVEN, POWER, metres, region
from sluice_tools.validation.study import Folders
from wave_cases import (MAXWELL, METAL, SHAPES, SOURCES, ball, block, changed, current, phasor, plane_wave, port,
                        spectrum, waves)

WAVENUMBER = 2 * np.pi * OVEN / theory.LIGHT
GLASS, WATER = {"PERMITTIVITY": 4}, {"PERMITTIVITY": 77, "CONDUCTIVITY": 1.25}


def plate(medium=GLASS, thickness=30, front=0, **keys):
    return waves([-10], [45], [plane_wave()], [block([front], [front + thickness])], [medium], **keys)


def guide(*shapes, media=(), **keys):
    return waves([0], [120, 86], [port()], shapes, media, **{"METAL": "y", "SPACING": 2e-3, **keys})


@pytest.mark.parametrize("name", ["cavity", "slab", "lossy_slab", "debye", "drude", "sphere", "load", "heated_liquid",
                                  "heated_solid", "bend", "post"])
def test_the_quick_cases_of_the_validation_hold(sluice, tmp_path, name):
    run = f"maxwell_{name}"
    result = sluice(maxwell_cases.write(run, tmp_path), prefix=run)
    (result.prefix.parent / f"{run}.json").write_text(json.dumps(result.report))
    assert result.stderr == ""
    assert [figure for figure in maxwell.JUDGES[name](Folders(result.prefix.parent, tmp_path))
            if not figure.holds()] == []


def test_the_mie_series_has_the_values_of_the_textbooks():
    radius = theory.LIGHT / (2 * np.pi)  # so that the size parameter is the frequency
    assert theory.mie(5.213, 1.55**2, radius)[0] == pytest.approx(3.105, abs=1e-3)
    assert theory.mie(1, (1.5 + 1j)**2, radius)[0] == pytest.approx(0.663454, abs=1e-6)


def test_the_plate_of_the_manual(sluice, tmp_path):
    (tmp_path / "plate.yaml").write_text(re.search(r"```yaml\n(.*?)```", (REPOSITORY / "docs/maxwell.md").read_text(),
                                                   re.S)[1])
    result = sluice(tmp_path / "plate.yaml")
    [curve], names = read_curves(f"{result.prefix}-probe-plate.csv:reflectance", None)
    assert names == ["reflectance", "frequency"] and abs(curve.y - theory.slab(curve.x, 4, 0.03)[0]).max() < 0.01


@pytest.mark.parametrize("front", [0, 0.13, 0.25, 0.41])
def test_a_face_of_water_may_lie_anywhere_in_a_cell(sluice, front):
    reflected, transmitted = theory.slab(OVEN, theory.conducting(OVEN, 77, 1.25), 0.0101)
    table = probe(sluice(plate(WATER, 10.1, front, SPACING=5e-4)), "power")
    assert table["absorptance"] == pytest.approx(1 - reflected - transmitted, rel=0.02)


def test_layers_that_touch_leave_no_gap(sluice):
    halves = {**plate(), SHAPES: [block([0], [12.25]), block([12.25], [30])]}
    whole, parts = (probe(sluice(changed(case, SPACING=5e-4)), "power") for case in (plate(), halves))
    assert parts["reflectance"] == pytest.approx(whole["reflectance"], rel=1e-4)


def test_two_lorentz_poles_and_a_conductivity(sluice):
    poles = [{"STRENGTH": 0.8, "FREQUENCY": 3e9, "DAMPING": 4e9}, {"STRENGTH": 2, "FREQUENCY": 9e9, "DAMPING": 1e9}]
    table = probe(sluice(plate({"LORENTZ": poles, "CONDUCTIVITY": 0.02}, BAND=[2e9, 5e9], SPACING=5e-4)), "power")
    f = table["frequency"]
    permittivity = theory.conducting(f, 1, 0.02)
    for pole in poles:
        permittivity += pole["STRENGTH"] / (1 - (f**2 + 1j * f * pole["DAMPING"] / (2 * np.pi)) / pole["FREQUENCY"]**2)
    np.testing.assert_allclose([table["reflectance"], table["transmittance"]], theory.slab(f, permittivity, 0.03),
                               atol=2e-3)


@pytest.mark.parametrize("dimension, exact", [(1, 1 / 4), (2, WAVENUMBER / 8), (3, WAVENUMBER**2 / (12 * np.pi))])
def test_a_current_radiates_as_in_free_space(sluice, dimension, exact):
    box = {"EM_FLUX": {"NAME": "box", **region([-11] * dimension, [15] * dimension)}}
    result = sluice(waves([-20] * dimension, [20] * dimension, [current([0] * dimension, AMPLITUDE=2)], probes=[box]))
    assert result.report["power"]["radiated"] == pytest.approx(4 * theory.IMPEDANCE * exact, rel=0.02)
    assert probe(result, "box")["power"] == pytest.approx(result.report["power"]["input"], rel=1e-3)


@pytest.mark.parametrize("signal", [{}, {"BAND": [2.3e9, 2.6e9]}])
def test_a_current_in_a_guide_below_its_cut_off_settles_and_radiates_nothing(sluice, signal):
    power = sluice(waves([-60, 0], [60, 20], [current([0, 10])], METAL="y", SPACING=2.5e-3, **signal)).report["power"]
    assert abs(power["input"]) < 1e-4 * theory.IMPEDANCE * WAVENUMBER / 8


def test_the_field_of_a_line_is_hankels_in_size_and_phase(sluice):
    result = sluice(waves([-60, -60], [60, 60], [current([0, 0], LAG=30)], probes=[spectrum("far", [33, 44])],
                          SPACING=2e-3))
    exact = -WAVENUMBER * theory.IMPEDANCE / 4 * special.hankel1(0, WAVENUMBER * 0.055) * np.exp(1j * np.radians(30))
    assert phasor(result, "far") == pytest.approx(exact, rel=0.01)


@pytest.mark.parametrize("side, sense", [("x-", 1), ("x+", -1)])
def test_a_plane_wave_fills_open_space_and_leaks_nothing(sluice, side, sense):
    result = sluice(waves([0, 0, 0], [30, 20, 20], [plane_wave(side, [0, 3, 4], AMPLITUDE=5)], SPACING=5e-3,
                          probes=[POWER, spectrum("in", [10, 0, 20])]))
    exact = np.exp(1j * WAVENUMBER * (0.01 if sense > 0 else 0.02))
    assert phasor(result, "in") == pytest.approx(4 * exact, rel=0.01)
    assert phasor(result, "in", "magnetic_z") == pytest.approx(sense * 3 * exact / theory.IMPEDANCE, rel=0.02)
    assert abs(probe(result, "power")["scattering_cross_section"]) < 1e-9 * 0.02**2


def test_a_guide_carries_the_power_that_it_is_given(sluice):
    probes = [{"EM_FLUX": {"NAME": "flux", **region([0, 20, 0], [43, 20, 86])}}, spectrum("middle", [20, 20, 43])]
    result = sluice(waves([0], [43, 43, 86], [port("y+", POWER=500)], METAL=["x", "z"], probes=probes))
    impedance = theory.IMPEDANCE / np.sqrt(1 - (np.pi / 0.086 / WAVENUMBER)**2)
    assert probe(result, "flux")["power"] == pytest.approx(-500, rel=1e-3)
    assert probe(result, "middle")["amplitude"] == pytest.approx(np.sqrt(4 * impedance * 500 / (0.043 * 0.086)),
                                                                 rel=0.02)


def test_a_port_in_a_wall_is_a_guide_that_ends_there(sluice):
    def oven(start, *shapes):
        case = waves([start, -30], [100, 130], [port(**region([start, 0], [start, 86]))],
                     [ball([60, 70], 16, MAT=1), *shapes],
                     [{"PERMITTIVITY": 3, "LOSS_FACTOR": 2}, METAL], METAL=["x", "y"], SPACING=2e-3)
        return probe(sluice(case), "power")["absorptance"]

    assert oven(0) == pytest.approx(oven(-60, block([-60, -30], [0, 0], MAT=2), block([-60, 86], [0, 130], MAT=2)),
                                    abs=3e-3)


@pytest.mark.parametrize("sheet", [block([60.6, 0], [60.6, 86]),
                                   block([60, -50], [60.1, 150],
                                         ROTATE={"DEGREES": 20, "AXIS": [0, 0, 1], "ABOUT": metres(60, 43)}),
                                   ball([100, 43], 60, CUT=ball([100, 43], 59.9), WITHIN=block([0, 0], [100, 86]))])
def test_a_thin_sheet_of_metal_is_tight(sluice, sheet):
    table = probe(sluice(guide(sheet, media=[METAL])), "power")
    assert table["transmittance"] == 0 and table["reflectance"] == pytest.approx(1, abs=1e-3)


def test_a_cavity_that_is_cut_out_of_metal_has_the_modes_of_its_size(sluice):
    hollow = block([-20, -20], [120, 100], CUT=block([0, 0], [100, 80]))
    result = sluice(waves([-10, -10], [110, 90], [current([31, 22])], [hollow], [METAL], BAND=[2e9, 4.1e9],
                          probes=[{"EM_RESONANCES": {"NAME": "modes", "AT": metres(67, 59)}}]))
    exact = theory.LIGHT / 2 * np.hypot([10, 20, 10], [12.5, 12.5, 25])
    np.testing.assert_allclose(probe(result, "modes")["frequency"], exact, rtol=2e-3)


def test_a_cavity_that_is_filled_has_the_q_of_its_loss(sluice):
    case = waves([0], [100], [current([31])], [block([0], [100])], [{"PERMITTIVITY": 2, "CONDUCTIVITY": 1e-5}],
                 METAL="x",
                 BAND=[0.8e9, 2.5e9], probes=[{"EM_RESONANCES": {"NAME": "modes", "AT": metres(77)}}])
    table = probe(sluice(case), "modes")
    np.testing.assert_allclose(table["quality"], 2 * np.pi * table["frequency"] * 2 * theory.EPSILON0 / 1e-5, rtol=0.01)
    assert len(table["quality"]) == 2


def test_an_stl_file_places_a_medium_as_its_shape_does(sluice, tmp_path):
    corners = np.array([[x, y, z] for z in (-9, 9) for y in (-7, 7) for x in (-12, 12)])
    quads = [(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]
    facets = ("facet normal 0 0 0\nouter loop\n" + "".join(f"vertex {x} {y} {z}\n" for x, y, z in corners[[a, *rest]])
              + "endloop\nendfacet\n" for a, b, c, d in quads for rest in ((b, c), (c, d)))
    (tmp_path / "brick.stl").write_text(f"solid brick\n{''.join(facets)}endsolid\n")
    turn = {"ROTATE": {"DEGREES": 25, "AXIS": [1, 1, 1]}}
    found = [sluice(waves([-20] * 3, [20] * 3, [plane_wave()], [shape], [GLASS],
                          SPACING=4e-3)).report["power"]["scattered"]
             for shape in (block([-12, -7, -9], [12, 7, 9], **turn),
                           {"STL": {"FILE": "brick.stl", "SCALE": 1e-3, **turn}})]
    assert found[0] == pytest.approx(found[1], rel=2e-3) and found[0] > 0


def test_a_body_of_high_contrast_without_loss_stays_stable(sluice):
    case = waves([0, 0], [20, 20], [current([2, 3], [1, 1, 0])], [ball([11, 10.3], 5.7)], [{"PERMITTIVITY": 400}],
                 probes=[{"EM_FIELD": {"NAME": "field", "AT": metres(16, 14), "EVERY": 10}}], METAL=["x", "y"],
                 BAND=[1e9, 1.8e9], SPACING=1e-3, COURANT=0.7, NUMSTEP=60_000)
    size = abs(probe(sluice(case), "field")["electric_x"])
    assert 0 < size[-1000:].max() < 1.5 * size[:2000].max()


def test_a_trapped_mode_near_an_absorbing_side_neither_grows_nor_keeps_a_steady_wave_from_settling(sluice):
    def disc(status=0, **keys):
        return sluice(waves([-28, 0], [36, 80], [current([-14, 31], [1, 2, 3])], [ball([3, 41], 13)],
                            [{"PERMITTIVITY": 3}],
                            METAL="y", SPACING=4e-3, **keys), status=status)

    modes = probe(disc(status=3, BAND=[1.4e9, 2e9], NUMSTEP=8000,
                       probes=[{"EM_RESONANCES": {"NAME": "modes", "AT": metres(12, 50)}}]), "modes")
    trapped = np.argmin(abs(modes["frequency"] - 1.7e9))
    assert modes["frequency"][trapped] < theory.LIGHT / 0.16
    assert abs(modes["decay_rate"][trapped]) < 1e-4 * np.pi * 1.7e9
    assert disc().report["steps"] < 20_000


def test_a_function_gives_the_answer_of_the_usual_pulse(sluice):
    usual = plate(BAND=[2e9, 4e9])
    own = {**changed(usual, FUNCT=1, MAXTIME=1e-8),
           "FUNCT1": [{"SYMBOLIC_FUNCTION_OF_SPACE_TIME": "(t / 1e-10 - 5) * exp(-(t / 1e-10 - 5)^2)"}]}
    first, second = (probe(sluice(case), "power") for case in (usual, own))
    np.testing.assert_allclose(first["transmitted"], second["transmitted"], rtol=1e-3)


@pytest.mark.parametrize("signal", [{}, {"FUNCT": 1}])
def test_a_spectrum_that_is_cut_short_is_an_error(sluice, signal):
    function = {"FUNCT1": [{"SYMBOLIC_FUNCTION_OF_SPACE_TIME": "sin(t / 5e-11)"}]} if signal else {}
    case = {**plate(BAND=[2e9, 4e9], NUMSTEP=500, **signal), **function}
    assert "has not decayed" in sluice(case, status=3).stderr


def test_more_modes_than_a_fit_can_part_end_the_run_with_that_cause(sluice):
    case = waves([0], [50_000], [current([13_111])], METAL="x", BAND=[1e9, 3e9], SPACING=0.01,
                 probes=[{"EM_RESONANCES": {"NAME": "modes", "AT": metres(31_234)}}])
    assert "narrow the BAND" in sluice(case, status=3).stderr


@pytest.mark.parametrize("ranks", [1, 2])
def test_fields_reach_vtk_and_python(sluice, ranks):
    case = guide(block([60, 0], [120, 86]), media=[{"PERMITTIVITY": 2, "LOSS_FACTOR": 0.5}],
                 probes=[{"EM_SPECTRUM": {"NAME": "plane", **region([10, 0], [110, 86])}},
                         {"EM_FIELD": {"NAME": "line", **region([10, 0], [10, 86])}}])
    results = read(sluice(case, ranks=ranks).prefix)
    whole, plane = results.frames()[-1], results.frames("maxwell-plane")[-1]
    x, y = whole["position"].T[:2]
    is_clear = (abs(x - 0.06) > 0.002) & (abs(y - 0.043) < 0.041)
    np.testing.assert_allclose(whole["permittivity"][is_clear], np.where(x > 0.06, 2, 1)[is_clear], 1e-5)
    np.testing.assert_allclose(plane["amplitude"], results.probes["plane"]["amplitude"], 1e-8)
    np.testing.assert_allclose(plane["position"][:, 1], results.probes["plane"]["y"], atol=1e-12)
    inside = plane["position"][:, 0] > 0.063
    np.testing.assert_allclose(plane["heat"][inside],
                               np.pi * OVEN * theory.EPSILON0 * 0.5 * plane["amplitude"][inside]**2, 2e-3)
    line = results.frames("maxwell-line")[-1]
    profile = line["electric"][:, 2] / line["electric"][21, 2] * np.sin(np.pi * 42 / 86)
    np.testing.assert_allclose(profile, np.sin(np.pi * line["position"][:, 1] / 0.086), atol=1e-3)


def test_the_frames_of_a_spectrum_go_by_its_frequencies_and_the_next_run_moves_them_aside(sluice):
    case = plate(BAND=[2e9, 4e9], RESULTSEVERY=1000,
                 probes=[{"EM_SPECTRUM": {"NAME": "line", **region([0], [30]), "COUNT": 3, "EVERY": 500}}])
    first = sluice(case, prefix="same")
    assert [frame.time for frame in read(first.prefix).frames("maxwell-line")] == [2e9, 3e9, 4e9]
    sluice(plate(RESULTSEVERY=0), prefix="same")
    assert list(first.prefix.parent.glob("same-vtk-files/*")) == []


def test_pictures_show_the_field_and_the_shapes(sluice):
    from matplotlib.image import imread
    pictures = [{"NAME": name, "SIZE": 64, **({"FIELD": name} if name != "shapes" else {})}
                for name in ("amplitude", "electric_z", "heat", "shapes")]
    result = sluice({**guide(block([60, 0], [120, 86]), media=[{"LOSS_FACTOR": 0.5}]), "PICTURES": pictures})
    for picture in pictures:
        image = imread(f"{result.prefix}-pictures/{picture['NAME']}-{result.report['steps']:08d}.png")
        middle = image.shape[1] // 2
        assert abs(image[23, middle - 16] - image[23, middle + 6]).max() > 0.05, picture["NAME"]


def everything(signal):
    """Poles, a tensor, metal, each kind of side and probe, and an end of its own."""
    lossy = {"PERMITTIVITY": 2, "DEBYE": {"STRENGTH": 2, "TIME": 5e-11}, "DRUDE": {"FREQUENCY": 1e9, "DAMPING": 1e10}}
    probes = [POWER, spectrum("point", [13, 7, 22]), {"EM_FLUX": {"NAME": "box", **region([4, 4, 4], [28, 20, 24])}}]
    if "BAND" in signal:
        probes.append({"EM_RESONANCES": {"NAME": "modes", "AT": metres(9, 9, 9)}})
    return waves([0], [40, 24, 32], [plane_wave(), current([30, 22, 5], [1, 2, 3], AMPLITUDE=1e-5)],
                 [ball([12, 2, 14], 9, MAT=1), ball([27, 13, 20], 7, MAT=2), block([34, 0, 0], [34, 9, 12], MAT=3)],
                 [{"PERMITTIVITY": 3, "CONDUCTIVITY": 0.01}, lossy, METAL], probes, METAL="z", PERIODIC="y",
                 SPACING=4e-3,
                 RESTARTEVERY=150, TOLERANCE=0.03, **signal)


@pytest.mark.parametrize("signal", [{"PRECISION": "Float"},
                                    {"BAND": [1e9, 3.5e9], "PRECISION": "Double"}])
def test_the_bits_are_the_same_on_any_threads_and_ranks_and_over_a_restart(sluice, signal):
    case = everything(signal)
    first = sluice(case)
    checked = sluice(case, "--check-memory")
    assert checked.report["loop_transfer_bytes"] == 0
    continuation = ("--restart=300", f"--restartfrom={first.prefix}")
    divided = sluice(case, ranks=3)
    others = [checked, divided, sluice(case, "--threads=2"), sluice(case, *continuation, "--check-memory", ranks=2),
              sluice(case, "--restart=last_possible", f"--restartfrom={divided.prefix}")]
    for other in others:
        assert other.report["state_hash"] == first.report["state_hash"]
        for name in ("power", "point", "box"):
            np.testing.assert_equal(probe(other, name), probe(first, name))


def test_more_ranks_than_cells(sluice):
    case = waves([0], [20], [current([8])], [block([0], [20])], [{"CONDUCTIVITY": 0.1}], METAL="x", SPACING=5e-3)
    assert sluice(case, ranks=5).report["state_hash"] == sluice(case).report["state_hash"]


@pytest.mark.parametrize("change, words", [
    (lambda case: changed(case, SPACING=1e-3), "other cells or sides"),
    (lambda case: {**case, SHAPES: [block([0], [31])]}, "other shapes or media"),
    (lambda case: changed(case, FREQUENCY=2.4e9), "other sources"),
    (lambda case: {**case, "PROBES": [spectrum("new", [0])]}, "other probes")])
def test_a_continuation_of_another_case_is_refused(sluice, change, words):
    case = plate(SPACING=2e-3, RESTARTEVERY=100)
    first = sluice(case)
    assert words in sluice(change(case), "--restart=100", f"--restartfrom={first.prefix}", status=2).stderr


def test_a_continuation_meets_a_tighter_tolerance(sluice):
    case = plate(WATER, 10, RESTARTEVERY=1000)
    steps = sluice(changed(case, TOLERANCE=0.1)).report["steps"]
    first = sluice(changed(case, TOLERANCE=0.1, RESTARTEVERY=steps))
    tight, options = changed(case, TOLERANCE=1e-5), (f"--restart={steps}", f"--restartfrom={first.prefix}")
    assert sluice(changed(case, TOLERANCE=0.1), *options).report["steps"] == 0
    assert sluice(changed(tight, PRECISION="Double"), *options).report["steps"] > 0


def test_a_continuation_with_another_function_is_refused(sluice):
    def driven(width):
        return {**plate(BAND=[2e9, 4e9], FUNCT=1, NUMSTEP=200, RESTARTEVERY=100),
                "FUNCT1": [{"SYMBOLIC_FUNCTION_OF_SPACE_TIME": f"sin(t / {width})"}]}

    options = ("--restart=100", f"--restartfrom={sluice(driven(1e-10), status=3).prefix}")
    assert "other sources" in sluice(driven(2e-10), *options, status=2).stderr


def open_space(*sources, shapes=(), media=(), **keys):
    return waves([0, 0], [60, 60], sources or [current([30, 30])], shapes, media, **keys)


REFUSALS = {
    "wavelength in the medium of line": plate(WATER, SPACING=2e-3),
    "a good conductor is a MAT_Metal": plate({"CONDUCTIVITY": 5e7}),
    "wavelength in the vacuum": open_space(SPACING=0.02),
    "would let waves outrun light": plate({"PERMITTIVITY": -3}),
    "gain would be unstable": plate({"DEBYE": {"STRENGTH": -1, "TIME": 1e-11}}),
    "permittivity is infinite": plate({"LORENTZ": {"STRENGTH": 1, "FREQUENCY": 3e9, "DAMPING": 0}}, BAND=[2e9, 4e9]),
    "holds at one frequency only": plate({"LOSS_FACTOR": 1}, BAND=[2e9, 4e9]),
    "has no temperature": plate({"TEMPERATURES": [0, 1], "PERMITTIVITY": [2, 3]}),
    "would be unstable in 2D": open_space(COURANT=0.75),
    "lies in the absorbing layer": open_space(current([-5, 30])),
    "lies inside metal, in the shape": open_space(shapes=[ball([30, 30], 12)], media=[METAL]),
    "with the current along that": open_space(current([0, 30]), METAL="x-"),
    "the source lies inside metal": guide(block([0, 30], [9, 50]), media=[METAL]),
    "must keep clear of the sides": open_space(plane_wave(), shapes=[block([30, 0], [40, 20])], media=[GLASS]),
    "without loss and poles": plate(WATER, front=-10),
    "only through an absorbing side": plate(METAL="x-"),
    "must lie across the wave": {**plate(), SOURCES: [plane_wave(polarisation=[1, 0, 1])]},
    "a guide needs a TE10": open_space(plane_wave(), METAL="y"),
    "carries no wave below": guide(FREQUENCY=1.7e9),
    "reaches the absorbing side y-": open_space(port()),
    "whole number of cells": guide(SPACING=3e-3),
    "would ring for ever": open_space(METAL=["x", "y"]),
    "the grid has nothing of the shape": open_space(shapes=[ball([300, 30], 12)], media=[GLASS]),
    "must lie on a line of the grid": open_space(shapes=[{"CYLINDER": {"FROM": metres(9, 9), "TO": metres(20, 50),
                                                                       "RADIUS": 1e-4}}],
                                                 media=[METAL], SPACING=2e-3),
    "lies outside the domain": open_space(probes=[spectrum("far", [90, 0])]),
    "lies outside the BAND": open_space(probes=[spectrum("high", [9, 9], FREQUENCIES=[9e9])], BAND=[1e9, 2e9]),
    "Lengths are in m": {**open_space(), MAXWELL: {"LOWER": [0, 0, 0], "UPPER": [60, 60, 60], "FREQUENCY": OVEN}},
    "would take too many steps": open_space(FREQUENCY=2.45),
    "Leave it out, and the run ends": open_space(MAXTIME=10),
    "swallows the whole domain": open_space(shapes=[ball([30, 30], 20_000)], media=[GLASS]),
    "either a FREQUENCY": changed(open_space(), BAND=[1e9, 2e9]),
    "the field would stay zero": {**open_space(), SOURCES: []},
}


@pytest.mark.parametrize("words", REFUSALS)
def test_what_cannot_be_right_is_refused_by_name(sluice, words):
    assert words in sluice(REFUSALS[words], status=2).stderr
