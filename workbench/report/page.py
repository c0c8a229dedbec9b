"""Fills in the page. Whatever comes from a corpus or a lexicon is escaped, and only the page's own script may run."""

import base64
import hashlib
from collections import Counter
from importlib.resources import files
from typing import Any

import msgspec
from jinja2 import Environment, StrictUndefined

from lexc.runtime.building.vectors.space import Vectors
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.entry import group_of
from lexc.runtime.text.listing import counted
from lexc.workbench.highlights import discussed_aspects
from lexc.workbench.report import findings, wording
from lexc.workbench.report.category_uses import TOKENS_COUNTED, category_uses
from lexc.workbench.report.folding import folding
from lexc.workbench.report.methods import build_record
from lexc.workbench.report.own_changes import own_files
from lexc.workbench.report.paragraph import methods_paragraph
from lexc.workbench.report.wordmap import word_map
from lexc.workbench.report.words import WordTable
from lexc.workbench.review.doubts import disagreements
from lexc.workbench.review.survey import Survey, in_script, recorded_leans

_SCRIPTS = ("page.js", "word.js", "table.js", "charts.js")


def render_report(lexicon: Lexicon, survey: Survey | None, vectors: Vectors | None, quotes: bool = True) -> bytes:
    def read(name: str) -> str:
        return files("lexc.workbench.report").joinpath(name).read_text("utf-8")

    provenance, entries = lexicon.compiled.provenance, lexicon.compiled.entries
    quoted = survey if quotes else None
    table, script = WordTable(lexicon, survey, quoted), "\n".join(map(read, _SCRIPTS))
    passages = survey.passages(findings.TOKENS_TRACED) if survey else ()
    layout = word_map(lexicon, vectors) if vectors else None
    data = {
        **{"rows": table.rows, "lists": table.lists, "reasons": table.reasons, "folding": folding()},
        **{"terms": wording.TERMS, "structures": wording.STRUCTURES, "points": layout.points if layout else []},
    }
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(count="{:,}".format, signed=_signed, counted=counted)
    page = environment.from_string(read("page.html")).render(
        style=read("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=_script_safe(data),
        corpora=[source.name for source in provenance.inputs_of("corpus")],
        has_word_list=bool(provenance.inputs_of("words")),
        counts=provenance.counts,
        total=len(entries),
        tally=Counter(group_of(entry) for entry in entries if entry.frequency or not provenance.counts),
        surveyed=survey is not None,
        quoted=quoted is not None,
        table=table,
        own_files=own_files(lexicon),
        targets={in_script(lexicon, target): uses for target, uses in lexicon.targets.items()},
        aspects=discussed_aspects(lexicon, (in_script(lexicon, "".join(tokens)) for tokens in passages)),
        map=layout,
        rules=findings.rule_hits(lexicon, survey),
        disagreements=list(disagreements(lexicon, survey).values()),
        has_leans=survey is not None or bool(recorded_leans(lexicon)),
        lean_sentence=wording.lean_sentence,
        seeds=findings.seed_findings(lexicon, survey, vectors),
        rare=findings.RARE,
        tokens_traced=findings.TOKENS_TRACED,
        categories=category_uses(lexicon, survey),
        tokens_counted=TOKENS_COUNTED,
        has_sentiment=lexicon.has_sentiment,
        paragraph=methods_paragraph(lexicon),
        record=build_record(lexicon),
    )
    return page.encode()


def _signed(figure: float) -> str:
    return f"{figure:+.{2 if round(figure, 2) else 3}f}" if figure else "0"


def _script_safe(data: dict[str, Any]) -> str:
    """JSON that no text can break out of."""
    return msgspec.json.encode(data).decode().replace("<", "\\u003c")
