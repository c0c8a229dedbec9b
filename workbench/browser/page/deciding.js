// A list that is worked through with a key a decision: for words, and for a category's proposals.

const lineOf = (row, decisions) => decisions.get(row.key)?.line ?? null;

/**
 * `columns` are pairs of a heading and a function that draws a row's cell. Each of `actions` has a name, its keys and
 * a choice. `send` writes a choice, `mark` shows a decision, and `selected` hears of the row that is now current.
 */
function decidingList({ columns, actions, send, mark, selected }) {
  const body = h("tbody"), pending = new Map();
  /** The lines of reviewed.rules, by the key of each row. */
  let decisions = new Map();
  const head = h("thead", h("tr", [...columns.map(([name]) => name), t("decision")].map((name) => h("th", name))));
  const list = { rows: [], at: 0, show, update, decide, key, move };
  list.node = h("div.list", h("table", { role: "grid" }, head, body));
  list.buttons = h("div.actions", actions.map(({ name, keys, choice, kind }) =>
    button([name, " ", h("kbd", keys[0].replace("Delete", "Del"))], () => decide(choice), kind)));

  function draw(at) {
    const row = list.rows[at], made = decisions.get(row.key);
    const decision = pending.get(row.key) ? h("span.note", "…") : made && mark(made);
    fill(body.rows[at], [...columns.map(([, cell]) => cell(row)), decision].map((cell) => h("td", cell)));
  }

  function show(rows, at = 0) {
    const hadFocus = body.contains(document.activeElement);
    fill(body, rows.map((_, number) => h("tr", { tabIndex: -1, onclick: () => move(number) })));
    update(rows);
    move(at, hadFocus);
  }

  function update(rows) {
    list.rows = rows;
    rows.forEach((_, at) => draw(at));
  }

  function move(to, takesFocus = true) {
    Object.assign(body.rows[list.at] ?? {}, { tabIndex: -1, ariaSelected: "false" });
    list.at = Math.max(0, Math.min(to, list.rows.length - 1));
    const node = body.rows[list.at];
    if (node) Object.assign(node, { tabIndex: 0, ariaSelected: "true" });
    if (takesFocus) node?.focus({ preventScroll: true });
    if (takesFocus) node?.scrollIntoView({ block: "nearest" });
    else if (!to) list.node.scrollTop = 0;
    selected(list.rows[list.at]);
  }

  const drawKey = (key) => list.rows.forEach((row, at) => row.key === key && draw(at));

  function decide(choice) {
    const row = list.rows[list.at];
    // Rows that are about to be replaced are not what the key was meant for.
    if (!row || !list.node.offsetParent || list.node.ariaBusy === "true") return;
    pending.set(row.key, (pending.get(row.key) ?? 0) + 1);
    draw(list.at);
    move(list.at + (choice !== null));
    inTurn(async () => {
      try {
        const made = await send(row, choice, lineOf(row, decisions));
        made ? decisions.set(row.key, made) : decisions.delete(row.key);
        toast(made ? t("wrote", made.line) : t("withdrawn", row.word));
      } finally {
        pending.set(row.key, pending.get(row.key) - 1);
        drawKey(row.key);
      }
    });
  }

  /** Returns the first row whose decision has changed. */
  async function reload() {
    const before = decisions;
    decisions = new Map(Object.entries(await ask("decisions")));
    const changed = [...list.rows.keys()].filter((at) => lineOf(list.rows[at], before) !== lineOf(list.rows[at], decisions));
    changed.forEach(draw);
    return changed[0];
  }
  list.saved = coalesced(() => inTurn(reload));
  list.undone = async () => move((await reload()) ?? list.at);

  function key(event) {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -Infinity, End: Infinity }[event.key];
    const action = actions.find(({ keys }) => keys.some((name) => name.toLowerCase() === event.key.toLowerCase()));
    if (step) move(list.at + step);
    // A key that is held down must not decide a whole list.
    else if (action && !event.repeat) decide(action.choice);
    return Boolean(step || action);
  }

  return list;
}
