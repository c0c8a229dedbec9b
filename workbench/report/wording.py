"""The report's terms in both of its languages. Its other sentences stand in the page, each beside its translation."""

from collections.abc import Sequence

from lexc.runtime.lexicon.explanation import STRUCTURES as ENGLISH_STRUCTURES
from lexc.runtime.lexicon.explanation import describe_lean, positive_share
from lexc.workbench.languages import Both

TERMS = {
    "word": (Both("listed", "词表"), Both("What its line states.", "词表或规则文件中写明的分数。")),
    "rule": (Both("rule", "规则"), Both("What a rule makes of it.", "规则给出的分数。")),
    "base": (
        Both("base", "起点"),
        Both("Where any unlisted sentiment word starts.", "未收录的情感词都从这个强度算起。"),
    ),
    "morphemes": (
        Both("characters", "字"),
        Both("How its characters lean. ^ and $ mark a word's edges.", "其中各字的倾向。^ 和 $ 表示词首、词尾。"),
    ),
    "parts": (Both("parts", "内含词"), Both("The listed words inside it.", "其中包含的已收录词。")),
    "synonyms": (Both("synonyms", "近义词"), Both("The scores of its synonyms.", "近义词的分数。")),
    "variants": (
        Both("variants", "形近词"),
        Both("Listed words with much the same characters.", "用字大体相同的已收录词。"),
    ),
    "vectors": (
        Both("general usage", "通用用法"),
        Both("What words like it mean in general Chinese.", "通用汉语中与它用法相近的词的褒贬。"),
    ),
    "embedding": (
        Both("seeds", "种子词"),
        Both("Its likeness to clear praise and blame, from −1 to 1.", "与典型褒义词、贬义词的相似度（−1 到 1）。"),
    ),
    "corpus": (Both("texts", "语料"), Both("How the texts around it lean.", "它所在文本的倾向。")),
    "phrase": (
        Both("phrase", "短语"),
        Both("An opinion in it, with its negation and degree.", "其中的一处评价，已计入否定和程度。"),
    ),
    "weighting": (
        Both("weighting", "去除权重"),
        Both("Takes out what the corpus added.", "减去语料带来的那一部分。"),
    ),
    "limit": (Both("limit", "上限"), Both("A score stays between −1 and +1.", "分数不超出 −1 到 +1。")),
    "mild": (
        Both("mild", "淡褒贬"),
        Both("The rest of its strength, which a text does not count.", "其余的强度，在文本中不计入。"),
    ),
    "set aside": (Both("set aside", "搁置"), Both("It is no opinion in this corpus.", "在这份语料中不算评价。")),
    "score": (Both("score", "分数"), Both("The weight starts from the score.", "权重从分数算起。")),
}
"""The name and the meaning of each term of a sum."""

_CHINESE_STRUCTURES = {
    **{"dup": "重叠", "pfx": "前缀 + 词根", "sfx": "词根 + 后缀", "neg": "否定字 + 词根", "ec": "存在字 + 词根"},
    **{"a-head": "偏正（形容词）", "n-head": "偏正（名词）", "v-head": "偏正（动词）", "nsubj": "主谓"},
    **{"vobj": "动宾", "vprt": "动补", "conj": "并列", "els": "其他"},
}
STRUCTURES = {code: Both(english, _CHINESE_STRUCTURES[code]) for code, english in ENGLISH_STRUCTURES.items()}


def lean_sentence(lean: float, usual: float) -> Both:
    chinese = f"它所在的文本估计有 {positive_share(lean, usual):.0%} 为正面，一般为 {usual:.0%}"
    return Both(describe_lean(lean, usual), chinese)


def in_series(items: Sequence[Both]) -> Both:
    def joined(texts: list[str], comma: str, last: str) -> str:
        return last.join(filter(None, [comma.join(texts[:-1]), *texts[-1:]]))

    return Both(joined([item.en for item in items], ", ", " and "), joined([item.zh for item in items], "、", "及"))
