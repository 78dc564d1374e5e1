from sluice_tools.affected import affected_by

TEXTS = {"src/core/box.hpp": "", "src/core/tree.hpp": '#include "core/box.hpp"\n', "src/core/sandbox.hpp": "",
         "src/core/tree.cpp": '#include "core/tree.hpp"\n', "src/app/main.cpp": '#include "core/sandbox.hpp"\n',
         "tests/box_test.cpp": '#include <vector>\n#include "core/box.hpp"\n'}


def test_a_header_affects_all_that_include_it_at_any_depth():
    assert affected_by(["src/core/box.hpp"], TEXTS) == ["src/core/tree.cpp", "tests/box_test.cpp"]


def test_a_source_affects_itself_and_a_document_nothing():
    assert affected_by(["src/app/main.cpp", "README.md", "src/deleted.cpp"], TEXTS) == ["src/app/main.cpp"]


def test_the_linters_settings_affect_everything():
    assert len(affected_by(["src/linalg/.clang-tidy"], TEXTS)) == 3
