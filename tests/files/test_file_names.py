from pathlib import Path

import pytest

from lexc.runtime.files.reading.file_names import NamePattern
from lexc.runtime.model.errors import InputError


@pytest.mark.parametrize(
    ("pattern", "name", "cells"),
    [
        ("{firm}_{year}", "reports/000001_2019.pdf", ["000001", "2019"]),
        ("{firm}_{year}.pdf", "000001_2019.PDF", ["000001", "2019"]),
        ("{firm}_{year}*", "000001.SZ_2019年报（修订）.txt", ["000001.SZ", "2019"]),
        ("{firm}*{year}*", "002019青山科技2020年年度报告.pdf", ["002019", "2020"]),
        ("｛代码｝｛简称｝｛年份｝＊", "000002青山A2020年年度报告.pdf", ["000002", "青山A", "2020"]),
        ("*__{firm}__{year}年*", "2020-04-28__000003__2019年__年度报告.pdf", ["000003", "2019"]),
        ("{year}\\{firm}", "reports/2019/000001.txt", ["2019", "000001"]),
        ("{firm:6}{year}", "0020192020.txt", ["002019", "2020"]),
        ("({firm})+{year}", "(000001)+2019.txt", ["000001", "2019"]),
    ],
)
def test_a_pattern_takes_columns_from_a_name(pattern, name, cells):
    assert NamePattern(pattern).cells(Path(name)) == cells


@pytest.mark.parametrize(
    ("pattern", "name"),
    [("{firm}_{year}", "000001_青山_2019.pdf"), ("{year}_{firm}", "000001_2019.pdf"), ("{firm}{year}*", "002019.pdf")],
)
def test_a_name_that_does_not_fit_is_not_guessed_at(pattern, name):
    with pytest.raises(InputError, match=f"the name {name} does not fit"):
        NamePattern(pattern).cells(Path(name))


@pytest.mark.parametrize("pattern", ["", "firm_year", "{firm", "{}_{year}", "{firm:x}", "{firm}_{firm}"])
def test_a_mistaken_pattern_is_refused(pattern):
    with pytest.raises(InputError, match="pattern"):
        NamePattern(pattern)
