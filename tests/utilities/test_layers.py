"""The check of the layers finds each kind of fault that it is there for."""
import pytest

from sluice_tools.layers import find_faults

SOUND = {"core/a/x.hpp": '#include "core/b/y.hpp"', "core/b/y.hpp": '#include "core/z.hpp"', "core/z.hpp": "",
         "particle/models/fluid/m.cpp": "sph::Parameters p;", "particle/io/p.cpp": 'timed("sph::sum");  // dem::'}


def test_layers_pass():
    assert find_faults(SOUND) == []


@pytest.mark.parametrize("path, text, message", [
    ("core/w.cpp", '#include "core/a/x.hpp"', "in a circle of folders: core/w.cpp includes core/a/x.hpp"),
    ("core/w.cpp", '#include "app/x.hpp"', "is not below it"),
    ("solid/w.cpp", '#include "particle/x.hpp"', "is not below it"),
    ("particle/engine/w.cpp", '#include "particle/models/bodies/x.hpp"', "the engine has no physics"),
    ("coupling/w.cpp", "const dem::Parameters* grains;", "names dem::"),
    ("particle/io/w.cpp", 'if (name == "SPH") return;', 'names "SPH"')])
def test_a_fault_is_named(path, text, message):
    assert any(message in fault for fault in find_faults(SOUND | {path: text}))
