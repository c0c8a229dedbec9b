"""An entry's evidence, in words."""

from lexc.runtime.engine.words.engine import Engine
from lexc.runtime.lexicon.sums import Term, score_terms, weight_terms
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.evidence import Evidence, RuleUse
from lexc.runtime.model.program import NEGATIVE, OPAQUE, POSITIVE, PRIVATIVE, named_in
from lexc.runtime.text.script import normalize
from lexc.runtime.text.terminal import printable

_SUPPORT_TITLES = {
    "embedding": "nearest seeds: ",
    "synonyms": "voted: ",
    "variants": "closest: ",
    "vectors": "nearest listed: ",
}
STRUCTURES = {
    "dup": "doubled character",
    "pfx": "prefix + root",
    "sfx": "root + suffix",
    "neg": "negator + root",
    "ec": "existential + root",
    "a-head": "modifier + adjective",
    "n-head": "modifier + noun",
    "v-head": "modifier + verb",
    "nsubj": "subject + predicate",
    "vobj": "verb + object",
    "vprt": "verb + result",
    "conj": "two parallel parts",
    "els": "other",
}
"""What each morphological type means. The bare code would mislead: 不错 is a `neg`, and is praise."""
_MOST_SUPPORT = 12
_LONGEST_RULE = 100


def explain(entry: Entry, engine: Engine, listed: bool, meaning: Entry | None) -> str:
    """`meaning` is what the rules alone make of a word that the build set aside."""
    facts = [f"{entry.score:+.3f}", entry.kind, f"confidence {entry.confidence:.2f}"]
    facts += [f"weight {entry.weight:+.3f}"] if entry.kind != "neutral" and entry.weight != entry.score else []
    facts += [f"frequency {entry.frequency:,}"] if entry.frequency else []
    facts += [f"structure: {STRUCTURES.get(entry.type, entry.type)}"] if entry.type else []
    facts += [] if listed else ["(no entry: judged by the rules)" if not entry.frequency else "(no entry)"]
    matched = _morphemes(normalize(entry.word), {piece.place for piece in entry.evidence}, engine)
    lines = [f"{entry.word}  {'  '.join(facts)}"]
    lines += [] if any(piece.steps for piece in entry.evidence) else [f"  matched: {matched}"]
    for piece in entry.evidence:
        lines.append(f"  {piece.share:>4.0%}  {piece.source:<9} {piece.value:+.3f}  {_grounds(piece)}".rstrip())
        lines += [f"        {describe_use(use)}" for use in piece.steps]
    lines += _sum("score", entry.score, score_terms(entry, engine.program.tuned))
    lines += _sum("weight", entry.weight, weight_terms(entry))
    if meaning:
        lines.append(f"  Set aside by the build. The rules alone give {meaning.score:+.3f}, by {reason(meaning)}")
    if not entry.evidence:
        lines.append("  No rule or other evidence applies.")
    return "\n".join(map(printable, lines))


def _sum(name: str, total: float, terms: list[Term]) -> list[str]:
    spelled = " ".join(f"{term.amount:+.3f} ({term.name})" for term in terms)
    return [f"  {name} {total:+.3f} = {spelled}"] if len(terms) > 1 else []


def describe(piece: Evidence) -> str:
    """What stands behind one piece of evidence, on one line."""
    return "  ".join(
        filter(None, [_grounds(piece), ", ".join(f"{use.name} {use.place}".strip() for use in piece.steps)])
    )


def describe_use(use: RuleUse) -> str:
    """A line or a rule behind an opinion. A long rule is cut, since its place leads to the rest."""
    text = use.text if len(use.text) <= _LONGEST_RULE else use.text[: _LONGEST_RULE - 3] + "..."
    return f"{use.place}  {text or use.name}".strip()


def positive_share(lean: float, usual: float) -> float:
    """Of the texts around a word. It is no count: sides may be guessed, and few texts are drawn towards the usual."""
    positive, negative = usual * (1 + lean), (1 - usual) * (1 - lean)
    return positive / (positive + negative or 1)


def describe_lean(lean: float, usual: float) -> str:
    return f"its texts are an estimated {positive_share(lean, usual):.0%} positive, where {usual:.0%} is usual"


def describe_support(piece: Evidence) -> str:
    return ", ".join(f"{text} {figure:+.2f}" for text, figure in piece.support[:_MOST_SUPPORT])


def _grounds(piece: Evidence) -> str:
    support = describe_support(piece)
    if len(piece.support) > _MOST_SUPPORT:
        support += f" and {len(piece.support) - _MOST_SUPPORT} more"
    note = ": ".join(filter(None, [piece.note, describe_lean(piece.value, piece.usual) if piece.usual else ""]))
    parts = (piece.place, note, support and _SUPPORT_TITLES.get(piece.source, "") + support)
    return "  ".join(part for part in parts if part)


def reason(entry: Entry) -> str:
    """The weightiest evidence, for a table cell or a line of a diff."""
    return f"{entry.decided_by}: {describe(entry.evidence[0])}".rstrip(": ") if entry.evidence else "no evidence"


def _morphemes(word: str, places: set[str], engine: Engine) -> str:
    scan = engine.scan(word)
    # A morpheme may sit in many lists; those of the shapes that did not fire would only distract.
    rules = (rule for rule in engine.program.rules if rule.kind == "rule" or rule.place in places)
    shown = {POSITIVE, NEGATIVE, PRIVATIVE} | named_in(rules)
    found = [
        f"{morpheme.text} ({', '.join(lists)})"
        for morpheme in sorted(scan.visible(), key=lambda m: (m.start, -m.end))
        if (lists := sorted(name for name in shown.intersection(morpheme.weights) if not name.startswith('"')))
    ]
    return " ".join(dict.fromkeys(found + [f"{span.text} ({OPAQUE})" for span in scan.opaque])) or "no morpheme"
