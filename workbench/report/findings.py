"""What the report has to say of a lexicon's rules and seeds."""

from typing import NamedTuple

from lexc.runtime.building.vectors.space import Vectors
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.program import DERIVED_TYPES, NEGATIVE_SEEDS, POSITIVE_SEEDS, Rule
from lexc.runtime.model.sentence_rules import SentenceRule
from lexc.workbench.languages import Both
from lexc.workbench.report.sentence_hits import sentence_hits
from lexc.workbench.report.wording import lean_sentence
from lexc.workbench.review.ownership import is_own
from lexc.workbench.review.survey import Survey

RARE = 10
_WORDS_A_RULE = 8
_STRAY = Both("nearer the other side's seeds than its own", "更接近另一方的种子词")
TOKENS_TRACED = 200_000
"""Following every rule through a text is slow, so a larger corpus is sampled."""


class RuleHits(NamedTuple):
    rule: Rule | SentenceRule
    own: bool
    total: int
    words: list[str]


class SeedFindings(NamedTuple):
    side: str
    used: list[str]
    missing: list[str]
    rare: dict[str, int]
    at_odds: dict[str, list[Both]]
    """Each with the reasons."""


def rule_hits(lexicon: Lexicon, survey: Survey | None) -> list[RuleHits]:
    """The user's rules first. A rule that keeps a word out of the lexicon has hit it too."""
    program, engine, entries = lexicon.program, lexicon.rules.engine, lexicon.by_normal_form
    hits: dict[str, dict[str, int]] = {}
    for entry in (*entries.values(), *lexicon.compiled.set_aside):
        for piece in entry.evidence:
            for place in [piece.place] if piece.source == "rule" else (step.place for step in piece.steps):
                hits.setdefault(place, {})[entry.word] = entry.frequency
    derived = {word: entry for word, entry in entries.items() if entry.type in DERIVED_TYPES}
    for word, analysis in engine.analyser.analyse(derived).items():
        if analysis.shape:
            hits.setdefault(analysis.shape.place, {})[derived[word].word] = derived[word].frequency
    weighs = lexicon.method.weighs
    for word in survey.examined if survey else ():
        if survey and word not in entries and (firing := engine.first_firing(word)):
            listing = program.words.get(word)
            if (firing.rule.decides and not (listing and listing.decides)) or (weighs and not listing):
                hits.setdefault(firing.rule.place, {})[word] = survey.frequencies[word]
    if survey:
        for place, phrases in sentence_hits(lexicon.rules.scorer.reader, survey.passages(TOKENS_TRACED)).items():
            hits[place] = hits.get(place, {}) | phrases
    # One `word` line with a context may have become several rules.
    rules: dict[str, Rule | SentenceRule] = {rule.place: rule for rule in program.rules}
    rules.update((rule.place, rule) for rule in program.sentence_rules)
    found = []
    for rule in rules.values():
        words = hits.get(rule.place, {})
        commonest = sorted(words, key=lambda word: (-words[word], word))[:_WORDS_A_RULE]
        found.append(RuleHits(rule, is_own(rule.place), len(words), commonest))
    return sorted(found, key=lambda hit: (not hit.own, -hit.total))


def seed_findings(lexicon: Lexicon, survey: Survey | None, vectors: Vectors | None) -> list[SeedFindings]:
    provenance, entries = lexicon.compiled.provenance, lexicon.by_normal_form
    if not (provenance.counts or provenance.seeds):
        return []
    used = {side: provenance.seeds.get(side, []) for side in ("positive", "negative")}
    strays = _strays(used["positive"], used["negative"], vectors) if vectors else set()
    findings = []
    for side, name, direction in (("positive", POSITIVE_SEEDS, 1), ("negative", NEGATIVE_SEEDS, -1)):
        counts = {
            seed: survey.frequencies.get(seed, 0) if survey else entries[seed].frequency if seed in entries else 0
            for seed in lexicon.program.members(name)
        }
        absent = {seed for seed, count in counts.items() if not count} if provenance.counts else None
        missing = [
            seed for seed in counts if seed in (provenance.seeds.get("missing", ()) if absent is None else absent)
        ]
        at_odds = {}
        for seed in counts:
            lean, entry = survey.leans.get(seed) if survey else None, entries.get(seed)
            reasons = [_STRAY] * (seed in strays and counts[seed] >= RARE)
            if lean and lean.is_clear and lean.value * direction < 0:
                reasons.append(lean_sentence(lean.value, lean.usual))
            if entry and entry.kind == "cue" and entry.weight * direction < 0:
                reasons.append(Both(f"a cue of weight {entry.weight:+.2f}", f"是线索词，权重 {entry.weight:+.2f}"))
            elif entry and entry.score * direction <= -SENTIMENT_THRESHOLD:
                reasons.append(Both(f"scored {entry.score:+.2f}", f"分数为 {entry.score:+.2f}"))
            if reasons:
                at_odds[seed] = reasons
        rare = {seed: count for seed, count in counts.items() if 0 < count < RARE}
        findings.append(SeedFindings(side, used[side], missing, rare, at_odds))
    return findings


def _strays(positive: list[str], negative: list[str], vectors: Vectors) -> set[str]:
    """The seeds that the other seeds would put on the wrong side."""
    rows = {word: row for row, word in enumerate(vectors.words)}
    sides = [[seed for seed in side if seed in rows] for side in (positive, negative)]
    if min(map(len, sides)) < 2:
        return set()
    unit = vectors.unit_rows(centre=True)
    found = set()
    for own, other in (sides, sides[::-1]):
        ours, theirs = unit[[rows[seed] for seed in own]], unit[[rows[seed] for seed in other]]
        friends = ((ours @ ours.T).sum(axis=1) - (ours * ours).sum(axis=1)) / (len(own) - 1)
        found |= {seed for seed, gap in zip(own, friends - (ours @ theirs.T).mean(axis=1), strict=True) if gap < 0}
    return found
