"use strict";
// Only one page of rows is ever in the document, and text enters it only as text nodes.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const reasons = data.reasons.map(([source, text]) => ({ source, text, key: `${source} ${text}`.toLowerCase() }));
const entries = data.rows.map(([word, score, kind, confidence, frequency, type, weight, faint, pieces, examples]) => ({
  word, score, kind, confidence, frequency, type, weight, faint, pieces, examples,
  key: word.toLowerCase(),
  evidence: pieces.length ? reasons[pieces[0][0]].source : "",
}));
const headings = [...document.querySelectorAll("[data-sort]")];
let order = { column: "", direction: 1 };
let matches = [];
let first = 0;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const signed = (value) => (value > 0 ? "+" : "") + value.toFixed(3);
const counted = (value) => value.toLocaleString("en");
const pageSize = () => Number(byId("size").value);

function evidenceLine([reason, value, share]) {
  const { source, text } = reasons[reason];
  return element("div", "", element("span", "faint", `${Math.round(100 * share)}% ${source} ${signed(value)} `), text);
}

function exampleLine(sentence, word) {
  const parts = sentence.split(word).flatMap((part) => [element("mark", "", word), part]);
  return element("div", "", ...parts.slice(1));
}

function row(entry) {
  const made = element(
    "tr", matches.length === 1 ? "open" : "",
    element("td", "", entry.word),
    element("td", `number ${entry.kind}`, signed(entry.score)),
    element("td", `number ${entry.kind}`, signed(entry.weight)),
    element("td", entry.kind, entry.kind),
    element("td", "number", entry.confidence.toFixed(2)),
    element("td", "number", counted(entry.frequency)),
    element("td", "", entry.type),
    element("td", "", ...entry.pieces.map(evidenceLine)),
    element("td", "", ...entry.examples.map((sentence) => exampleLine(sentence, entry.word))),
  );
  made.firstChild.lang = made.lastChild.lang = "zh";
  made.tabIndex = 0;
  made.onclick = () => getSelection().isCollapsed && made.classList.toggle("open");
  made.onkeydown = (event) => event.key === "Enter" && made.classList.toggle("open");
  return made;
}

function show(start) {
  first = Math.max(start, 0);
  const page = matches.slice(first, first + pageSize());
  byId("table").tBodies[0].replaceChildren(...page.map(row));
  byId("found").textContent = page.length
    ? `${counted(first + 1)}–${counted(first + page.length)} of ${counted(matches.length)}`
    : "No entry matches.";
  byId("previous").disabled = !first;
  byId("next").disabled = first + page.length >= matches.length;
}

// The very word comes first, then the words that hold it, then those whose evidence mentions it.
function filter() {
  const query = byId("search").value.trim().toLowerCase();
  const [kind, attested] = [byId("group").value, byId("attested").checked];
  const faint = query || byId("faint").checked;
  const mentions = reasons.map((reason) => reason.key.includes(query));
  const [exact, holding, mentioning] = [[], [], []];
  for (const entry of entries) {
    if ((kind && entry.kind !== kind) || (attested && !entry.frequency) || (entry.faint && !faint)) continue;
    if (entry.key === query) exact.push(entry);
    else if (entry.key.includes(query)) holding.push(entry);
    else if (entry.pieces.some(([reason]) => mentions[reason])) mentioning.push(entry);
  }
  matches = exact.concat(holding, mentioning);
  show(0);
}

function sortBy(column) {
  const numeric = ["score", "weight", "confidence", "frequency"].includes(column);
  const direction = column === order.column ? -order.direction : numeric ? -1 : 1;
  const compare = numeric ? (a, b) => a - b : new Intl.Collator("zh").compare;
  entries.sort((a, b) => direction * compare(a[column], b[column]));
  order = { column, direction };
  for (const heading of headings) {
    heading.ariaSort = heading.dataset.sort !== column ? null : direction > 0 ? "ascending" : "descending";
  }
  filter();
}

for (const heading of headings) heading.onclick = () => sortBy(heading.dataset.sort);
for (const id of ["search", "group", "attested", "faint", "size"]) byId(id).oninput = filter;
byId("previous").onclick = () => show(first - pageSize());
byId("next").onclick = () => show(first + pageSize());

document.addEventListener("click", (event) => {
  const word = event.target.closest("[data-find]")?.dataset.find;
  if (word === undefined) return;
  [byId("search").value, byId("group").value, byId("attested").checked] = [word, "", false];
  filter();
  byId("entries").scrollIntoView();
});

// Copying a selection keeps the table's cells in Word, and needs no permission on a local file.
byId("copy").onclick = () => {
  getSelection().selectAllChildren(document.querySelector("#methods table"));
  byId("copy").textContent = document.execCommand("copy") ? "Copied" : "Now press Ctrl+C";
};

sortBy("frequency");
