from pathlib import Path

import click

from lexc.cli import options
from lexc.cli.messages import say
from lexc.runtime.text.listing import counted


@click.group("learn")
def command() -> None:
    """Learn editable lists and models from labelled words.

    \b
    Example:
      lexc learn morphemes scored.csv -o learned
    """


@command.command("morphemes")
@click.argument("scored", nargs=-1, type=options.PATH)
@options.plain_lists
@click.option("--sheet", metavar="NAME", multiple=True, help="Read this sheet of a workbook. Repeatable.")
@click.option("-o", "--output", type=options.PATH, metavar="FOLDER", required=True, help="Where the lists go.")
@click.option("--prior", type=options.PATH, metavar="FILE", multiple=True, help="Scored morphemes to start from.")
@click.option("--unweighted", is_flag=True, help="Summarise two plain sets of characters, as CSWP does.")
@click.option("--privative", metavar="MORPHEME", multiple=True, help="In place of the default pack's privatives.")
@click.option("--credit", metavar="TEXT", help="The comment that heads each file; by default, the inputs' names.")
@click.option("--force", is_flag=True, help="Replace lists that are there already.")
@options.encoding
def morphemes(
    scored: tuple[Path, ...],
    positive: tuple[Path, ...],
    negative: tuple[Path, ...],
    neutral: tuple[Path, ...],
    sheet: tuple[str, ...],
    output: Path,
    prior: tuple[Path, ...],
    unweighted: bool,
    privative: tuple[str, ...],
    credit: str | None,
    force: bool,
    encoding: str | None,
) -> None:
    """Learn weighted morphemes from SCORED words (tables, or rule files with `word` lines) and from plain lists.

    \b
    Example:
      lexc learn morphemes --positive good.txt --negative bad.txt -o learned
    """
    from lexc.compiler.compilation import compile_rules
    from lexc.compiler.sources import pack_path
    from lexc.runtime.files.atomic import refuse_overwriting
    from lexc.runtime.model.errors import InputError
    from lexc.runtime.model.program import PRIVATIVE
    from lexc.runtime.text.script import is_han, normalize_all
    from lexc.runtime.text.terminal import printable
    from lexc.workbench.learning.labelled import labelled_words
    from lexc.workbench.learning.lists import RULE_FILE, list_files, write_files
    from lexc.workbench.learning.morphemes import learn_weights, summarise

    inputs = [*scored, *positive, *negative, *neutral]
    words = labelled_words(scored, options.with_scores(positive, negative, neutral), encoding, sheet)
    pack = compile_rules(pack_path("zh.privatives")).program
    privatives = normalize_all(privative) or list(pack.members(PRIVATIVE))
    if not all(map(is_han, privatives)):
        raise InputError("a privative is written in Chinese characters.")
    start = {morpheme.word: morpheme.score for morpheme in labelled_words(prior, [], encoding)} if prior else {}
    lists = summarise(words, privatives) if unweighted else learn_weights(words, privatives, start, pack.tuned)
    credit = credit or f"Learned by `lexc learn morphemes` from {', '.join(path.name for path in inputs)}."
    files = list_files(lists, privatives, output, printable(credit))
    refuse_overwriting(list(files), [*inputs, *prior])
    if not force and (taken := [path for path in files if path.exists()]):
        raise InputError(f"{taken[0]} exists, and may hold your edits. Add --force to replace it.")
    write_files(files)
    sizes = ", ".join(f"{len(members):,} {name}" for name, members in lists.items())
    say(
        f"From {counted(len({word.word for word in words}), 'word')}: {sizes}. Import {output / RULE_FILE} to use them."
    )


@command.command("types")
@click.argument("typed", nargs=-1, required=True, type=options.PATH)
@click.option("-o", "--output", type=options.PATH, metavar="MODEL.json", help="Where the model goes.")
@click.option("--thesaurus", type=options.PATH, metavar="FILE", help="Cilin, or any file that --synonyms takes.")
@click.option("--vectors", type=options.PATH, metavar="FILE", help="Vectors of characters, in word2vec's format.")
@click.option("--estimates", type=options.PATH, metavar="FILE", help="Another model's types, to learn from as well.")
@click.option(
    "--folds", type=click.IntRange(0), default=10, metavar="N", help="Of cross-validation: 10, or 0 for none."
)
@click.option("--credit", metavar="TEXT", help="What the model says of its sources; by default, their names.")
@click.option("--force", is_flag=True, help="Replace a file that is there already.")
@options.encoding
def types(
    typed: tuple[Path, ...],
    output: Path | None,
    thesaurus: Path | None,
    vectors: Path | None,
    estimates: Path | None,
    folds: int,
    credit: str | None,
    force: bool,
    encoding: str | None,
) -> None:
    """Learn a model of compound types from TYPED words, and cross-validate it.

    TYPED is a table with the columns `word` and `type`, lines of a type and its words, or the ACBiMA corpus.

    \b
    Example:
      lexc learn types typed.txt -o model.json
    """
    from lexc.runtime.files.atomic import refuse_overwriting, replacing
    from lexc.runtime.model.errors import InputError
    from lexc.runtime.model.type_model import encode_model
    from lexc.runtime.text.terminal import printable
    from lexc.workbench.learning.characters import Resources, jieba_dictionary, thesaurus_classes
    from lexc.workbench.learning.typed import estimated_types, typed_words
    from lexc.workbench.learning.types import TypeLearner, cross_validate

    if folds == 1 or not (folds or output):
        raise click.UsageError("give --folds 2 or more, or --folds 0 and -o MODEL.json.")
    inputs = [*typed, *filter(None, (thesaurus, vectors, estimates))]
    if output:
        refuse_overwriting([output], inputs)
        if output.suffix.lower() != ".json":
            raise InputError(f"{output}: a model's name ends in .json.")
        if output.exists() and not force:
            raise InputError(f"{output} exists. Add --force to replace it.")
    words = typed_words(typed, encoding)
    if not words:
        raise InputError(f"{typed[0]} holds no typed compounds.")
    estimated = estimated_types([estimates], encoding) if estimates else {}
    classes = thesaurus_classes(thesaurus, encoding) if thesaurus else {}
    say(f"Learning from {counted(len(words), 'compound')}.")
    learner = TypeLearner([*words, *estimated], Resources(jieba_dictionary(), classes), vectors)
    if folds:
        if estimates:
            say("Cross-validation leaves the estimates out, since their maker may have seen the held-out words.")
        scores = cross_validate(words, learner.classify, folds)
        rows = {f"F {name}": f for name, f in scores.by_type.items()}
        rows |= {"F weighted": scores.weighted_f, "F mean": scores.mean_f, "accuracy": scores.accuracy}
        click.echo("\n".join(["measure\tvalue", *(f"{name}\t{value:.3f}" for name, value in rows.items())]))
    if output:
        credit = credit or f"Learned by `lexc learn types` from {', '.join(path.name for path in inputs)}."
        model = learner.fit(words, estimated, printable(credit))
        with replacing(output) as file:
            file.write(encode_model(model))
        say(printable(f'Use it with `lexc morph --model {output}`, or in a rule file: types from "{output}"'))
