import subprocess
import sys

import numpy as np
import pytest
from matplotlib.image import imread
from PIL import Image

from cases import DYNAMIC, box, flow, fluid, still_water
from short_cases import collapse, pool, pulled_bar, water
from sluice_tools.runs import REPOSITORY

FOOTER = 64


def frames(result):
    return sorted(result.prefix.parent.glob(f"{result.prefix.name}-pictures/*"))


def is_grey(colour):
    return np.ptp(colour) < 0.06 and colour.max() < 0.97


def test_a_pixel_has_the_colour_that_the_bar_gives_its_pressure(sluice):
    case = still_water(4)
    case["PICTURES"] = [{"NAME": "p", "FIELD": "pressure", "RANGE": [0, 4000], "EVERY": 2, "SIZE": 800,
                         "LOWER": [-0.2, -0.2, -1], "UPPER": [0.6, 0.6, 1]}]
    paths = frames(sluice(case))
    assert [path.name for path in paths] == [f"p-0000000{step}.png" for step in (0, 2, 4)]
    image = imread(paths[0])
    assert image.shape == (800 + FOOTER, 800, 3)
    strip = image[800 + 22]
    bar = strip[np.ptp(strip, axis=1) > 0.2]
    for y in (0.01, 0.15, 0.29):
        shown = 4000 * np.abs(bar - image[round(600 - 1000 * y), 410]).sum(axis=1).argmin() / len(bar)
        assert shown == pytest.approx(1e4 * (0.3 - y), abs=30)
    assert is_grey(image[630, 410]) and image[200, 410].min() == 1


@pytest.mark.parametrize("walls, sees_obstacle, sees_water", [
    ("Automatic", True, True), ("Solid", True, False), ("Behind", False, True), ("Hidden", False, True)])
def test_in_3d_a_tank_does_not_hide_the_water_and_an_obstacle_does(sluice, walls, sees_obstacle, sees_water):
    shapes = [
        box([0, 0.4, 0], [1, 1, 0.5]),
        box([0, 0, 0], [1, 1, 1], "TANK"),
        box([0, 0, 0], [0.4, 0.2, 0.5], PHASE="boundaryphase")
    ]
    case = flow(shapes, (-0.5, -0.5, -0.5, 1.5, 1.5, 1.5), 0.1, 0, 1e-4, fluid(), dimension=3)
    case[DYNAMIC]["GRAVITY_ACCELERATION"] = "0 0 -1"
    case["PICTURES"] = [{"NAME": "front", "EVERY": 1, "VIEW": [0, -1, 0], "SIZE": 800, "WALLS": walls,
                         "LOWER": [-0.5, -0.5, -0.5], "UPPER": [1.5, 1.5, 1.5]}]
    image = imread(frames(sluice(case, ranks=2))[0])
    assert is_grey(image[500, 280]) == sees_obstacle and is_grey(image[500, 520]) != sees_water
    assert is_grey(image[280, 520]) == (walls != "Hidden")


def value_by_bar(image, colour, row, top):
    strip = image[image.shape[0] - FOOTER * row + 22]
    bar = strip[np.ptp(strip, axis=1) > 0.2]
    return top * np.abs(bar / bar.max(axis=1, keepdims=True) - colour / colour.max()).sum(axis=1).argmin() / len(bar)


def test_a_solid_is_drawn_deformed_in_the_colour_of_its_stress_on_any_ranks(sluice):
    case = pulled_bar()
    case["PICTURES"] = [{"NAME": "bar", "VIEW": [0, -1, 0], "SIZE": 800, "MAGNIFY": 5e4, "STRESS_RANGE": [0, 1.6e6],
                         "LOWER": [-1, -1, -0.5], "UPPER": [7, 2, 1.5]}]
    alone, shared = (imread(frames(sluice(case, "--check-memory", ranks=ranks))[-1]) for ranks in (None, 3))
    assert np.abs(alone - shared).max() < 0.01
    covered = np.flatnonzero(alone[100].min(axis=1) < 0.9)
    assert covered[[0, -1]] == pytest.approx([100, 600], abs=2)
    assert value_by_bar(alone, alone[100, 300], 1, 1.6e6) == pytest.approx(1e6, rel=0.03)


def test_a_body_is_not_grey_and_the_picture_is_framed_on_the_tank(sluice):
    case = pool(box([0.1, 0.26, 0], [0.3, 0.36, 0], PHASE="rigidphase", MAT=2), time=0,
                PICTURES=[{"NAME": "p", "FIELD": "pressure", "SIZE": 700}])
    case["PARTICLE GEOMETRY"][0]["BOX"]["MAT"] = 1
    case["MATERIALS"].append({"MAT": 2, "MAT_ParticleSPHBoundary": {"INITDENSITY": 500}})
    scene = imread(frames(sluice(case))[0])[:-FOOTER]
    assert np.mean(scene.min(axis=(0, 2)) < 0.9) > 0.85
    red, green, blue = scene[round(0.31 * len(scene)), 350]
    assert red > green + 0.1 > blue + 0.2


def test_a_part_inside_a_casing_shows(sluice):
    walls = [box([0, 0, 0], [0.4, 0.4, 0.4]), box([0.1, 0.1, 0.25], [0.3, 0.3, 0.35])]
    case = water(box([0, 0, 0], [0.4, 0.4, 0.1]), time=0, spacing=0.05, gravity=(0, 0, -10),
                 PICTURES=[{"NAME": "p", "VIEW": [0, -1, 0], "SIZE": 800, "LOWER": [-0.2] * 3, "UPPER": [0.6] * 3}],
                 **{"PARTICLE WALLS": walls})
    image = imread(frames(sluice(case))[0])
    part, casing, liquid = image[300, 400], image[400, 400], image[550, 400]
    assert is_grey(part) and is_grey(casing) and part.max() < casing.min() - 0.15 and not is_grey(liquid)


def test_a_smooth_fluid_ends_where_its_shape_does(sluice):
    case = water({"SPHERE": {"CENTER": [0, 0, 0], "RADIUS": 0.2}}, time=0, gravity=(0, 0, 0),
                 PICTURES=[{"NAME": "p", "SURFACE": "Smooth", "VIEW": [0, -1, 0], "SIZE": 800, "LOWER": [-0.4] * 3,
                            "UPPER": [0.4] * 3}])
    scene = imread(frames(sluice(case, ranks=2))[0])[:-FOOTER]
    assert np.count_nonzero(scene.min(axis=2) < 0.6) == pytest.approx(np.pi * 200**2, rel=0.02)


def test_a_falling_drop_stays_in_view(sluice):
    case = water(box([0, 0, 0], [0.2, 0.2, 0]), time=0.6, PICTURES=[{"NAME": "p", "INTERVAL": 0.3, "SIZE": 700}])
    images = [imread(path)[:-FOOTER] for path in frames(sluice(case))]
    assert len({image.shape for image in images}) == 1 and all(image.min() < 0.3 for image in images)


def test_the_scale_of_the_check_has_the_length_that_it_says(sluice):
    """The water is 0.4 wide, and the scale reads 0.05."""
    image = imread(f"{sluice(pool(), '--check').prefix}-check.png")
    water_width = np.count_nonzero((image[:-200, :, 2] - image[:-200, :, 0] > 0.4).any(axis=0))
    scale = np.count_nonzero(image[-60, 140:370].max(axis=1) < 0.1)
    assert scale / water_width == pytest.approx(0.05 / 0.41, rel=0.03)
    assert (image[-100:, :120, 0] - image[-100:, :120, 1] > 0.5).any(), "the axis x is red"


def test_one_command_animates_all_series_of_a_run_and_its_continuation(sluice, tmp_path):
    def animate(*arguments):
        return subprocess.run([sys.executable, "-m", "sluice.animate", *arguments], cwd=tmp_path / "output", text=True,
                              capture_output=True, env={"PYTHONPATH": str(REPOSITORY / "python")})

    case = collapse(0.1, PICTURES=[{"NAME": name, "INTERVAL": 0.05, "SIZE": 200} for name in ("a", "b-1")])
    first = sluice(case, prefix="dam")
    case[DYNAMIC]["MAXTIME"] = 0.2
    sluice(case, "--restart=last_possible", prefix="dam")
    assert animate("dam").returncode == 0
    film = Image.open(tmp_path / "output/dam.gif")
    assert film.n_frames == 5 and film.height == 2 * Image.open(frames(first)[0]).height
    assert "has no pictures" in animate(sluice(pool(time=0)).prefix).stderr
