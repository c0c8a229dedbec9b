import bz2
import gzip
import pickle
from pathlib import Path

import numpy as np
import pytest

import lexc
from lexc.runtime.building.vectors.files import read_vectors

ROWS = {"干净": [0.5, 1.0], "桌子": [2.0, 0.0], "肮脏": [-0.5, 0.25]}
WANTED = {"干净", "肮脏", "满意"}
EXPECTED = {word: row for word, row in ROWS.items() if word in WANTED}
BODY = "".join(f"{word} {x} {y}\n" for word, (x, y) in ROWS.items())
TEXT = "3 2\n" + BODY


def binary(end=b"\n"):
    return b"3 2\n" + b"".join(f"{word} ".encode() + np.array(row, "<f4").tobytes() + end for word, row in ROWS.items())


def read(path, **options):
    vectors = read_vectors(Path(path), WANTED, **options)
    return dict(zip(vectors.words, vectors.matrix.tolist(), strict=True)), vectors.broken_rows


FORMS = {
    "text.txt": TEXT,
    "glove.txt": BODY,
    "windows.vec": "\ufeff" + TEXT.replace("\n", " \r\n") + "\r\n",
    "signs.txt": TEXT.replace(" 0.5 1.0", " +.5  1."),
    "tabs.txt": TEXT.replace(" ", "\t"),
    "traditional.txt": TEXT.replace("干净", "乾淨"),
    "binary.bin": binary(),
    "unbroken.bin": binary(b""),
    "binary.bin.gz": gzip.compress(binary()),
    "sgns.word.bz2": bz2.compress(TEXT.encode()),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_wanted_rows(write, name):
    assert read(write(name, FORMS[name])) == (EXPECTED, 0)


@pytest.mark.parametrize(
    "row", [b"\xe5\xb9 1 2", *(f"满意 {numbers}".encode() for numbers in ("1", "nan 1", "1e99 1", "a b"))]
)
def test_a_broken_first_row_is_skipped_and_counted(write, row):
    assert read(write("a.txt", b"4 2\n" + row + b"\n" + BODY.encode())) == (EXPECTED, 1)


def test_rows_that_cross_the_blocks_of_a_binary_file(write):
    rows = {f"w{number}": np.arange(20_000, dtype="<f4") + number for number in range(5)}
    content = b"5 20000\n" + b"".join(f"{word} ".encode() + row.tobytes() + b"\n" for word, row in rows.items())
    assert np.array_equal(read_vectors(write("a.bin", content), rows).matrix, [*rows.values()])


def test_of_several_rows_for_a_word_the_first_simplified_one_wins(write):
    assert read(write("a.txt", "乾淨 9 9\n" + BODY + "干净 8 8\n骯髒 7 7\n")) == (EXPECTED, 0)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (binary()[:-5], "cut short"),
        (TEXT.replace("3 2", "9 2"), "3 of the 9 rows"),
        ("", "not a word2vec"),
        ("房间很干净\n", "not a word2vec"),
        ("1 0\n干净 \n", "none of the words"),
        (TEXT.encode("gbk"), "must be UTF-8"),
    ],
    ids=range(6),
)
def test_unusable_files(write, content, message):
    with pytest.raises(lexc.InputError, match=message):
        read(write("a.vec", content))


def test_a_pickle_is_opened_only_when_asked_for_by_name(run, write):
    class Marker:
        def __reduce__(self):
            return Path.touch, (Path("opened"),)

    write("a.txt", pickle.dumps(Marker()))
    arguments = ("build", "--words", write("words.txt", "干净\n"), "--vectors", "a.txt")
    assert "--allow-pickle" in run(*arguments, status=1).stderr
    assert not Path("opened").exists()
    pytest.importorskip("gensim")
    assert "does not hold gensim vectors" in run(*arguments, "--allow-pickle", status=1).stderr
    assert Path("opened").exists()


def test_files_that_gensim_wrote(write):
    keyed = pytest.importorskip("gensim.models").KeyedVectors(2)
    keyed.add_vectors(list(ROWS), list(ROWS.values()))
    keyed.save("a.kv", separately=["vectors"])
    keyed.save_word2vec_format("a.bin", binary=True)
    assert read("a.kv", allow_pickle=True) == read("a.bin") == (EXPECTED, 0)
