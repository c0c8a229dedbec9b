// One word: its reason, its sums, its sentences, and the lines that would correct it.

const USUAL_STRENGTH = 0.6;
const dialog = byId("word");

function quotation(tag, sentence, word) {
  const parts = sentence.split(word).flatMap((part) => [element("mark", "", word), part]);
  return element(tag, { lang: "zh" }, parts.slice(1));
}

function reasonOf(entry) {
  const was =
    entry.packScore === null
      ? ""
      : say(
          ` Your rules changed it: the pack alone gives ${signed(entry.packScore, 2)}.`,
          `你的规则改动了它：单看自带规则包，分数是 ${signed(entry.packScore, 2)}。`,
        );
  return say(...data.reasons[entry.reason]) + was;
}

function sum(id, title, meaning, total, terms, lean) {
  const line = ([name, amount, place, grounds]) => {
    const [label, explained] = data.terms[name] ?? [
      [name, name],
      ["", ""],
    ];
    const behind = name === "corpus" && lean ? say(...lean) : `${place} ${grounds}`.trim();
    return element(
      "tr",
      "",
      element("th", "", say(...label)),
      element("td", "number", signed(amount)),
      element("td", "", say(...explained), behind && element("div", "faint", behind)),
    );
  };
  const closing = element(
    "tr",
    "",
    element("th", "", title),
    element("td", `number ${sideOf(total)}`, signed(total)),
    element("td", "", meaning),
  );
  return element(
    "table",
    { id, className: "sum" },
    element("tbody", "", terms.map(line)),
    element("tfoot", "", closing),
  );
}

function facts(entry) {
  const chance = `${Math.round(100 * entry.confidence)}%`,
    structure = data.structures[entry.structure];
  const isLeanShown = [...entry.scoreTerms, ...entry.weightTerms].some(([name]) => name === "corpus");
  return [
    entry.frequency > 0 &&
      say(`Uses in the corpus: ${counted(entry.frequency)}`, `在语料中出现 ${counted(entry.frequency)} 次`),
    entry.confidence > 0 &&
      say(`Confidence, the chance that its side is right: ${chance}`, `把握（褒贬判断正确的可能性）：${chance}`),
    structure &&
      say(`Structure, which says nothing of its side: ${structure[0]}`, `构词方式（与褒贬无关）：${structure[1]}`),
    entry.lean &&
      !isLeanShown &&
      say(`With no say in its figures, ${entry.lean[0]}`, `${entry.lean[1]}（未计入分数和权重）`),
  ]
    .filter(Boolean)
    .map((fact) => element("li", "", fact));
}

function corrections(entry) {
  const template = entry.line || `word ${entry.word} -> {}`,
    at = template.lastIndexOf("{}");
  return [USUAL_STRENGTH, -USUAL_STRENGTH, 0].map((score) => {
    const line = element("code", "", template.slice(0, at) + (score ? signed(score, 1) : "0") + template.slice(at + 2));
    const button = element("button", { onclick: () => copy(line, button) }, say("Copy", "复制"));
    return element(
      "tr",
      "",
      element("th", sideOf(score), say(...KINDS[sideOf(score)])),
      element("td", "", line),
      element("td", "", button),
    );
  });
}

function openWord(entry) {
  const isWeighed = entry.weight !== entry.score;
  dialog.replaceChildren(
    element(
      "div",
      "",
      element(
        "h2",
        { id: "word-title" },
        element("span", { lang: "zh" }, entry.word),
        element("small", entry.kind, say(...KINDS[entry.kind])),
        element("button", { onclick: () => dialog.close() }, say("Close", "关闭")),
      ),
      element("p", "", reasonOf(entry)),
      entry.examples.map((sentence) => quotation("blockquote", sentence, entry.word)),
      sum(
        "score-sum",
        say("Score", "分数"),
        say("What it means, from −1 to +1.", "词义的褒贬和强弱，从 −1 到 +1。"),
        entry.score,
        entry.scoreTerms,
        entry.lean,
      ),
      isWeighed &&
        sum(
          "weight-sum",
          say("Weight", "权重"),
          say("What it counts for in a text.", "它在文本中的分量。"),
          entry.weight,
          entry.weightTerms,
          entry.lean,
        ),
      element("ul", "faint", facts(entry)),
      element("h3", "", say("To correct it", "如何修改")),
      element(
        "p",
        "faint",
        say(
          "Add one of these lines to reviewed.rules, with any score, and build again.",
          "把其中一行加到 reviewed.rules（分数可以自己定），再重新构建。",
        ),
      ),
      element("table", "corrections", corrections(entry)),
    ),
  );
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  if (target === dialog) return dialog.close();
  const { word, row: kind } = target.closest("[data-word]")?.dataset ?? {};
  if (word === undefined) return;
  const key = fold(word),
    alike = entries.filter((entry) => keyOf(entry) === key && (!kind || entry.kind === kind));
  if (alike.length) openWord(alike.find((entry) => entry.word === word) ?? alike[0]);
  else showInTable({ query: word });
});
