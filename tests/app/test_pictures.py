import numpy as np
import pytest
from matplotlib.image import imread

from cases import DYNAMIC, box, flow, fluid, still_water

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
    case["PICTURES"] = [{"NAME": "front", "EVERY": 1, "VIEW": [0, -1, 0], "SIZE": 800, "WALLS": walls}]
    image = imread(frames(sluice(case, ranks=2))[0])
    assert is_grey(image[500, 280]) == sees_obstacle and is_grey(image[500, 520]) != sees_water
    assert is_grey(image[280, 520]) == (walls != "Hidden")
