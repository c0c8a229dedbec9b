"""Loads a lexicon's exports in the tools that are too heavy for the tests, and looks words up in each.

    python benchmarks/exports.py hotel.json --python ENV/bin/python --rscript Rscript --soffice soffice

ENV holds cntext, ipython, spaCy, jieba, pandas and openpyxl; R needs quanteda. A tool that is not named is skipped.
Each tool must give back every word that was exported, with its polarity or score, and find two of them in a text.
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import lexc
from lexc.runtime.files.exports.formats import FORMATS
from lexc.runtime.lexicon.outputs import export

Scores = dict[str, float]

# Each script reads `path` and `text`, and sets `loaded` and `found`: words with scores, and the text's two counts.
PYTHON_SCRIPTS = {
    "cntext": """
import cntext
lists = cntext.read_yaml_dict(path, is_builtin=False)["Dictionary"]
loaded = {word: side for name, side in (("pos", 1), ("neg", -1)) for word in lists[name]}
counts = cntext.sentiment(text, lists)
found = counts["pos_num"], counts["neg_num"]
""",
    "cntext-valence": """
import cntext
words = cntext.read_yaml_dict(path, is_builtin=False)["Dictionary"]
loaded = {word: fields["valence"] for word, fields in words.items()}
valences = [float(cntext.sentiment_by_valence(word, words)["valence"]) for word in text.split()]
found = sum(v > 0 for v in valences), sum(v < 0 for v in valences)
""",
    "spacy": """
import spacy
nlp = spacy.blank("zh", config={"nlp": {"tokenizer": {"segmenter": "jieba"}}})
ruler = nlp.add_pipe("entity_ruler").from_disk(path)
loaded = {p["pattern"]: 1 if p["label"] == "POSITIVE" else -1 for p in ruler.patterns}
labels = [entity.label_ for entity in nlp(text).ents]
found = labels.count("POSITIVE"), labels.count("NEGATIVE")
""",
    "pandas": """
import pandas
table = (pandas.read_excel if path.endswith("xlsx") else pandas.read_csv)(path, keep_default_na=False)
loaded = dict(zip(table.word, table.score))
scores = table.set_index("word").score[text.split()]
found = int((scores > 0).sum()), int((scores < 0).sum())
""",
}
QUANTEDA_SCRIPT = """
library(quanteda)
arguments <- commandArgs(TRUE)
words <- dictionary(file = arguments[1], format = "YAML")
counts <- dfm(tokens_lookup(as.tokens(list(strsplit(arguments[2], " ")[[1]])), words))
result <- list(positive = as.list(words)$positive, negative = as.list(words)$negative, found = as.vector(counts))
jsonlite::write_json(result, arguments[3])
"""


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, capture_output=True, encoding="utf-8", errors="replace")


def in_python(python: str, script: str, path: Path, text: str) -> tuple[Scores, list[int]]:
    result = path.with_suffix(".result")
    program = f"import json, sys\npath, text = sys.argv[1:3]\n{script}\n"
    program += "with open(sys.argv[3], 'w') as file: json.dump([loaded, found], file)"
    run(python, "-c", program, path, text, result)
    loaded, found = json.loads(result.read_bytes())
    return loaded, found


def in_quanteda(rscript: str, path: Path, text: str) -> tuple[Scores, list[int]]:
    script, result = path.with_suffix(".R"), path.with_suffix(".result")
    script.write_text(QUANTEDA_SCRIPT, "utf-8")
    run(rscript, script, path, text, result)
    lists = json.loads(result.read_bytes())
    return dict.fromkeys(lists["positive"], 1.0) | dict.fromkeys(lists["negative"], -1.0), lists["found"]


def in_libreoffice(soffice: str, path: Path, text: str) -> tuple[Scores, list[int]]:
    """Opens the file, and saves what its cells show."""
    folder = path.parent / f"from-{path.suffix[1:]}"
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    as_utf8 = "csv:Text - txt - csv (StarCalc):44,34,76"
    # With no dialog to show, LibreOffice 7 ignores a byte-order mark, so it is told the encoding.
    options = ["--infilter=CSV:44,34,76"] if path.suffix == ".csv" else []
    run(soffice, profile, "--headless", *options, "--convert-to", as_utf8, "--outdir", folder, path)
    with (folder / f"{path.stem}.csv").open(encoding="utf-8-sig", newline="") as file:
        loaded = {row["word"]: float(row["score"]) for row in csv.DictReader(file)}
    scores = [loaded.get(word, 0) for word in text.split()]
    return loaded, [sum(score > 0 for score in scores), sum(score < 0 for score in scores)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lexicon", type=Path)
    parser.add_argument("--text", default="干净 失望", help="a positive and a negative word of the lexicon")
    for tool in ("python", "rscript", "soffice"):
        parser.add_argument(f"--{tool}", metavar="PROGRAM")
    given = parser.parse_args()
    if not (given.python or given.rscript or given.soffice):
        parser.error("name at least one of --python, --rscript and --soffice")

    def python(script: str) -> Callable[[str, Path, str], tuple[Scores, list[int]]]:
        return lambda program, path, text: in_python(program, PYTHON_SCRIPTS[script], path, text)

    checks = [
        ("cntext", "cntext", ".yaml", given.python, python("cntext")),
        ("cntext", "cntext-valence", ".yaml", given.python, python("cntext-valence")),
        ("spaCy", "spacy", ".jsonl", given.python, python("spacy")),
        ("pandas", "csv", ".csv", given.python, python("pandas")),
        ("pandas", "xlsx", ".xlsx", given.python, python("pandas")),
        ("quanteda", "quanteda", ".yaml", given.rscript, in_quanteda),
        ("LibreOffice", "csv", ".csv", given.soffice, in_libreoffice),
        ("LibreOffice", "xlsx", ".xlsx", given.soffice, in_libreoffice),
    ]
    lexicon, failed = lexc.load(given.lexicon), False
    print("tool\tformat\texported\tloaded alike\tresult")
    with tempfile.TemporaryDirectory() as folder:
        for tool, name, extension, program, load in checks:
            if not program:
                print(f"{tool}\t{name}\t\t\tskipped")
                continue
            path, format = Path(folder, name + extension), FORMATS[name]
            export(lexicon, path, name)
            held, _ = format.divide(entry for entry in lexicon.values() if entry.kind in format.kinds)
            expected = {e.word: (1 if e.score > 0 else -1) if format.sides else e.score for e in held}
            try:
                loaded, found = load(program, path, given.text)
            except subprocess.CalledProcessError as error:
                print(error.stderr, file=sys.stderr)
                loaded, found = {}, []
            wrong = [word for word, score in expected.items() if abs(loaded.get(word, 9) - score) > 1e-9]
            passed = not wrong and len(loaded) == len(expected) and found == [1, 1]
            result = "ok" if passed else f"FAILED: found {found}, loaded {len(loaded)}, differ: {' '.join(wrong[:8])}"
            print(f"{tool}\t{name}\t{len(expected)}\t{len(expected) - len(wrong)}\t{result}", flush=True)
            failed |= not passed
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
