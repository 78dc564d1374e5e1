"""The manual says what the code does."""
import re
import subprocess

from sluice_tools.runs import REPOSITORY

DOCS = REPOSITORY / "docs"


def test_the_input_reference_is_current(binary):
    generated = subprocess.run([binary, "--input-reference"], capture_output=True, text=True, check=True).stdout
    assert generated == (DOCS / "input-reference.md").read_text(), "run sluice --input-reference > that file"


def test_the_porting_guide_shows_only_code_that_is_compiled_and_run():
    source = (REPOSITORY / "tests/docs/porting_test.cpp").read_text()
    examples = re.findall(r"```cpp\n(.*?)```", (DOCS / "porting.md").read_text(), re.S)
    assert len(examples) >= 4
    for example in examples:
        assert example in source


def test_links_lead_somewhere():
    for page in [REPOSITORY / "README.md", *DOCS.glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
