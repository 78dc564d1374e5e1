"""Prints the C++ source files that a change affects: those that changed, and those that include one that did."""
import argparse
import re
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path

# A change of these can change the verdict on any file.
SETTINGS = re.compile(r"(^|/)\.clang-tidy$|^cmake/targets\.cmake$|^CMakePresets\.json$")
INCLUDE = re.compile(r'^#include "([^"]+)"', re.M)


def git(*arguments: str) -> list[str]:
    return subprocess.run(["git", *arguments], capture_output=True, text=True, check=True).stdout.splitlines()


def affected_by(changed: Iterable[str], texts: Mapping[str, str]) -> list[str]:
    """`texts` has the contents of all sources and headers, by their path."""
    reached = set(changed)
    if any(SETTINGS.search(path) for path in reached):
        reached = set(texts)
    includes = {path: tuple(f"/{name}" for name in INCLUDE.findall(text)) for path, text in texts.items()}
    newest = set(reached)
    while newest:
        newest = {path for path, names in includes.items()
                  if path not in reached and any(header.endswith(names) for header in newest)}
        reached |= newest
    return sorted(path for path in reached if path in texts and path.endswith(".cpp"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", help="the commit that the working tree is compared with")
    changed = git("diff", "--name-only", parser.parse_args().base) + git("ls-files", "--others", "--exclude-standard")
    paths = git("ls-files", "--cached", "--others", "--exclude-standard", "*.cpp", "*.hpp")
    for path in affected_by(changed, {path: Path(path).read_text() for path in paths if Path(path).exists()}):
        print(path)


if __name__ == "__main__":
    main()
