import openpyxl
import pytest

import lexc
from lexc.runtime.files.reading.thesaurus import read_thesaurus

CILIN = "Zz01A01= 干净 清爽 利落\nZz01A02# 扫帚 拖把\nZz01A03@ 窗明几净\nZz01B01= 肮脏 邋遢\n"
PLAIN = "干净 清爽 利落\n肮脏 邋遢\n"
WORDNET = (
    "# A wordnet\tcmn\n00000001-a\tcmn:lemma\t干净+的\n00000002-a\tcmn:lemma\t肮脏\n00000001-a\tcmn:lemma\t清爽\n"
    "00000001-a\tcmn:def\t0\t没有灰尘\n00000001-a\tcmn:lemma\t利落\n00000002-a\tcmn:lemma\t邋遢+地\n"
)
GROUPS = [("干净", "清爽", "利落"), ("肮脏", "邋遢")]
FORMS = {
    "cilin": CILIN,
    "cilin-gbk-crlf": CILIN.replace("\n", "\r\n").encode("gbk"),
    "cilin-headings": "E 特征\nEe 品性\nEe01 干净 肮脏\n" + CILIN,
    "cilin-full-width": CILIN.replace("=", "＝").replace("#", "＃").replace(" ", "\u3000"),
    "cilin-quoted": "".join('"' + '","'.join(line.split()) + '"\n' for line in CILIN.splitlines()),
    "wordnet": WORDNET,
    "wordnet-csv": WORDNET.replace("\t", ","),
    "plain": "\ufeff# 同义词\n\n" + PLAIN,
    "plain-traditional": "乾淨、清爽、利落\n骯髒，邋遢\n",
    "plain-headwords": "干净：清爽 利落\n肮脏: 邋遢\n",
    "plain-numbered": "1,干净,清爽,利落\n2,肮脏,邋遢,\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_groups(write, form):
    assert [group.words for group in read_thesaurus(write("a.txt", FORMS[form]))] == GROUPS


@pytest.mark.parametrize("text", [CILIN, WORDNET, PLAIN], ids=["cilin", "wordnet", "plain"])
def test_saved_as_a_workbook(tmp_path, text):
    book = openpyxl.Workbook()
    for line in text.splitlines():
        book.active.append(line.split())
    book.save(tmp_path / "a.xlsx")
    assert [group.words for group in read_thesaurus(tmp_path / "a.xlsx")] == GROUPS


def test_a_bar_parts_antonyms(write):
    (group,) = read_thesaurus(write("a.txt", "干净 清爽｜肮脏\n"))
    assert (group.words, group.antonyms) == (("干净", "清爽"), ("肮脏",))


@pytest.mark.parametrize("text", ["", "干净\n肮脏\n", "干净 0.8\n肮脏 -0.8\n"])
def test_a_word_list_is_no_thesaurus(write, text):
    with pytest.raises(lexc.InputError, match="holds no synonyms"):
        read_thesaurus(write("a.txt", text))


def test_an_unknown_word_follows_its_synonyms(write):
    write("a.txt", "甲乙 干净 整洁 清洁\n丙丁 肮脏 污秽 邋遢\n")
    lexicon = lexc.build(words=["甲乙", "丙丁"], synonyms="a.txt")
    assert lexicon["甲乙"].score > 0 > lexicon["丙丁"].score
