// The table of words. Only one page of its rows is ever in the document.

const LISTS = {
  commonest: ["sentiment words", "情感词"],
  strongest: ["strongest", "最强烈"],
  learned: ["learned words", "新学到的词"],
  pairs: ["learned pairs", "新学到的搭配"],
  cues: ["telling cues", "主要的线索词"],
  aside: ["set aside", "已搁置的词"],
  own: ["changed by your rules", "你的规则改动的词"],
};
const lists = Object.fromEntries(
  Object.entries(LISTS)
    .filter(([name]) => data.lists[name].length)
    .map(([name, title]) => [name, { title, entries: data.lists[name].map((at) => entries[at]) }]),
);
lists.all = { title: ["all words", "全部的词"], entries: entries.slice().sort((a, b) => b.frequency - a.frequency) };
const openingList = Object.keys(lists)[0];
const headings = [...document.querySelectorAll("[data-sort]")];
let order = null,
  matches = [],
  first = 0,
  lastQuery = "";

const pageSize = () => Number(byId("size").value);

function tableRow(entry) {
  const onclick = ({ target }) => (target.closest("button") || getSelection().isCollapsed) && openWord(entry);
  return element(
    "tr",
    { onclick },
    element("td", "", element("button", { className: "word", lang: "zh" }, entry.word)),
    element("td", `number ${sideOf(entry.score)}`, signed(entry.score)),
    element("td", `number ${sideOf(entry.weight)}`, signed(entry.weight)),
    element("td", entry.kind, say(...KINDS[entry.kind])),
    element("td", "number", entry.kind !== "pair" && entry.confidence.toFixed(2)),
    element("td", "number", entry.kind !== "pair" && counted(entry.frequency)),
    element("td", "", reasonOf(entry)),
    element("td", "", entry.examples.length > 0 && quotation("span", entry.examples[0], entry.word)),
  );
}

function showPage(start) {
  first = Math.max(start, 0);
  const page = matches.slice(first, first + pageSize());
  const [shown, all] = [`${counted(first + 1)}–${counted(first + page.length)}`, counted(matches.length)];
  byId("table").tBodies[0].replaceChildren(...page.map(tableRow));
  byId("found").textContent = page.length
    ? say(`${shown} of ${all}`, `第 ${shown} 个，共 ${all} 个`)
    : say("No word matches.", "没有符合的词。");
  byId("previous").disabled = !first;
  byId("next").disabled = first + page.length >= matches.length;
}

// A rule's name or a line must be given whole, and a file up to its dot: 酒店 is a word, even beside 酒店.rules.
function comesFrom(entry, query) {
  const isFile = query.includes(".") && !/:\d+$/.test(query);
  entry.places ??= [...entry.origins, ...entry.scoreTerms.map(([, , place]) => place)].map(
    (place) => `/${fold(place)}`,
  );
  return entry.places.some((place) => (isFile ? place.includes(`/${query}`) : place.endsWith(`/${query}`)));
}

function filter() {
  const query = fold(byId("search").value.trim()),
    kind = byId("group").value;
  const chosen = lists[byId("list").value].entries.filter((entry) => !kind || entry.kind === kind);
  const [exact, rest] = [[], []];
  for (const entry of chosen) {
    if (!query) rest.push(entry);
    else if (keyOf(entry) === query) exact.push(entry);
    else if (keyOf(entry).includes(query) || comesFrom(entry, query)) rest.push(entry);
  }
  matches = exact.concat(order ? rest.sort(order.compare) : rest);
  for (const heading of headings) {
    heading.ariaSort = heading.dataset.sort !== order?.column ? null : order.direction > 0 ? "ascending" : "descending";
  }
  showPage(0);
}

function sortBy(column) {
  const isText = ["word", "kind"].includes(column);
  const direction = column === order?.column ? -order.direction : isText ? 1 : -1;
  const compare = isText ? new Intl.Collator("zh").compare : (a, b) => a - b;
  order = { column, direction, compare: (a, b) => direction * compare(a[column], b[column]) };
  filter();
}

function choose({ list = "all", kind = "", query = "" }) {
  [byId("list").value, byId("group").value, lastQuery, order] = [list, kind, query, null];
  filter();
}

function showInTable(choice) {
  byId("search").value = choice.query ?? "";
  drawControls();
  choose(choice);
  location.hash = "entries";
  byId("entries").scrollIntoView();
  byId("list").focus({ preventScroll: true });
}

function drawControls() {
  const fill = (id, label, options) => {
    const select = byId(id),
      { value } = select;
    select.replaceChildren(...options.map(([one, text]) => new Option(text, one, false, one === value)));
    select.ariaLabel = label;
  };
  fill(
    "list",
    say("List", "范围"),
    Object.entries(lists).map(([name, { title }]) => [name, say(...title)]),
  );
  fill("group", say("Kind", "类型"), [
    ["", say("every kind", "所有类型")],
    ...Object.entries(KINDS).map(([kind, name]) => [kind, say(...name)]),
  ]);
  fill(
    "size",
    say("Rows on a page", "每页行数"),
    ["10", "50", "200"].map((size) => [size, say(`${size} rows`, `${size} 行`)]),
  );
  byId("search").placeholder = byId("search").ariaLabel = say("A word, a file or a rule", "搜索词、文件名或规则名");
}

// A search starts among all words, so that no forgotten filter hides the answer.
byId("search").oninput = () => {
  const query = byId("search").value.trim();
  if (!query === !lastQuery) filter();
  else choose({ list: query ? "all" : openingList, query });
};
for (const id of ["list", "group", "size"]) byId(id).oninput = filter;
for (const heading of headings) heading.onclick = () => sortBy(heading.dataset.sort);
byId("previous").onclick = () => showPage(first - pageSize());
byId("next").onclick = () => showPage(first + pageSize());
for (const link of document.querySelectorAll("[data-list]")) {
  link.onclick = (event) => (event.preventDefault(), showInTable(link.dataset));
}

drawers.push(() => {
  const start = first;
  drawControls();
  filter();
  showPage(start);
});
