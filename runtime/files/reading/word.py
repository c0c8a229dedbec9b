"""The text of a Word file."""

from pathlib import Path

from lexc.runtime.files.reading.archives import office_file
from lexc.runtime.files.reading.wrapping import unwrapped
from lexc.runtime.model.errors import InputError

# A text box is stored twice, and text that was moved with changes tracked stays at its old place too.
_SHOWN = "[not(ancestor::*[local-name() = 'Fallback' or local-name() = 'moveFrom' or local-name() = 'del'])]"


def word_text(path: Path) -> str:
    """A line for each paragraph of the body, with those in tables and text boxes."""
    import docx
    from docx.oxml.ns import qn

    with office_file(path, "a Word file", "Open it in Word, and save it as docx with no password.") as content:
        body = docx.Document(content).element.body
        paragraphs: dict[object, list[str]] = {}
        # `Paragraph.text` would leave out tracked insertions and the contents of form fields.
        for run in body.xpath(f".//w:r{_SHOWN}"):
            paragraphs.setdefault(next(run.iterancestors(qn("w:p")), None), []).append(run.text)
    text = "\n".join(map("".join, paragraphs.values()))
    if not text.strip():
        raise InputError(f"{path} has no text. If it holds scans, run them through text recognition (OCR) first.")
    return unwrapped(text)
