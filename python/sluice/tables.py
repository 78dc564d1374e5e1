"""Reads CSV files as probes write them and as spreadsheets save them."""
import csv
import math
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
Row = tuple[int, list[str]]


class TableError(Exception):
    """A mistake of the user's, with its place."""


def to_number(cell: str) -> float | None:
    try:
        return None if "_" in cell else float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return None


def count_numbers(cells: list[str]) -> int:
    return sum(to_number(cell) is not None for cell in cells)


def is_comment(cells: list[str]) -> bool:
    """Not a row that begins with an error of a spreadsheet, such as #N/A."""
    is_error = re.fullmatch(r"#[A-Z#]\S*", cells[0]) and count_numbers(cells) > 0
    return cells[0].startswith(("#", "//", "%")) and not is_error


def join_units(words: list[str]) -> list[str]:
    """Where blanks part the cells, they also part a heading from its unit, as in 't (s) h / mm'."""
    headings: list[str] = []
    for word in words:
        last = headings[-1] if headings else ""
        is_open = last.endswith((" /", " in")) or len(re.findall(r"[\[(]", last)) > len(re.findall(r"[\])]", last))
        is_unit = word.startswith(("(", "[", "/")) or word == "in"
        if last and (is_open or is_unit and not last.startswith(("(", "["))):
            headings[-1] += f" {word}"
        else:
            headings.append(word)
    return headings


def find_headings(rows: list[list[str]], width: int) -> list[str]:
    """The last of the rows above the data that is wide enough and no row of units."""
    def is_units(cells: list[str]) -> bool:
        return all(re.fullmatch(r"[\[(].*[\])]|-|[cm]?m(/s)?|m?s|k?(Pa|N|g)|", cell) for cell in cells)

    # A column of row numbers often has no heading.
    wide = [cells for cells in rows if sum(map(bool, cells[1:])) + 1 >= width]
    if not wide:
        return [str(k + 1) for k in range(width)]
    best = min(reversed(wide), key=lambda row: (is_comment(row), is_units(row)))
    first = best[0].lstrip("#%/ ")
    return ([first] if first or not best[0] else []) + best[1:]


def split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(text.splitlines(), delimiter=separator, skipinitialspace=True)
    rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    return [(line, cells) for line, cells in rows if any(cells)]


def find_separator(text: str) -> str:
    def score(separator: str) -> int:
        sample = [[cell for cell in cells if cell] for _, cells in split(text[:20000], separator)]
        return sum(max(7 * count_numbers(cells) - 3 * len(cells), 1) for cells in sample if count_numbers(cells) > 1)

    return max(";\t, |", key=score)


@dataclass
class Table:
    path: Path
    headings: list[str]
    rows: list[Row]
    separator: str

    def index_of(self, name: str) -> int:
        for matches in ([k for k, heading in enumerate(self.headings) if heading == name],
                        [k for k, heading in enumerate(self.headings) if heading.lower() == name.lower()]):
            if len(matches) > 1:
                raise TableError(f"{self.path}: several columns are headed '{name}'")
            if matches:
                return matches[0]
        raise TableError(f"{self.path} has no column '{name}'; it has {', '.join(self.headings)}")

    def words(self, name: str) -> list[str]:
        index = self.index_of(name)
        return [cells[index] if index < len(cells) else "" for _, cells in self.rows]

    def is_numeric(self, name: str) -> bool:
        return count_numbers(self.words(name)) > 0 or not any(self.words(name))

    def numbers(self, name: str) -> Numbers:
        """An empty cell, as of a dry probe, is NaN."""
        cells = self.words(name)
        for (line, _), cell in zip(self.rows, cells):
            if cell and to_number(cell) is None:
                raise TableError(f"{self.path}:{line}: expected a number for '{name}', found '{cell}'")
        with_comma = [cell for cell in cells if "," in cell]
        may_be_thousands = self.separator != ";" and all(re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", c) for c in with_comma)
        if with_comma and (may_be_thousands or any("." in cell for cell in cells)):
            raise TableError(f"{self.path}: the comma in '{with_comma[0]}' may mark decimals or thousands; "
                             "write decimal points")
        return np.array([to_number(cell) if cell else math.nan for cell in cells], dtype=float)

    def where(self, name: str, word: str) -> "Table":
        rows = [row for row, cell in zip(self.rows, self.words(name)) if cell == word]
        return Table(self.path, self.headings, rows, self.separator)

    def parted_by(self, name: str) -> dict[str, "Table"]:
        return {word: self.where(name, word) for word in dict.fromkeys(self.words(name))}


def find_first_row(rows: list[Row], path: Path) -> tuple[int, int]:
    """The position of the first row of data, and its width. A bad cell does not make a row a title."""
    first = next((k for k, (_, cells) in enumerate(rows) if count_numbers(cells) > 1), None)
    if first is None:
        raise TableError(f"{path} has no row with two numbers")
    width = max(k + 1 for k, cell in enumerate(rows[first][1]) if cell)
    while first > 0 and count_numbers(rows[first - 1][1]) > 0 and len(rows[first - 1][1]) >= width:
        first -= 1
    return first, width


def read_table(path: Path) -> Table:
    """Columns without headings are named 1, 2, ..."""
    try:
        raw = path.read_bytes()
        text = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", errors="replace")
        separator = find_separator(text)
        rows = split(text, separator)
    except (OSError, csv.Error) as error:
        raise TableError(f"cannot read '{path}': {error}") from error
    data = [row for row in rows if not is_comment(row[1])]
    first, width = find_first_row(data, path)
    data = data[first:]
    above = [join_units(cells) if separator == " " else cells for line, cells in rows if line < data[0][0]]
    headings = find_headings(above, width)
    if separator == " " and sum(map(bool, headings)) != width:
        raise TableError(f"{path}:{data[0][0]}: the row has {width} cells under the headings {', '.join(headings)}, so "
                         "the columns cannot be placed; put a heading of several words in quotes")
    for line, cells in data:
        if any(cells[len(headings):]):
            raise TableError(f"{path}:{line}: the row has more cells than the table has columns")
    return Table(path, headings, data, separator)
