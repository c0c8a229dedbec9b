// The editor, with diagnostics in place, and what the edits changed.

/** By file: the text that was loaded, and what has been made of it. They outlast a change of screen or language. */
const drafts = new Map();
const isUnsaved = (draft) => draft.text !== draft.base;
let openFile = null;
const DIAGNOSTICS_LISTED = 30;
const diagnosis = ({ code }) => (language === "zh" ? DIAGNOSES[code] : null);

const SNIPPETS = {
  word: "word 拉胯 翻车 -> -0.8",
  phrase: 'phrase put_right: "修好了" ..2 blame -> -blame\n    like 很快就修好了漏水的龙头',
  category: "category 数字化 = 数字化 大数据 云计算",
  aspect: "aspect 停车 = 停车场 车位",
  finance: "import zh.finance",
  emotions: "import zh.emotions",
};

function rulesScreen() {
  let names = [], unsavedDiagnostics = [];
  const draft = () => drafts.get(openFile) ?? { base: "", text: "" };
  const backdrop = h("div.backdrop", { ariaHidden: "true" }), tabs = h("div.tabs"), problems = h("div.stack"), clash = h("div");
  const area = h("textarea", {
    spellcheck: false, wrap: "off", ariaLabel: t("screen.rules"), readOnly: true,
    oninput: (event) => {
      draft().text = area.value;
      draw();
      revealCaret();
      if (!event?.isComposing) checkSoon();
    },
  });
  area.addEventListener("compositionend", checkSoon);
  const box = h("div.editor", h("div.layers", backdrop, area));
  const saveButton = button([t("save"), " ", h("kbd", "Ctrl+S")], save, "primary");

  const diagnostics = () => (isUnsaved(draft()) ? unsavedDiagnostics : state.diagnostics);

  function lineNode(text, found) {
    if (!found) return h(text.trimStart().startsWith("#") ? "div.comment" : "div", text);
    const characters = [...text], start = found.column - 1, end = start + found.length;
    const [before, marked, after] = [[0, start], [start, end], [end]].map((span) => characters.slice(...span).join(""));
    return h(`div.${found.severity}`, before, h("u", marked || " "), after, h("em", diagnosis(found) ?? found.message));
  }

  /** The text area is as large as its text, so it is the box around it that must scroll. */
  function revealCaret() {
    const line = backdrop.children[area.value.slice(0, area.selectionEnd).split("\n").length - 1];
    const top = line.offsetTop, lowest = top + 2 * line.offsetHeight - box.clientHeight;
    box.scrollTop = Math.max(lowest, Math.min(box.scrollTop, top));
  }

  function draw() {
    const lines = draft().text.split("\n"), all = diagnostics();
    // One that is about an older text would mark the wrong words.
    const here = all.filter(({ file, line, source }) => file === openFile && lines[line - 1] === source);
    const nodes = [...backdrop.children];
    lines.forEach((text, at) => {
      const found = here.find(({ line }) => line === at + 1), drawn = JSON.stringify([text, found]);
      if (nodes[at]?.drawn === drawn) return;
      const node = Object.assign(lineNode(text, found), { drawn });
      nodes[at] ? nodes[at].replaceWith(node) : backdrop.append(node);
    });
    nodes.slice(lines.length).forEach((node) => node.remove());
    redraw(problems, all.slice(0, DIAGNOSTICS_LISTED).map(({ file, line, severity, message, hint, code }) => h(`p.diagnostic.${severity}`,
      h("b", diagnosis({ code }) ?? t(severity)), placeLink(`${file}:${line}`, names.includes(file)), h("span", message), h("span.note", hint))));
    redraw(tabs, names.map((name) => Object.assign(
      button(name + (drafts.has(name) && isUnsaved(drafts.get(name)) ? " •" : ""), () => open({ name })),
      { ariaPressed: String(name === openFile) })));
    saveButton.disabled = !isUnsaved(draft());
  }

  function put(name, base, text = base) {
    drafts.set(name, { base, text });
    if (name !== openFile) return;
    const { selectionStart, selectionEnd } = area;
    if (area.value !== text) {
      area.value = text;
      area.setSelectionRange(selectionStart, selectionEnd);
    }
    area.readOnly = false;
    draw();
  }

  const check = coalesced(async () => {
    unsavedDiagnostics = isUnsaved(draft()) ? await ask("check", { name: openFile, text: draft().text }) : [];
    draw();
  });
  let typingTimer;
  function checkSoon() {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(check, 50);
  }

  /** Unsaved text stays as it is. Saving merges it with whatever the file has gained. */
  async function load(name) {
    const found = await ask("file", { name }), kept = drafts.get(found.name);
    [names, openFile] = [found.names, found.name];
    kept && isUnsaved(kept) ? put(openFile, kept.base, kept.text) : put(openFile, found.text);
  }

  const open = ({ name = openFile, line } = {}) => inTurn(async () => {
    if (name !== openFile) fill(clash);
    await load(name);
    check();
    if (!line) return;
    const lines = area.value.split("\n"), start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    area.focus({ preventScroll: true });
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    revealCaret();
  });

  function save() {
    const name = openFile;
    inTurn(async () => {
      const { base, text } = drafts.get(name);
      try {
        const stored = await ask("save", { name, base, text }), typedSince = drafts.get(name).text;
        typedSince === text ? put(name, stored) : put(name, text, typedSince);
        fill(clash);
        toast(t(stored === text ? "saved" : "merged", name));
      } catch (error) {
        if (error.code !== "conflict") throw error;
        showClash(name, (await ask("file", { name })).text);
      }
    });
  }

  function showClash(name, theirs) {
    const settle = (text) => (put(name, theirs, text), fill(clash));
    fill(clash, h("section.card.clash", h("p.bad", t("clash", name)), h("pre", theirs),
      h("div.row",
        button(t("takeTheirs"), () => settle(theirs)),
        button(t("keepMine"), () => (settle(drafts.get(name).text), save())))));
  }

  function insert(snippet) {
    // An import goes after the others, since a file's own lines must come after it.
    const imports = snippet.startsWith("import") && [...area.value.matchAll(/^import .*\n?/gm)].at(-1);
    const at = imports ? imports.index + imports[0].length : area.value.length;
    area.focus();
    area.setRangeText(`${at && area.value[at - 1] !== "\n" ? "\n" : ""}${snippet}\n`, at, at, "end");
    area.oninput();
  }
  const snippets = Object.entries(SNIPPETS).map(([name, text]) => button(t(`snippet.${name}`), () => insert(text), "chip"));

  // The rules alone answer at once. The build's own comparison takes their place when it comes.
  let lookedAt = state.compiled;
  const score = (value) => (value === null ? "–" : figure(value));
  const early = h("div.panel.early"), earlyTexts = h("div.panel.early");
  const lookEarly = coalesced(async () => {
    const { built } = state, { words: rows, sentences, count, tried } = await ask("first_look");
    if (state.built !== built || !state.busy) return;
    fill(early, rows.length > 0 && [h("p.note.waiting", t("firstLook")),
      table([t("word"), t("before"), t("after")], rows.map(([word, old, now]) => [wordLink(word), score(old), score(now)]))]);
    fill(earlyTexts, count > 0 && [h("p.note.waiting", t("firstLook")), note(t("sentencesMoved", count, tried)),
      sentences.map(([text, old, now]) =>
        button([h("span.row", score(old), "→", score(now)), h("span.clamped", text)], () => go("sentence", text), "quote"))]);
  });

  function stateChanged() {
    draw();
    changed.hidden = !state.built;
    if (state.built && state.busy && state.compiled !== lookedAt) lookEarly();
    if (!state.busy && words.node.ariaBusy !== "true") fill(early);
    if (!state.busy && words.node.ariaBusy !== "true" && texts.node.ariaBusy !== "true") fill(earlyTexts);
    texts.node.classList.toggle("stale", state.busy);
    lookedAt = state.compiled;
  }

  const words = panel(() => ask("changed_words", { language }), (found) => {
    if (!state.busy) fill(early);
    if (!found) return note(t("noChangesYet"));
    return [
      note(t("wordsChanged", found.count, found.side_effects)),
      found.rows.length > 0 && table([t("word"), t("before"), t("after"), t("cause")], found.rows.map((row) =>
        [wordLink(row.word), score(row.old), score(row.new), h("code", row.cause)])),
      found.grammar.length > 0 && [h("h3", t("grammarChanged")), found.grammar.map((line) => h("p", h("code", line)))],
      found.categories > 0 && note(t("categoriesChanged", found.categories)),
    ];
  });

  const texts = panel(() => ask("changed_texts"), (found) => {
    if (!state.busy) fill(earlyTexts);
    const { accuracy, earlier_accuracy: earlier, rows, count } = found;
    const verdict = ({ label, new: [, polarity] }) => label !== 0 && h("small", t("labelled", t(sideOf(label))), sideOf(label) === polarity ? " ✓" : " ✗");
    return [
      accuracy !== null && [
        h("p.accuracy", t("accuracy"), earlier !== null && h("span.note", `${percent(earlier)} →`),
          h(`b.${earlier === null ? "" : sideOf(accuracy - earlier)}`, percent(accuracy))),
        note(t("aboutAccuracy")),
      ],
      note(count === null ? t("noChangesYet") : t("textsChanged", count, found.texts)),
      found.texts < found.total && note(t("sampled", found.texts, found.total)),
      rows.map((row) => button([
        h("span.row", polarityTag(row.old[1]), "→", polarityTag(row.new[1]), verdict(row)), h("span.clamped", row.text),
      ], () => go("sentence", row.text), "quote")),
    ];
  });

  const changed = h("div.stack.changes", card(t("changedWords"), early, words.node), card(t("changedTexts"), earlyTexts, texts.node));
  return {
    node: h("div.split.even",
      h("div.stack", h("div.row.spread", tabs, saveButton), clash,
        box, problems, h("div.chips", h("span.note", t("insert")), snippets)),
      changed),
    isOpen: () => state.configured,
    shown: open,
    saved: coalesced(() => inTurn(() => load(openFile))),
    stateChanged,
    built: () => words.refresh().then(texts.refresh),
    save,
  };
}
