from pathlib import Path

from lexc.runtime.building.cache import Cache
from lexc.runtime.model.progress import silent
from lexc.runtime.shards.workers import Workers
from lexc.workbench.building import Environment
from lexc.workbench.resident import Resident, finish

EDITS = [
    "",
    "word 干净 -> -0.5\n",
    'word 干净 -> -0.5\nlist negative += 慢\nphrase no_window: "没有" "窗户" -> -0.6\n',
    "import zh.emotions\nword 一般 -> 0\ncategory food = 早餐\n",
]


def test_after_a_run_of_edits_it_gives_the_bytes_of_a_cold_build(write, run, reviews):
    write("lexc.toml", 'corpus = "texts.txt"\nrules = "my.rules"\n')
    write("texts.txt", "\n".join(reviews))
    resident, corpora = Resident(Environment(Cache(), Workers(), silent, False), {}), []
    for edit in EDITS:
        write("my.rules", f"import zh\n{edit}")
        job = resident.prepare(resident.settings(), silent)
        finish(job, {}, print)
        corpora.append(job.corpus)
    assert all(corpus is corpora[0] for corpus in corpora)
    run("build", "--no-cache", "-o", "cold.json")
    assert Path("lexicon.json").read_bytes() == Path("cold.json").read_bytes()
