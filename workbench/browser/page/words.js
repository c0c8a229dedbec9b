// The lexicon's words, each with its sentences and its reason, to agree with or to correct.

const LISTINGS = ["commonest", "strongest", "learned", "cues", "aside", "doubtful", "decided"];
const ROWS_AT_A_TIME = 200;

function wordsScreen() {
  let asked = { listing: "commonest", side: 0, query: "", most: ROWS_AT_A_TIME }, isLoaded = false, wantsFocus = false;
  const kindOf = (row) => (row.kind === "sentiment" ? sideOf(row.score) : row.kind.replace("set ", ""));
  const list = decidingList({
    columns: [
      [t("word"), (row) => h("b", row.word)],
      [t("kind"), (row) => h(`span.tag.${kindOf(row)}`, t(kindOf(row)))],
      [t("score"), (row) => figure(row.score)],
      [t("weight"), (row) => figure(row.weight)],
      [t("uses"), (row) => row.frequency.toLocaleString("en")],
    ],
    actions: [
      { name: t("positive"), keys: ["P", "+"], choice: "positive", kind: "positive" },
      { name: t("negative"), keys: ["N", "-"], choice: "negative", kind: "negative" },
      { name: t("neutral"), keys: ["0"], choice: "neutral" },
      { name: t("keep"), keys: ["K"], choice: "keep" },
      { name: t("withdraw"), keys: ["Delete", "Backspace"], choice: null },
    ],
    send: (row, choice, seen) => ask("decide", { word: row.word, choice, seen }),
    mark: ({ score, line }) => h("span.decided", { title: line }, "✓ ", figure(score)),
    selected: drawWord,
  });

  const heading = h("div.heading"), reason = h("p"), filters = h("div.tabs"), about = note(""), count = h("div.row");
  const exact = h("input", { type: "number", min: -1, max: 1, step: "any", required: true });
  const setExactly = (event) => (event.preventDefault(), list.decide(exact.valueAsNumber));
  const sides = [[0, t("bothSides")], [1, t("positive")], [-1, t("negative")]];
  const side = Object.assign(select(sides, 0, (one) => change({ side: one, query: "" })), { ariaLabel: t("side") });
  const search = h("input", {
    type: "search", placeholder: t("searchWords"), ariaLabel: t("searchWords"), maxLength: 100,
    oninput: (event) => event.isComposing || change({ query: search.value }),
    onkeydown: (event) => {
      if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
      change({ query: search.value }, true);
    },
  });
  search.addEventListener("compositionend", () => change({ query: search.value }));

  const evidence = panel(async () => {
    const row = list.rows[list.at];
    return row && ask("word", { word: row.word });
  }, (found) => found && [
    h("h3", t("inYourTexts")),
    found.examples.map(([before, word, after]) =>
      button([before, h("mark", word), after], () => go("sentence", before + word + after), "quote")),
    !found.examples.length && note(t("noExamples")),
    h("details", h("summary", t("allEvidence")), h("pre", found.explanation)),
  ]);
  const detail = h("aside.card", heading, list.buttons,
    h("form.row", { onsubmit: setExactly }, h("label.row.note", t("exactScore"), exact), h("button", t("set"))),
    reason, evidence.node);

  function drawWord(row) {
    detail.hidden = !row;
    if (!row) return;
    fill(heading, h("h2.word", row.word), figure(row.score));
    fill(reason, row.reason);
    if (document.activeElement !== exact) exact.value = row.score;
    evidence.refresh();
  }

  function drawFilters() {
    const tab = (listing) => Object.assign(
      button(t(`list.${listing}`), () => change({ listing, query: "" }, true)),
      { ariaPressed: String(!asked.query && asked.listing === listing) });
    redraw(filters, LISTINGS.map(tab));
    side.selectedIndex = sides.findIndex(([one]) => one === asked.side);
    fill(about, t(asked.query ? "about.search" : `about.${asked.listing}`));
  }

  function change(changes, takesFocus = false) {
    asked = { ...asked, most: ROWS_AT_A_TIME, ...changes };
    if (search.value !== asked.query) search.value = asked.query;
    wantsFocus = takesFocus;
    isLoaded = false;
    drawFilters();
    load();
  }

  // After a build the same words are judged again, so that no row moves under the reader's hands.
  const load = coalesced(async () => {
    const wanted = asked;
    if (isLoaded) {
      const rows = await ask("judge", { asked: list.rows.map((row) => row.word), language });
      if (wanted !== asked) return;
      list.update(rows.map((row, at) => ({ ...row, frequency: row.frequency || list.rows[at].frequency })));
      return drawWord(list.rows[list.at]);
    }
    list.node.ariaBusy = "true";
    const { rows, count: all } = await ask("words", { ...wanted, language });
    if (wanted !== asked) return;
    isLoaded = true;
    list.node.ariaBusy = "false";
    list.show(rows, wanted.most > ROWS_AT_A_TIME ? list.rows.length : 0);
    if (wantsFocus) list.move(list.at);
    const more = () => change({ most: wanted.most + ROWS_AT_A_TIME }, true);
    fill(count, note(all ? t("shown", rows.length, all) : t("noWords")), rows.length < all && button(t("more"), more, "link"));
  });

  return {
    node: h("div.stack", h("div.row.spread", filters, h("div.row", side, search)), about,
      h("div.split.words", h("div", list.node, count, note(t("listKeys")), note(t("scoreAndWeight"))), detail)),
    shown: (wanted) => change({ ...(wanted && { query: "", side: 0 }), ...wanted }, true),
    built: load,
    saved: list.saved,
    undone: list.undone,
    key: (event) => (event.key === "/" ? (search.select(), search.focus(), true) : list.key(event)),
  };
}
