"""Stata files, read back by another library than the one that wrote them."""

import io
import re
from datetime import date, datetime

import pyreadstat
from hypothesis import given, settings
from hypothesis import strategies as st

from lexc.runtime.files.cells import typed
from lexc.runtime.files.writing import write_table


def written(header, rows):
    write_table(content := io.BytesIO(), ".dta", header, rows)
    return content.getvalue()


def read_back(header, rows):
    return pyreadstat.read_dta(io.BytesIO(written(header, rows)), output_format="dict")


def test_numbers_are_numbers_and_text_stays_text():
    header = ["firm", "code", "id", "year", "share", "day", "moment", "note"]
    day, moment, long = date(2020, 3, 1), datetime(2020, 3, 1, 9, 30), "营业收入" * 2000
    rows = [
        ["600001", typed("000001", 1), typed(str(2**60), 2**60), typed("2019", 2019), 0.25, typed("", day), "", long],
        ["600002", typed("600002", 600002), typed("7", 7), "", None, "", typed("", moment), "=1+1"],
    ]
    columns, _ = read_back(header, rows)
    assert {name: list(cells) for name, cells in columns.items()} == {
        "firm": ["600001", "600002"],
        "code": ["000001", "600002"],
        "id": [str(2**60), "7"],
        "year": [2019, None],
        "share": [0.25, None],
        "day": [day, None],
        "moment": [None, moment],
        "note": [long, "=1+1"],
    }
    assert written(header, rows) == written(header, rows)


def test_headings_become_valid_names_and_are_kept_as_labels():
    header = ["数字化", "数字化（%）", "2019", "in", "net tone", "str5", "长" * 40]
    _, about = read_back(header, [])
    assert about.column_names == ["数字化", "数字化_2", "v2019", "in_2", "net_tone", "vstr5", "长" * 32]
    assert about.column_labels == header


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.text("aZ_9 .%数（😀²", max_size=40), min_size=1, max_size=8))
def test_any_header_gives_distinct_valid_names(header):
    names = read_back(header, [[1] * len(header)])[1].column_names
    assert len(set(names)) == len(header)
    assert all(re.fullmatch("[a-zA-Z数][a-zA-Z0-9_数]{0,31}", name) for name in names)
