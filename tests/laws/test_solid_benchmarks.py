"""The studies of contact and of NAFEMS, each case to its bound. The long ones run only with SLUICE_ALL_LAWS."""
import os

import pytest

from sluice_tools.validation import contact, nafems
from sluice_tools.validation.study import Folders

LONG = {"taylor_bar", "sphere", "bars_implicit", "sliding_implicit"}
NAMES = [name for name in [*contact.CASES, *nafems.CASES] if name not in LONG or os.environ.get("SLUICE_ALL_LAWS")]
MISSED = {"taylor_bar": ["radius of the foot, mm"]}  # docs/validation.md says why


@pytest.mark.parametrize("name", NAMES)
def test_it_keeps_its_bounds(sluice, name):
    study, judge = (contact, contact.JUDGES[name]) if name in contact.CASES else (nafems, nafems.judge_case)
    folder = sluice(study.CASES[name](), prefix=name).prefix.parent
    figures = judge(Folders(folder, folder), name)
    assert figures and [figure.name for figure in figures if not figure.holds()] == MISSED.get(name, [])
