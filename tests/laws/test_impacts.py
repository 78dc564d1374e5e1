"""The study of grains, each case to its bound."""
import pytest

from sluice_tools.validation import impacts
from sluice_tools.validation.study import Folders


@pytest.mark.parametrize("name", impacts.CASES)
def test_it_keeps_its_bounds(sluice, name):
    folder = sluice(impacts.CASES[name](), prefix=name).prefix.parent
    figures = impacts.JUDGES[name](Folders(folder, folder), name)
    assert figures and [figure for figure in figures if not figure.holds()] == []
