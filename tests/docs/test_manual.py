"""The manual says what the code does."""
import json
import re
import subprocess

import jsonschema
import yaml

from sluice.curves import differences, root_mean_square
from sluice.plot import read_curves
from sluice_tools.runs import REPOSITORY

DOCS = REPOSITORY / "docs"


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def blocks_of(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.S)


def test_the_input_reference_is_current(binary):
    generated = output_of(binary, "--input-reference")
    assert generated == (DOCS / "input-reference.md").read_text(), "run sluice --input-reference > that file"


def test_the_table_of_combinations_is_current(binary):
    assert (DOCS / "combinations.md").read_text().endswith("\n\n" + output_of(binary, "--combinations"))


def test_the_schema_takes_every_input_file_and_flags_mistakes(binary):
    schema = json.loads(output_of(binary, "--input-schema"))
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for path in (REPOSITORY / "input_files").glob("*/*.yaml"):
        validator.validate(yaml.safe_load(path.read_text()))
    for mistake in ("PROBE: []", "PROBLEM TYPE: {PROBLEMTYPE: Fluid}", "PICTURES: [{NAME: a, SIZE: 1}]",
                    "PARTICLE GEOMETRY: [{SPHERE: {CENTER: [0, 0], RADIUS: 1}}]", "PROBES: [{FORCE: {NAME: a}}]"):
        assert not validator.is_valid(yaml.safe_load(mistake)), mistake


def test_the_man_page_and_the_manual_have_every_option(binary):
    for option in re.findall(r"--[a-z-]+", output_of(binary, "--help")):
        assert option.replace("-", r"\-") in (DOCS / "sluice.1").read_text()
        assert option in (DOCS / "running.md").read_text()


def test_the_tutorial_leads_to_a_curve_near_ritters(sluice, tmp_path):
    """Its blocks of YAML, one after the other, are the input file."""
    (tmp_path / "dam.yaml").write_text("".join(blocks_of("tutorial.md", "yaml")))
    result = sluice(tmp_path / "dam.yaml", "--set", "PARTICLE DYNAMIC/SPH:INITIALPARTICLESPACING=0.02")
    [gauge], _ = read_curves(f"{result.prefix}-probe-gauge.csv", None)
    [ritter], _ = read_curves(str(REPOSITORY / "input_files/examples/data/ritter.csv"), None)
    assert result.stderr == "" and root_mean_square(differences(gauge, ritter)) < 0.015


def test_the_nine_lines_are_the_same_everywhere():
    lines = (REPOSITORY / "input_files/examples/nine_lines.4C.yaml").read_text()
    assert lines.count("\n") == 9 and blocks_of("tutorial.md", "yaml") == blocks_of("../README.md", "yaml") == [lines]


def test_the_porting_guide_shows_only_code_that_is_compiled_and_run():
    files = ("tests/docs/porting_test.cpp", "tests/docs/porting_stages.hpp", "src/particle/stepping/step_closure.hpp",
             "src/solid/materials/elastic_laws.hpp", "tests/core/ode_batch_test.cpp", "tests/package/charges.cpp",
             "tests/package/lumped_body.cpp")
    source = "".join((REPOSITORY / file).read_text() for file in files)
    examples = blocks_of("porting.md", "cpp") + blocks_of("ode.md", "cpp")
    assert len(examples) >= 4
    for example in examples:
        assert example in source


def test_links_lead_somewhere():
    for page in [REPOSITORY / "README.md", *DOCS.glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_readme_lists_every_page():
    readme = (REPOSITORY / "README.md").read_text()
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_cantilever_of_the_manual_bends_as_a_beam(sluice, tmp_path):
    (tmp_path / "beam.yaml").write_text(blocks_of("solids.md", "yaml")[0])
    result = sluice(tmp_path / "beam.yaml")
    [end], _ = read_curves(f"{result.prefix}-probe-end.csv", None)
    [root], _ = read_curves(f"{result.prefix}-probe-root.csv", None)
    by_bending, by_shear = 1e6 * 4**3 / (3 * 2.1e11 / 12), 1e6 * 4 / (5 / 6 * 2.1e11 / 2.6)
    assert abs(end.y[-1] / (by_bending + by_shear) + 1) < 0.03 and abs(root.y[-1] / 1e6 + 1) < 1e-6
