"""Reads a table of belt numbers and distances as spreadsheets and people save it."""

import csv
import re
import unicodedata
from collections import Counter
from pathlib import Path

from app.files import read_text
from inference.belt.layout import MOST_NUMBERS
from inference.errors import InputError
from inference.words import tr

Table = tuple[tuple[int, float], ...]

_NUMBER = re.compile(r"(?:no\.?|nr\.?|#)?\s*(\d+)(?:[.,]0+)?", re.IGNORECASE)
_DISTANCE = re.compile(r"\+?(\d*[.,]?\d+(?:e[+-]?\d+)?)\s*(m|mm|cm)?", re.IGNORECASE)
_DISTANCE_HEADING = re.compile(r"dist|spac|gap|length|next|metre|meter|\bm\b|_m\b|mm\b|距|长", re.IGNORECASE)
_NUMBER_HEADING = re.compile(r"num|\bno\b|\bnr\b|\bmark|号", re.IGNORECASE)
_RUNNING_TOTAL = re.compile(r"cumul|position|chainage|from (the )?(start|first|prev)|previous", re.IGNORECASE)
_METRES = {"m": 1.0, "cm": 0.01, "mm": 0.001}


def read_numbers_table(file: Path) -> Table:
    try:
        return parse_numbers_table(read_text(file))
    except InputError as error:
        raise InputError(str(error) if str(file) in str(error) else f"{file}: {error}") from None


def parse_numbers_table(text: str) -> Table:
    """Each row is a number and the metres from it to the next row's number; the last row closes the loop."""
    rows = _rows(text)
    number_column, distance_column, unit, heading = 0, 1, "m", list[str]()
    table: dict[int, float] = {}
    for line, cells in rows:
        if not table and (columns := _heading_columns(cells)):
            (number_column, distance_column), heading = columns, cells
            if _RUNNING_TOTAL.search(cells[distance_column]):
                raise InputError(
                    tr('line {line}: "{cells}" must be the distance from each number to the next').format(
                        line=line, cells=cells[distance_column]
                    )
                )
            unit = next(
                (name for name in ("mm", "cm") if re.search(rf"(?<![a-z]){name}\b", cells[distance_column].lower())),
                "m",
            )
            continue
        number, distance = (cells[column] if column < len(cells) else "" for column in (number_column, distance_column))
        if not (found := _NUMBER.fullmatch(number)):
            if (
                cells == heading
                or cells[0].startswith("#")
                or cells[0].lower().startswith(("total", "sum"))
                or not (table or _DISTANCE.fullmatch(distance))
            ):
                continue  # a title, a remark or a total
            raise InputError(tr('line {line}: "{number}" is not a belt number').format(line=line, number=number))
        if int(found[1]) in table or int(found[1]) >= MOST_NUMBERS:
            raise InputError(
                tr("line {line}: number {found} is listed twice, or has more than four digits").format(
                    line=line, found=found[1]
                )
            )
        if sum(cell.isdigit() for cell in cells) > 2 and len(cells) > max(2, len(heading)):
            raise InputError(
                tr("line {line}: commas separate the columns here, so write the distance with a decimal point").format(
                    line=line
                )
            )
        table[int(found[1])] = _metres(distance, unit, line)
    if not table:
        raise InputError(tr("found no rows of a belt number and the metres to the next"))
    return tuple(table.items())


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, by line, without the empty columns before the table."""
    lines = unicodedata.normalize("NFKC", text).splitlines()
    data = [line for line in lines if len(re.findall(r"\d+", line)) > 1]
    # Commas come late, since they may be decimal commas.
    uses = Counter({mark: sum(mark in line.strip(" ") for line in data) for mark in ";\t|"})
    separator = next((mark for mark, count in uses.most_common(1) if count > len(data) / 2), None)
    if separator is None:
        separator = " " if all(re.match(r"\s*\d+ +\d", line) for line in data[-3:]) else ","
    try:
        cut = csv.reader(
            [line.strip() if separator == " " else line for line in lines], delimiter=separator, skipinitialspace=True
        )
        rows = [(line, [cell.strip() for cell in cells]) for line, cells in enumerate(cut, 1) if "".join(cells).strip()]
    except csv.Error as error:
        raise InputError(tr("this is not a table: {cause}").format(cause=error)) from error
    indent = min(
        (next(index for index, cell in enumerate(cells) if cell) for _, cells in rows if sum(map(bool, cells)) > 1),
        default=0,
    )
    return [(line, cells[indent:]) for line, cells in rows if any(cells[indent:])]


def _heading_columns(cells: list[str]) -> tuple[int, int] | None:
    distances = [
        index for index, cell in enumerate(cells) if _DISTANCE_HEADING.search(cell) and not _DISTANCE.fullmatch(cell)
    ]
    distances += [index for index, cell in enumerate(cells) if _RUNNING_TOTAL.search(cell)]
    numbers = [index for index, cell in enumerate(cells) if _NUMBER_HEADING.search(cell) and index not in distances[:1]]
    return (numbers[0], distances[0]) if numbers and distances and not _NUMBER.fullmatch(cells[numbers[0]]) else None


def _metres(text: str, unit: str, line: int) -> float:
    found = _DISTANCE.fullmatch(text)
    metres = float(found[1].replace(",", ".")) * _METRES[(found[2] or unit).lower()] if found else 0
    if metres < 0.2:
        raise InputError(
            tr('line {line}: "{text}" is not a distance of 0.2 m or more to the next number').format(
                line=line, text=text
            )
        )
    return round(metres, 4)
