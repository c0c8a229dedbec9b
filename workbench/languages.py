"""The two languages of the report, the workbench and the language server."""

from typing import Literal, NamedTuple

Language = Literal["en", "zh"]


class Both(NamedTuple):
    en: str
    zh: str

    def of(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en
