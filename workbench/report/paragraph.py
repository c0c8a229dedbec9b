"""A paragraph for a paper's methods section. Each sentence is there only if this build did what it says."""

from collections import Counter
from collections.abc import Iterator

from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.files.reading.labels import LABELS_READ
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.entry import group_of
from lexc.runtime.model.program import CONTRAST, DEGREE, NEGATOR
from lexc.runtime.model.settings import DECISIONS
from lexc.runtime.text.listing import counted
from lexc.workbench import highlights
from lexc.workbench.languages import Both
from lexc.workbench.report.own_changes import own_files, rule_files
from lexc.workbench.report.wording import in_series
from lexc.workbench.review.ownership import is_own
from lexc.workbench.review.set_aside import is_topic, words_set_aside

_VOCABULARY = "zh/vocabulary/"
_SOURCES = {
    "morphemes": Both("their characters", "构词用字"),
    "parts": Both("the listed words inside them", "所含的已收录词"),
    "synonyms": Both("their synonyms", "近义词"),
    "variants": Both("listed words of similar spelling", "用字相近的已收录词"),
    "vectors": Both("word vectors distilled from bert-base-chinese", "由 bert-base-chinese 蒸馏得到的词向量"),
    "corpus": Both("the tone of the texts around them", "所在文本的倾向"),
}
_VECTORS = {
    "ppmi": Both("PPMI vectors trained on the corpus", "在语料上训练的 PPMI 词向量"),
    "word2vec": Both("word2vec vectors trained on the corpus", "在语料上训练的 word2vec 词向量"),
    "file": Both("word vectors that we supplied", "另行提供的词向量"),
}
_OPERATORS = {NEGATOR: Both("negation", "否定"), DEGREE: Both("degree", "程度"), CONTRAST: Both("contrast", "转折")}
_GROUPS = {
    "positive": ("positive word", "正面词"),
    "negative": ("negative word", "负面词"),
    "cue": ("cue", "线索词"),
    "neutral": ("neutral word", "中性词"),
}


def methods_paragraph(lexicon: Lexicon) -> Both:
    sentences = [*_inputs(lexicon), *_lists(lexicon)]
    if lexicon.has_sentiment:
        sentences += [*_weighing(lexicon), *_weights(lexicon)] if lexicon.method.weighs else _cswp(lexicon)
        sentences += _result(lexicon)
    sentences += _categories(lexicon)
    return Both(" ".join(sentence.en for sentence in sentences), "".join(sentence.zh for sentence in sentences))


def _inputs(lexicon: Lexicon) -> Iterator[Both]:
    provenance = lexicon.compiled.provenance
    counts, program = Counter(provenance.counts), f"lexc {provenance.versions.get('lexc', '')}".strip()
    if not counts:
        yield Both(
            f"We built the lexicon with {program}, using no corpus.", f"本研究使用 {program} 构建词典，未使用语料。"
        )
        return
    yield Both(
        f"We built the lexicon with {program} from {counted(counts['texts'], 'text')} ({counts['tokens']:,} tokens).",
        f"本研究使用 {program}，基于 {counts['texts']:,} 篇文本（共 {counts['tokens']:,} 词）构建词典。",
    )
    kinds = (("duplicates", "duplicate text", "重复文本"), ("empty", "empty text", "空文本"))
    if skipped := [Both(counted(counts[key], en), f"{zh} {counts[key]:,} 篇") for key, en, zh in kinds if counts[key]]:
        en, zh = in_series(skipped)
        yield Both(f"We first left out {en}.", f"此前已剔除{zh}。")
    if provenance.settings.get("segmented"):
        yield Both("The texts were already segmented into words.", "文本事先已分词。")
    else:
        en, zh = (" and a user dictionary", "及自定义词典") if lexicon.compiled.user_dictionary else ("", "")
        yield Both(
            f"The texts were read in simplified characters, and segmented with jieba{en}.",
            f"文本统一为简体字，并用 jieba {zh}分词。",
        )
    if 0 < (sampled := counts["sampled_tokens"]) < counts["tokens"]:
        yield Both(
            f"Contexts were measured on a sample of {sampled:,} tokens.", f"上下文统计基于 {sampled:,} 词的样本。"
        )


def _lists(lexicon: Lexicon) -> Iterator[Both]:
    lines = lexicon.program.words.values()
    if size := sum(line.place.startswith(_VOCABULARY) and abs(line.score) >= SENTIMENT_THRESHOLD for line in lines):
        yield Both(
            f"We began with lexc's own {size:,} sentiment words, which language models scored from −1 to +1.",
            f"词典以 lexc 自带的 {size:,} 个情感词为基础，其分数（−1 至 +1）由语言模型标注。",
        )
    own = Counter(line.file == DECISIONS.name for line in lines if is_own(line.place))
    if files := ", ".join(name for name in own_files(lexicon) if name != DECISIONS.name):
        en, zh = f"We applied rules of our own ({files})", f"本研究使用了自编规则（{files}）"
        if scored := own[False]:
            en, zh = f"{en}, which list {counted(scored, 'word')}", f"{zh}，其中为 {scored:,} 个词直接赋分"
        yield Both(f"{en}.", f"{zh}。")
    if own[True]:
        yield Both(f"We decided {counted(own[True], 'word')} in a review.", f"经审核判定的词有 {own[True]:,} 个。")
    if lexicon.compiled.provenance.inputs_of("words"):
        yield Both("Each word of a list that we supplied was given an entry.", "指定词表中的每个词均收为词条。")


def _seed_likeness(lexicon: Lexicon) -> list[Both]:
    provenance = lexicon.compiled.provenance
    positive, negative = (len(provenance.seeds.get(side, ())) for side in ("positive", "negative"))
    if not (positive and negative and (vectors := _VECTORS.get(provenance.settings.get("embedding", "")))):
        return []
    en = f"their similarity to {positive} positive and {negative} negative seed words in {vectors.en}"
    return [Both(en, f"与种子词的相似度（正面 {positive} 个，负面 {negative} 个；采用{vectors.zh}）")]


def _weighing(lexicon: Lexicon) -> Iterator[Both]:
    judged = (*lexicon.compiled.entries, *lexicon.compiled.set_aside)
    heard = {piece.source for e in judged if e.decided_by not in highlights.STATED for piece in e.evidence}
    if sources := [source for name, source in _SOURCES.items() if name in heard] + _seed_likeness(lexicon):
        en, zh = in_series(sources)
        yield Both(f"Unlisted words were judged by {en}.", f"未收录词的褒贬依据{zh}判定。")
    if learned := len(highlights.learned(lexicon)):
        least = lexicon.compiled.provenance.settings.get("min-count", 1)
        yield Both(
            f"This found {counted(learned, 'sentiment word')} in the corpus (with the minimum count set to {least}).",
            f"由此在语料中识别出 {learned:,} 个情感词（最低词频设为 {least}）。",
        )


def _weights(lexicon: Lexicon) -> Iterator[Both]:
    provenance = lexicon.compiled.provenance
    if not provenance.counts:
        return
    if any(note.startswith(LABELS_READ) for note in provenance.notes):
        yield Both(
            "Each word's weight in this field was fitted to the texts' labels by logistic regression.",
            "各词在本领域的权重以文本标签为目标，用逻辑回归拟合。",
        )
    else:
        yield Both(
            "No labels were used: each word's weight in this field was estimated from the tone of the other words in "
            "its texts.",
            "构建过程未使用文本标签：各词在本领域的权重依据同一文本中其他词的倾向估计。",
        )
    if topics := sum(is_topic(found.entry) for found in words_set_aside(lexicon).values()):
        yield Both(
            f"We set aside {counted(topics, 'sentiment word')} that the corpus uses as subjects, names or terms.",
            f"有 {topics:,} 个情感词在语料中用作话题、名称或术语，不计为评价。",
        )
    if overturned := len(lexicon.compiled.corrected):
        yield Both(
            f"The labels overturned the general polarity of {counted(overturned, 'word')}.",
            f"有 {overturned:,} 个词的通用极性被标签推翻。",
        )
    if pairs := sum(pair.origin == "corpus" for pair in lexicon.pairs):
        yield Both(
            f"The polarity of {counted(pairs, 'pair')} of a target and an adjective was learned from nearby opinions.",
            f"另依据邻近的评价，学得 {pairs:,} 组“评价对象—形容词”搭配的极性。",
        )


def _cswp(lexicon: Lexicon) -> Iterator[Both]:
    provenance = lexicon.compiled.provenance
    has_thesaurus = lexicon.program.thesaurus or provenance.inputs_of("synonyms")
    steps = [Both("rules over their morphemes", "语素规则"), *[_SOURCES["synonyms"]] * bool(has_thesaurus)]
    steps += _seed_likeness(lexicon)
    en, zh = ("the corpus's adjectives", "语料中的形容词") if provenance.counts else ("words", "各词")
    yield Both(
        f"Following the CSWP method of Niu, Sun and Mo, {en} were scored by "
        f"{', or else by '.join(step.en for step in steps)}.",
        f"按照 Niu、Sun 和 Mo 的 CSWP 方法，{zh}{'依次' * (len(steps) > 1)}依据{in_series(steps).zh}赋分。",
    )


def _result(lexicon: Lexicon) -> Iterator[Both]:
    entries, program = lexicon.compiled.entries, lexicon.program
    tally = Counter(map(group_of, entries))
    en, zh = in_series(
        [Both(counted(tally[g], en), f"{zh} {tally[g]:,} 个") for g, (en, zh) in _GROUPS.items() if tally[g]]
        or [Both("no entries", "词条 0 个")]
    )
    if tally["cue"]:
        en += " (a cue is a neutral word that leans to one side in the corpus)"
        zh += "（线索词指本身中性、但在语料中偏向一方的词）"
    if lexicon.compiled.provenance.counts:
        attested = sum(bool(entry.frequency) for entry in entries)
        en, zh = f"{en}; the corpus holds {attested:,} of them", f"{zh}，其中 {attested:,} 个见于语料"
    yield Both(f"The lexicon has {en}.", f"词典共收录{zh}。")
    en, zh = in_series([name for key, name in _OPERATORS.items() if program.members(key)])
    en, zh = (f", after rules for {en}", f"经{zh}规则处理后，") if en else ("", "")
    damping, band = program.tuned.damping, program.tuned.neutral_band
    yield Both(
        f"A text's score is the sum of its opinions' weights{en}{',' * bool(en)} divided by the sum of their absolute "
        f"values plus {damping:g}. A text is neutral if it has no opinion, or if its score is within {band:g} of zero.",
        f"{zh}文本得分为其中各处评价的权重之和，除以权重绝对值之和加 {damping:g}；"
        f"不含评价或得分绝对值不超过 {band:g} 的文本记为中性。",
    )
    if tally["cue"]:
        yield Both("Cues enter both sums, up to a limit.", "线索词在一定限度内计入上述两项求和。")


def _categories(lexicon: Lexicon) -> Iterator[Both]:
    if categories := lexicon.categories:
        terms = len({term for members in categories.values() for term in members})
        packs = [name for name in rule_files(lexicon) if not is_own(name)]
        places = (line.place for category in lexicon.program.categories.values() for line in category.lines)
        yield Both(
            f"The lexicon counts {counted(len(categories), 'category', 'categories')} with {counted(terms, 'term')}.",
            f"词典设有 {len(categories):,} 个类别，共含 {terms:,} 个词语。",
        )
        if any(place.startswith(tuple(packs)) for place in places):
            yield Both(
                "The terms that come with lexc were written by language models.", "其中 lexc 自带的词语由语言模型编写。"
            )
