// Words proposed for a category, to accept or reject.

function growScreen() {
  let categories = new Map(), category = null, grown = null;
  const choosing = h("div.row"), members = h("div.stack"), heading = h("h2.word"), evidence = h("div.stack"), notes = h("div");
  const list = decidingList({
    columns: [
      [t("word"), (row) => [h("b", row.word), row.is_new && h("span.tag", t("newTerm"))]],
      [t("nearest"), (row) => row.nearest.join(" ")],
      [t("uses"), (row) => row.frequency?.toLocaleString("en")],
    ],
    actions: [
      { name: t("accept"), keys: ["A", "+"], choice: true, kind: "positive" },
      { name: t("reject"), keys: ["R", "-"], choice: false, kind: "negative" },
      { name: t("withdraw"), keys: ["Delete", "Backspace"], choice: null },
    ],
    send: (row, accepted, seen) => ask("decide_member", { category: row.category, word: row.word, accepted, seen }),
    mark: ({ score }) => h(`span.tag.${score ? "positive" : "negative"}`, t(score ? "accepted" : "rejected")),
    selected: (row) => fill(heading, row?.word) && fill(evidence, row && [
      row.nearest.length > 0 && h("p", t("isLike", listed(row.nearest))),
      row.example ? button(row.example, () => go("sentence", row.example), "quote") : note(t("noExamples")),
    ]),
  });
  const work = h("div.split.short", { hidden: true },
    h("div", list.node, note(t("listKeys"))), h("aside.card", heading, list.buttons, evidence, members));

  const propose = coalesced(async () => {
    grown = category;
    work.hidden = true;
    fill(notes, waiting());
    await changes;
    const found = await ask("grow", { category, language }).finally(() => fill(notes));
    fill(notes, found.notes.map(note));
    work.hidden = !found.rows.length;
    list.show(found.rows);
    if (document.activeElement.matches("body, button")) list.move(0);
  });

  const load = coalesced(async () => {
    categories = new Map(await ask("categories"));
    if (!categories.has(category)) category = state.busy && category ? category : [...categories.keys()][0] ?? null;
    adding.open ||= !categories.size;
    draw();
    if (categories.has(category) && category !== grown) propose();
  });

  function draw() {
    const names = [...categories.keys()].map((name) => [name, name]), own = categories.get(category) ?? [];
    redraw(choosing, names.length > 0 && [
      field(t("category"), select(names, category, (name) => ((category = name), draw(), propose()))),
      button(t("proposeAgain"), propose),
    ]);
    fill(members, h("h3", t("members", own.length)), h("div.chips", own.slice(-60).map((word) => h("span.chip", word))));
  }

  const name = h("input", { required: true, maxLength: 60, placeholder: t("categoryExample") });
  const seeds = h("input.long", { required: true, placeholder: "早餐 自助餐 餐厅" });
  function add(event) {
    event.preventDefault();
    inTurn(async () => {
      const words = seeds.value.split(/[\s,，、;；]+/).filter(Boolean);
      toast(t("wrote", await ask("add_category", { name: name.value.trim(), members: words })));
      [category, grown, adding.open] = [name.value.trim(), null, false];
      event.target.reset();
      document.activeElement.blur();
      fill(notes, waiting());
    });
  }
  const adding = h("details", h("summary", t("newCategory")),
    h("form.row", { onsubmit: add }, field(t("name"), name), field(t("firstMembers"), seeds), h("button.primary", t("add"))));

  return {
    node: h("div.stack", note(t("growIntro")), choosing, adding, notes, work),
    built: load,
    saved: list.saved,
    undone: list.undone,
    key: list.key,
  };
}
