"""Notes and causes in Chinese. They are made in English, and a lexicon holds its notes so."""

import re
from functools import cache

from lexc.workbench.languages import Both

_NOTES = {
    "Set aside as this field's subjects, names and terms: {}": "这些词在本领域是话题、名称或术语，已搁置：{}",
    "Learned which side these take in this corpus: {}": "从语料中学到了这些搭配的褒贬：{}",
    "The corpus overturned the general polarity of: {}": "语料推翻了这些词的通用褒贬：{}",
    "Took the starting aspects for {}.": "采用了这些领域的预设方面：{}。",
    "Proposed these aspects, which -o aspects.rules writes as lines to edit: {}": (
        "从语料中提出了这些方面（用 -o aspects.rules 可写成规则再修改）：{}"
    ),
    "Labels read as positive: {}; as negative: {}; as neither: {}": "视为正面的标签：{}；视为负面：{}；两者都不是：{}",
    "Labels read as positive: {}; as negative: {}": "视为正面的标签：{}；视为负面：{}",
    "The labels were not used: CSWP is unsupervised.": "没有使用标签：CSWP 是无监督方法。",
    "The neutral labels set the neutral band: a text is neutral unless its score is over {} in size.": (
        "根据中性标签设定了中性区间：分数的绝对值不超过 {} 的文本算作中性。"
    ),
    "These seeds occur fewer than {} times in the corpus, and were not used: {}": (
        "这些种子词在语料中出现不足 {} 次，没有使用：{}"
    ),
    "These seeds are not in {}, and were not used: {}": "这些种子词不在 {} 中，没有使用：{}",
    "Word vectors were not used: too few seeds occur on one side.": "没有使用词向量：有一方的种子词出现得太少。",
    "Broken rows skipped in {}: {}.": "{} 中有 {} 行已损坏，已跳过。",
    "The synonym fallback had no thesaurus; give one with --synonyms.": "没有同义词表可用；可以用 --synonyms 指定。",
    "These terms tell less of `{}` in this corpus: {}": "在这份语料中，这些词对判断 `{}` 的作用较小：{}",
    "These words hint at `{}` in this corpus: {}": "在这份语料中，这些词是判断 `{}` 的线索：{}",
    "Nothing to propose for {}. It needs a member that is Chinese, or in the corpus.": (
        "没有可推荐给“{}”的词。它至少要有一个中文词，或一个在语料中出现过的词。"
    ),
    "The corpus gives no contexts for these members of {}: {}": "“{}”中的这些词在语料里没有上下文：{}",
    "{}: left out {} {} that the {} format cannot hold ({}).": "{0}：{3} 格式无法容纳的 {1} 个词没有写入（{4}）。",
    "{}: the {} format cannot hold {} of {}.": "{0}：{1} 格式无法容纳这些类别的{2}：{3}。",
    "{}: the {} format holds no categories; NAME.categories.csv, .dic and .yaml do.": (
        "{}：{} 格式不能容纳类别；可以改用 NAME.categories.csv、.dic 或 .yaml。"
    ),
    "{}: it holds the sentiment words too; `--kind category` leaves them out.": (
        "{}：其中也有情感词；用 `--kind category` 可以只写类别。"
    ),
    "{}: no entries were left to write.": "{}：没有可写入的词条。",
}
_PHRASES = {r" \(praise\)": "（褒）", r" \(blame\)": "（贬）", r" and (\d+) more$": r"，另有 \1 个"}
"""In the lists that fill a note in."""
_NAMES = {
    **{"hotels": "酒店", "restaurants": "餐厅", "takeaways": "外卖", "shopping": "购物", "electronics": "电子产品"},
    **{
        "the exceptions": "例外",
        "the terms with a `when`": "带 `when` 的词",
        "the patterns": "规则",
        "the weights": "权重",
    },
}
_IN_CAUSES = {
    "^follows ": "随此修改而变：",
    "(^|：)no longer ": r"\1已删去：",
    r", through (\S+)$": r"，经由 \1",
    r"  an exception to (\S+)$": r"  \1 的例外",
}
"""Around the line of rules that changed a word."""


def translated(note: str) -> Both:
    """A note that is not known here, such as one of another release, stays in English."""
    for pattern, chinese in _patterns():
        if found := pattern.fullmatch(note):
            return Both(note, chinese.format(*map(_in_chinese, found.groups())))
    return Both(note, note)


def translated_cause(cause: str) -> Both:
    return Both(cause, _replaced(cause, _IN_CAUSES))


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile("(.*?)".join(map(re.escape, note.split("{}")))), chinese) for note, chinese in _NOTES.items()]


def _in_chinese(filling: str) -> str:
    if set(names := filling.split(" and ")) <= _NAMES.keys():
        return "、".join(map(_NAMES.__getitem__, names))
    return _replaced(filling, _PHRASES)


def _replaced(text: str, phrases: dict[str, str]) -> str:
    for english, chinese in phrases.items():
        text = re.sub(english, chinese, text)
    return text
