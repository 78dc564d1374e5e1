"""What 4C's cases hold beside the values that their runner compares."""
import os
from pathlib import Path

import pytest

from sluice_tools import runs
from sluice.tables import read_table

CASES = Path(os.environ.get("SLUICE_4C_CASES", runs.REPOSITORY.parent / "shared/cases"))
AS_4C = ["--set", "PROBLEM TYPE:NUMERICS=Compatible"]
pytestmark = pytest.mark.skipif(not CASES.is_dir(), reason="4C's cases are not part of this repository")


@pytest.mark.parametrize("name", ["1d_normalcontact_gravity", "2d_rollingcontact_coulomb"])
def test_the_energy_file_is_the_published_one(sluice, name):
    result = sluice(CASES / f"particle_dem_{name}.4C.yaml", *AS_4C)
    own = read_table(Path(f"{result.prefix}-particle-energy.csv"))
    published = read_table(CASES / f"particle_dem_{name}-particle-energy.csv")
    assert own.headings == published.headings
    for column in published.headings:
        assert own.numbers(column) == pytest.approx(published.numbers(column), rel=2e-10, abs=1e-25)


@pytest.mark.parametrize("name, tolerance, first, third", [
    ("gravity", 1e-11, [4.5823133307276, -0.4548187232851, 0.2019610004346],
     [11.7439326887085, 5.1696270309339, -0.0857555158405]),
    ("initialstates", 1e-9, [7.26776055749, 0.93311810958, 0.20646637052],
     [13.88070566578, 6.81469103555, 0.70253705968])])
def test_bodies_without_inner_contacts_have_the_values_of_an_independent_program(sluice, name, tolerance, first, third):
    """These are not 4C's, which record the rounding of contacts within a body."""
    result = sluice(CASES / f"particle_dem_2d_rigidbody_{name}.4C.yaml", *AS_4C, status=1, ranks=2)
    bodies = [entry["value"] for entry in result.report["results"][18:]]
    assert [bodies[k] for k in (0, 1, 8, 20, 21, 28)] == pytest.approx(first + third, abs=tolerance, rel=0)
