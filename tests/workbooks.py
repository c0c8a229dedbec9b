"""Writes small workbooks for the tests to read."""

import openpyxl


def workbook(path="a.xlsx", /, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path
