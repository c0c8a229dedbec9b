// Choosing texts and their columns: for the build, and for a file to score.

const ENCODINGS = ["utf-8", "gb18030", "big5", "utf-16"];

/** `chooser.source` holds the choice, as settings of lexc.toml. `changed` hears whether it can be used. */
function sourceChooser(withLabels, changed) {
  const picking = h("div"), details = h("div");
  const chooser = { node: h("div.stack", picking, details), source: { corpus: [] }, stored: {}, load };
  let files = [], isOpen = false;

  async function load() {
    const found = await ask("sources");
    files = found.files;
    chooser.stored = found.source;
    choose({ ...found.source, ...(!withLabels && { "label-column": null }) });
  }

  function choose(source) {
    chooser.source = source;
    changed(false);
    drawPicking();
    inspect();
  }

  const set = (settings) => choose({ ...chooser.source, ...settings });

  async function upload(chosen) {
    if (!chosen.length) return;
    fill(details, h("p.note.waiting", t("copying")));
    try {
      const top = chosen[0].webkitRelativePath.split("/")[0];
      const folder = top ? await ask("folder", { name: top }) : "", paths = [];
      for (const file of chosen.filter((one) => !/(^|\/)(\.|~\$|__MACOSX)/.test(one.webkitRelativePath))) {
        // The names of inner folders may be all that tells two files apart.
        const name = top ? file.webkitRelativePath.slice(top.length + 1) : file.name;
        paths.push(await (await post("upload", file, { name, folder })).json());
      }
      files = (await ask("sources")).files;
      choose({ corpus: folder ? [folder] : paths });
    } catch (error) {
      fill(details);
      // The browser says no more of a file that it cannot read, such as a dropped folder, than of a lost server.
      complain(error.code === "gone" && !state.gone ? new Complaint({ code: "unreadable" }) : error);
    }
  }

  function filePicker(name, properties, kind) {
    const input = h("input", { type: "file", hidden: true, onchange: () => upload([...input.files]), ...properties });
    return [button(name, () => input.click(), kind), input];
  }

  function drawPicking() {
    const { corpus } = chooser.source, isListed = corpus.length === 1 && files.includes(corpus[0]);
    const present = isListed ? [] : [[null, corpus.join(", ") || t("choose")]];
    const choices = [...present, ...files.map((name) => [name, name])];
    const known = select(choices, isListed ? corpus[0] : null, (name) => name && choose({ corpus: [name] }));
    redraw(picking, h("div.drop", { ondrop: (event) => upload([...event.dataTransfer.files]) },
      h("div.row",
        filePicker(t("chooseFile"), { multiple: true }, corpus.length ? "" : "primary"),
        filePicker(t("chooseFolder"), { webkitdirectory: true }),
        (files.length > 0 || corpus.length > 0) && field(t("inProject"), known)),
      note(t("formats"))));
  }

  const inspect = coalesced(async () => {
    const { source } = chooser;
    if (!source.corpus.length) return fill(details);
    details.ariaBusy = "true";
    const found = await ask("preview", { source }).catch((error) => ({ problem: error.message, columns: [] }));
    if (source !== chooser.source) return;
    details.ariaBusy = "false";
    if (found.text != null && found.columns.length > 1 && !found.plain) {
      source["text-column"] = found.columns[found.text];
    }
    drawDetails(source, found);
    changed(!found.problem && found.text != null);
  });

  function drawDetails(source, { columns, rows, text, plain, sheets = [], labels = [], problem }) {
    const named = columns.map((name) => [name, name]), hasColumns = columns.length > 1 && !plain;
    const textColumn = select([[null, t("choose")], ...named], columns[text] ?? null, (name) => set({ "text-column": name }));
    const labelColumn = select([[null, t("none")], ...named], source["label-column"] ?? null, (name) =>
      set({ "label-column": name, "positive-label": [], "negative-label": [] }));
    const anew = (settings) => set({ ...settings, "text-column": null, "label-column": null });
    const sheet = select([[null, t("allSheets")], ...sheets.map((name) => [name, name])], source.sheet?.[0] ?? null,
      (name) => anew({ sheet: name ? [name] : [] }));
    const yesOrNo = (name) => field(t(name), select([[null, t("detect")], [true, t("yes")], [false, t("no")]],
      source[name] ?? null, (value) => anew({ [name]: value })));
    const encodings = [...new Set([...ENCODINGS, source.encoding ?? "utf-8"])].map((name) => [name, name]);
    const encoding = select([[null, t("detect")], ...encodings], source.encoding ?? null, (name) => anew({ encoding: name }));
    const more = { open: isOpen || (Boolean(problem) && !columns.length), ontoggle: (event) => (isOpen = event.target.open) };
    const sample = columns.length > 0 && table(columns, rows);
    if (sample) sample.querySelectorAll(`tr > :nth-child(${(text ?? -1) + 1})`).forEach((cell) => cell.classList.add("chosen"));
    redraw(details, h("div.stack",
      h("div.row",
        sheets.length > 1 && field(t("sheet"), sheet),
        hasColumns && field(t("textColumn"), textColumn),
        hasColumns && withLabels && field(t("labelColumn"), labelColumn)),
      labels.length > 0 && labelSides(labels),
      problem && h("p.bad", t(labels.length ? "sayLabels" : "cannotRead"), h("br"), problem),
      sample && h("div.sample", sample),
      h("details", more, h("summary", t("readingOptions")),
        h("div.row", yesOrNo("header"), yesOrNo("quoted"), field(t("encoding"), encoding)))));
  }

  function labelSides(labels) {
    const named = { 1: chooser.source["positive-label"] ?? [], "-1": chooser.source["negative-label"] ?? [] };
    const sides = labels.map(([label, , side]) => side || ([1, -1].find((one) => named[one].includes(label)) ?? 0));
    const on = (side) => labels.filter((_, at) => sides[at] === side).map(([label]) => label);
    const choices = [[1, t("positive")], [-1, t("negative")], [0, t("neither")]];
    return h("div.row", labels.map(([label, count], at) =>
      field(t("labelMeans", label, count), select(choices, sides[at], (side) => {
        sides[at] = side;
        set({ "positive-label": on(1), "negative-label": on(-1) });
      }))));
  }

  return chooser;
}

function textsScreen() {
  const build = (source) => inTurn(async () => {
    try {
      awaitedBuild = await ask("build", { source, seen: chooser.stored });
      go("overview");
    } catch (error) {
      if (error.code === "conflict") await chooser.load();
      throw error;
    }
  });
  const start = button(t("build"), () => build(chooser.source), "primary");
  const chooser = sourceChooser(true, (isReady) => (start.disabled = !isReady));
  const node = h("div.narrow",
    h("h1", t("textsTitle")), note(t("textsIntro")),
    card("", chooser.node),
    h("div.row", start, button(t("buildWithout"), () => build({}), "link")));
  return { node, isOpen: () => true, shown: () => chooser.load().catch(complain) };
}
