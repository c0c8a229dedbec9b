"""The table that a paper's methods section needs."""

import json
from collections import Counter

from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.entry import group_of
from lexc.workbench.report.findings import GROUPS
from lexc.workbench.review.ownership import is_own
from lexc.workbench.review.set_aside import words_set_aside

_HASH_DIGITS = 12
_COUNTS = {
    "texts": "Texts read",
    "tokens": "Tokens",
    "sampled_tokens": "Tokens used for contexts",
    "duplicates": "Duplicate texts skipped",
    "empty": "Empty texts skipped",
}


def methods(lexicon: Lexicon) -> list[tuple[str, str]]:
    provenance, entries = lexicon.compiled.provenance, lexicon.compiled.entries
    rows = [("Software", ", ".join(f"{name} {version}" for name, version in provenance.versions.items()))]
    packs = {s.name.partition("/")[0] for s in provenance.inputs if s.role == "rules" and not is_own(s.name)}
    rows.append(("Bundled rule packs", ", ".join(sorted(packs))))
    own_lines = Counter(line.file for line in lexicon.program.words.values() if is_own(line.place))
    for source in provenance.inputs:
        if source.role != "rules" or is_own(source.name):
            listed = f"; words listed: {own_lines[source.name]:,}" if source.name in own_lines else ""
            rows.append((source.role.capitalize(), f"{source.name} (SHA-256 {source.sha256[:_HASH_DIGITS]}{listed})"))
    rows += [(title, f"{provenance.counts[name]:,}") for name, title in _COUNTS.items() if name in provenance.counts]
    given = {name: value for name, value in provenance.settings.items() if value not in (None, [])}
    settings = (f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in given.items())
    rows.append(("Settings", "; ".join(settings)))
    rows += [(f"{side.capitalize()} seeds", " ".join(provenance.seeds.get(side, ()))) for side in GROUPS[:2]]
    rows.append(("Entries", _tally(Counter(map(group_of, entries)))))
    rows.append(("Entries in the corpus", _tally(Counter(group_of(entry) for entry in entries if entry.frequency))))
    rows.append(("Entries by weightiest evidence", _tally(Counter(entry.decided_by for entry in entries))))
    rows.append(("Sentiment words set aside", f"{aside:,}" if (aside := len(words_set_aside(lexicon))) else ""))
    sizes = (f"{name} ({len(terms):,})" for name, terms in lexicon.categories.items())
    rows.append(("Categories, with their terms", ", ".join(sizes)))
    rows += [("Note", note) for note in provenance.notes]
    return [row for row in rows if row[1]]


def _tally(counts: Counter[str]) -> str:
    parts = ", ".join(f"{name} {count:,}" for name, count in counts.most_common())
    return f"{counts.total():,} ({parts})" if counts else ""
