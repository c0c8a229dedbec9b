"""The record of a build: its files, counts, settings and versions."""

import json
from collections import Counter

from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.workbench.languages import Both
from lexc.workbench.report.own_changes import rule_files
from lexc.workbench.review.ownership import is_own
from lexc.workbench.translations import translated

_HASH_DIGITS = 12
_ROLES = {
    "corpus": Both("Corpus", "语料"),
    "rules": Both("Rules", "规则文件"),
    "words": Both("Word list", "指定词表"),
    "synonyms": Both("Synonyms", "同义词表"),
    "vectors": Both("Vectors", "词向量"),
    "user-dict": Both("User dictionary", "自定义词典"),
}


def build_record(lexicon: Lexicon) -> list[tuple[Both, Both]]:
    provenance = lexicon.compiled.provenance
    versions = ", ".join(f"{name} {version}" for name, version in provenance.versions.items())
    packs = {name.partition("/")[0] for name in rule_files(lexicon) if not is_own(name)}
    rows = [(Both("Software", "软件"), versions), (Both("Bundled rule packs", "自带规则包"), ", ".join(sorted(packs)))]
    for source in provenance.inputs:
        if source.role != "rules" or is_own(source.name):
            role = _ROLES.get(source.role, Both(source.role, source.role))
            rows.append((role, f"{source.name} (SHA-256 {source.sha256[:_HASH_DIGITS]})"))
    given = {name: value for name, value in provenance.settings.items() if value not in (None, [])}
    settings = (f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in given.items())
    sources = Counter(entry.decided_by for entry in lexicon.compiled.entries).most_common()
    rows += [
        (Both("Settings", "设置"), "; ".join(settings)),
        (Both("Positive seeds", "正面种子词"), " ".join(provenance.seeds.get("positive", ()))),
        (Both("Negative seeds", "负面种子词"), " ".join(provenance.seeds.get("negative", ()))),
        (Both("Entries by weightiest evidence", "词条的主要依据"), ", ".join(f"{name} {n:,}" for name, n in sources)),
    ]
    notes = [(Both("Note", "构建时的提示"), translated(note)) for note in provenance.notes]
    return [(title, Both(value, value)) for title, value in rows if value] + notes
