"""How a sheet for review looks, whatever it asks about."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from lexc.runtime.files.writing import Cell, write_text

_ROWS_TO_ADD = 1000


class SheetLayout:
    def __init__(self, workbook: Any, name: str, widths: Mapping[str, int], hidden: Container[int]) -> None:
        """`widths` has the headings, one of which is `decision`."""
        self._workbook, self._sheet = workbook, workbook.add_worksheet(name)
        self._decision, self._columns, self._rows = list(widths).index("decision"), len(widths), 0
        self._heading = workbook.add_format({"bold": True, "bottom": 1, "bg_color": "#E8EAED"})
        self._plain = workbook.add_format({"valign": "top", "text_wrap": True})
        self._editable = workbook.add_format(
            {"valign": "top", "bg_color": "#FFF8DC", "border": 1, "border_color": "#D0D0D0"}
        )
        self._figure = workbook.add_format({"valign": "top", "align": "left"})
        for column, (heading, width) in enumerate(widths.items()):
            self._sheet.set_column(column, column, width, None, {"hidden": column in hidden})
            self._sheet.write_string(0, column, heading, self._heading)

    def add_row(self, cells: Sequence[Cell], height: int | None = None) -> None:
        self._rows += 1
        if height:
            self._sheet.set_row(self._rows, height)
        self._sheet.write_blank(self._rows, self._decision, None, self._editable)
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                write_text(self._sheet, self._rows, column, cell, self._plain)
            elif cell is not None:
                self._sheet.write_number(self._rows, column, cell, self._figure)

    def finish(self, choices: Sequence[str], guide: Sequence[Sequence[str]]) -> None:
        self._sheet.freeze_panes(1, self._decision + 1)
        self._sheet.autofilter(0, 0, self._rows, self._columns - 1)
        # Other answers count too, so the list offers and does not insist.
        drop_down = {"validate": "list", "source": list(choices), "show_error": False}
        self._sheet.data_validation(1, self._decision, self._rows + _ROWS_TO_ADD, self._decision, drop_down)
        page = self._workbook.add_worksheet("guide")
        page.set_column(0, 0, 28)
        page.set_column(1, 1, 100)
        for row, texts in enumerate(guide):
            page.write_row(row, 0, texts, None if row else self._heading)
