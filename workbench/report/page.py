"""Fills in the page. Whatever comes from a corpus or a lexicon is escaped, and only the page's own script may run."""

import base64
import hashlib
from collections import Counter
from importlib.resources import files
from operator import attrgetter

import msgspec
from jinja2 import Environment, StrictUndefined

from lexc.runtime.building.vectors.space import Vectors
from lexc.runtime.lexicon.explanation import describe, reason
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.entry import group_of
from lexc.runtime.text.script import normalize_all
from lexc.workbench.report import findings, wordmap
from lexc.workbench.report.aspect_chart import aspect_chart
from lexc.workbench.report.category_uses import TOKENS_COUNTED, category_uses
from lexc.workbench.report.methods import methods
from lexc.workbench.review.cues import is_faint_cue
from lexc.workbench.review.doubts import disagreements
from lexc.workbench.review.set_aside import words_set_aside
from lexc.workbench.review.survey import Survey

_DISAGREEMENTS_SHOWN = 200


def render_report(lexicon: Lexicon, survey: Survey | None, vectors: Vectors | None) -> bytes:
    folder = files("lexc.workbench.report")
    template, style, script = (folder.joinpath(f"page.{kind}").read_text("utf-8") for kind in ("html", "css", "js"))
    entries = list(lexicon.compiled.entries)
    attested = [entry for entry in entries if entry.frequency]
    score, weight = attrgetter("score"), attrgetter("weight")
    charts = (
        ("Scores of the corpus's sentiment words", [entry for entry in attested if entry.kind == "sentiment"], score),
        ("Weights in the corpus", attested if lexicon.method.weighs else [], weight),
        ("Scores of all entries", entries, score),
    )
    set_aside = words_set_aside(lexicon)
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(count="{:,}".format, signed="{:+.2f}".format, describe=describe, reason=reason)
    page = environment.from_string(template).render(
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        corpora=[source.name for source in lexicon.compiled.provenance.inputs if source.role == "corpus"],
        counts=lexicon.compiled.provenance.counts,
        total=len(entries),
        attested=len(attested),
        groups=findings.GROUPS,
        tally=Counter(map(group_of, attested or entries)),
        quoted=survey is not None,
        distributions={title: findings.distribution(found, figure) for title, found, figure in charts if found},
        aspect_chart=aspect_chart(lexicon, survey) if survey else None,
        map=wordmap.word_map(lexicon, vectors) if vectors else None,
        map_size=(wordmap.WIDTH, wordmap.HEIGHT),
        rules=findings.rule_hits(lexicon, survey),
        faint_cues=sum(map(is_faint_cue, entries)),
        set_aside=[(found, survey.examples(word)[:1] if survey else []) for word, found in set_aside.items()],
        disagreements=list(disagreements(lexicon, survey).values()),
        most_disagreements=_DISAGREEMENTS_SHOWN,
        seeds=findings.seed_findings(lexicon, survey, vectors),
        rare=findings.RARE,
        tokens_traced=findings.TOKENS_TRACED,
        categories=category_uses(lexicon, survey),
        tokens_counted=TOKENS_COUNTED,
        has_sentiment=lexicon.has_sentiment,
        methods=methods(lexicon),
        data=_table_data(lexicon, survey),
    )
    return page.encode()


def _table_data(lexicon: Lexicon, survey: Survey | None) -> str:
    """The entries as JSON that no text can break out of. Thousands share one reason, so reasons are stored once."""
    entries = lexicon.compiled.entries
    reasons: dict[tuple[str, str], int] = {}
    rows = [
        (
            *(entry.word, entry.score, group_of(entry), entry.confidence, entry.frequency, entry.type),
            *(entry.weight, int(is_faint_cue(entry))),
            [(reasons.setdefault((p.source, describe(p)), len(reasons)), p.value, p.share) for p in entry.evidence],
            survey.examples(word) if survey else [],
        )
        for entry, word in zip(entries, normalize_all(entry.word for entry in entries), strict=True)
    ]
    return msgspec.json.encode({"reasons": list(reasons), "rows": rows}).decode().replace("<", "\\u003c")
