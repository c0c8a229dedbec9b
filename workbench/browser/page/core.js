// What every screen uses. The files of this folder are served as one module.

const TOKEN = new URLSearchParams(location.search).get("token");
let language = localStorage.getItem("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");
let state = {};

/** A phrase of WORDING, with {0}, {1} and so on filled in. */
function t(key, ...values) {
  const spelled = (value) => (typeof value === "number" ? value.toLocaleString("en") : value);
  return WORDING[key][Number(language === "zh")].replace(/\{(\d)\}/g, (_, at) => spelled(values[at]));
}

/** An element, from "tag.class.class". A string is only ever a text node, so users' text stays text. */
function h(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  fill(node, children);
  return Object.assign(node, properties);
}

function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child));
  return node;
}

const button = (text, onclick, kind = "") => h(`button.${kind}`, { type: "button", onclick }, text);
const field = (name, control) => h("label.field", h("span", name), Object.assign(control, { ariaLabel: name }));
const card = (title, ...children) => h("section.card", title && h("h2", title), children);
const note = (text) => h("p.note", text);
const waiting = () => h("p.note.waiting", t("working"));
const sideOf = (score) => (score > 0 ? "positive" : score < 0 ? "negative" : "neutral");
const signed = (score) => (score ? (score > 0 ? "+" : "−") + Math.abs(score).toFixed(2) : "0");
const figure = (score) => h(`span.figure.${sideOf(score)}`, signed(score));
const polarityTag = (polarity) => h(`span.tag.${polarity}`, t(polarity));
const listed = (words) => words.join(language === "zh" ? "、" : ", ");
const percent = (share) => `${(100 * share).toFixed(2)}%`;

/** `choices` are pairs of a value and its name. */
function select(choices, chosen, changed) {
  const options = choices.map(([value, name]) => h("option", { selected: value === chosen }, name));
  return h("select", { onchange: (event) => changed(choices[event.target.selectedIndex][0]) }, options);
}

function table(headings, rows) {
  const head = h("thead", h("tr", headings.map((heading) => h("th", heading))));
  return h("div.scrolls", h("table", head, h("tbody", rows.map((cells) => h("tr", cells.map((cell) => h("td", cell)))))));
}

/** Draws anew without losing the keyboard's place. */
function redraw(node, ...children) {
  const controls = () => [...node.querySelectorAll("a, button, input, select, summary")];
  const at = controls().indexOf(document.activeElement);
  fill(node, children);
  controls()[at]?.focus({ preventScroll: true });
}

class Complaint extends Error {
  constructor({ code, message }) {
    super(code ? t(`error.${code}`, message) : message);
    this.code = code;
  }
}

async function post(name, body, query = {}) {
  const address = `/${name}?${new URLSearchParams({ ...query, token: TOKEN })}`;
  const response = await fetch(address, { method: "POST", body }).catch(() => null);
  if (!response || response.status === 403) throw new Complaint({ code: "gone" });
  if (!response.ok) throw new Complaint(await response.json().catch(() => ({ code: "failed" })));
  return response;
}

const ask = async (name, given = {}) => (await post(name, JSON.stringify(given))).json();

/** Calls that come while one is running make one more, so slow answers neither pile up nor pass each other. */
function coalesced(work) {
  let isRunning = false, isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await work().catch(complain);
    }
    isRunning = false;
  };
}

/** A part of a screen that the server fills. What it showed stays, dimmed, until the answer comes. */
function panel(fetchIt, draw) {
  const node = h("div.panel", waiting());
  const refresh = coalesced(async () => {
    node.ariaBusy = "true";
    try {
      redraw(node, draw(await fetchIt()));
    } catch (error) {
      if (!(error instanceof Complaint)) throw error;
      fill(node, h("p.bad", error.message));
    } finally {
      node.ariaBusy = "false";
    }
  });
  return { node, refresh };
}

let toastTimer;
function toast(text, kind = "") {
  const node = fill(document.getElementById("toast"), h(`p.${kind}`, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(node), kind ? 12000 : 4000);
}

function complain(error) {
  if (!(error instanceof Complaint)) throw error;
  if (error.code !== "gone") toast(error.message, "bad");
}

let changes = Promise.resolve();
/** Changes reach the files in the order that they were made. */
function inTurn(change) {
  const done = changes.then(change);
  changes = done.catch(() => {});
  return done.catch(complain);
}

const undo = () => inTurn(async () => {
  toast(t("undone", await ask("undo")));
  await screens.get(current).undone?.();
});

const wordLink = (word, ...more) => button([word, more], () => go("words", { query: word }), "chip");

/** A file and a line, which leads to the editor if the file is the user's. */
function placeLink(place, isOwn) {
  const [, name, line] = place.match(/^(.*\.rules):(\d+)$/) ?? [];
  return isOwn && name ? button(place, () => go("rules", { name, line: +line }), "link") : h("span.place", place);
}
