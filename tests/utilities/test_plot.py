import subprocess
import sys

import numpy as np
import pytest

from sluice.plot import read_curves
from sluice_tools.runs import REPOSITORY
from sluice.tables import TableError, read_table

PROBE = "step,time,height,depth\n0,0,,\n1,1,1,2\n2,2,3,4\n"


def plot(folder, *arguments):
    return subprocess.run([sys.executable, "-m", "sluice.plot", *arguments], cwd=folder, text=True,
                          capture_output=True, env={"PYTHONPATH": str(REPOSITORY / "python")})


def test_it_draws_a_probe_over_a_spreadsheet_and_prints_their_distance(tmp_path):
    (tmp_path / "run-probe-$a$.csv").write_text(PROBE)
    (tmp_path / "paper.csv").write_text("Figure 3\r\n\r\nt;h (mm)\r\n0,5;0\r\n1,5;2500\r\n;\r\n2;2500\r\n",
                                        encoding="utf-8-sig")
    done = plot(tmp_path, "run-probe-$a$.csv:height", "--reference", "paper.csv:0.001*h (mm)")
    assert "RMS 0.5, largest 0.5, at 2 points" in done.stdout
    assert (tmp_path / "run-probe-$a$.png").read_bytes().startswith(b"\x89PNG")
    wrong = plot(tmp_path, "run-probe-$a$.csv:hight")
    assert wrong.returncode == 2 and "no column 'hight'; it has step, time, height, depth" in wrong.stderr


def test_a_line_is_taken_at_one_time_and_a_column_of_words_parts_curves(tmp_path):
    (tmp_path / "line.csv").write_text("step,time,distance,x,y,z,speed\n"
                                       "0,0,0,0,0,0,1\n0,0,1,1,0,0,2\n5,0.5,0,0,0,0,3\n5,0.5,1,1,0,0,4\n")
    for time, expected in ((None, [3, 4]), (0.1, [1, 2])):
        [curve], _ = read_curves(str(tmp_path / "line.csv"), time)
        np.testing.assert_array_equal([curve.x, curve.y], [[0, 1], expected])
    (tmp_path / "series.csv").write_text("series,T,Z\na,0,1\na,1,2\nb,0,3\n")
    assert [(curve.label, list(curve.y))
            for curve in read_curves(str(tmp_path / "series.csv"), None)[0]] == [("a", [1, 2]), ("b", [3])]


@pytest.mark.parametrize("text, name", [("//t,h\n1,2\n", "t"), ("u (m / s) t (s) h [m]\n9 1 2\n", "t (s)"),
                                        ("% h t\n2 1\n", "t"), (",t,h\n0,1,2\n", "t"), ("t h\n(s) (m)\n1 2\n", "t")])
def test_headings_are_placed_over_their_columns(tmp_path, text, name):
    (tmp_path / "a.csv").write_text(text)
    assert list(read_table(tmp_path / "a.csv").numbers(name)) == [1]


def test_a_first_row_with_a_bad_cell_is_not_taken_for_headings(tmp_path):
    (tmp_path / "a.csv").write_text("0,1.O\n1,2\n2,3\n")
    with pytest.raises(TableError, match=":1: expected a number"):
        read_curves(str(tmp_path / "a.csv"), None)


@pytest.mark.parametrize("text, message", [("t;h\n0;1.000\n1;0,5\n", "decimals or thousands"),
                                           ("t,h\n0,1\n1,x\n", ":3: expected"),
                                           ("t,h\n0,x\n1,2\n", ":2: expected"),
                                           ("t wave h\n0 1\n", "cannot be placed"),
                                           ("t,h\n0,1\n0,5,1,5\n", ":3: the row has more cells")])
def test_an_ambiguous_table_is_refused(tmp_path, text, message):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(TableError, match=message):
        read_table(tmp_path / "a.csv").numbers("h")
