"use strict";
// The page's data and its language. Text enters the document only as text nodes.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const fold = (text) => Array.from(text.normalize("NFKC").toLowerCase(), (one) => data.folding[one] ?? one).join("");
const FIELDS = [
  "word",
  "score",
  "weight",
  "kind",
  "confidence",
  "frequency",
  "structure",
  "reason",
  "lean",
  "scoreTerms",
  "weightTerms",
  "origins",
  "packScore",
  "line",
  "examples",
];
const entries = data.rows.map((row) => Object.fromEntries(FIELDS.map((field, at) => [field, row[at]])));
const keyOf = (entry) => (entry.key ??= fold(entry.word));
const KINDS = {
  positive: ["positive", "正面"],
  negative: ["negative", "负面"],
  cue: ["cue", "线索词"],
  neutral: ["neutral", "中性"],
  aside: ["set aside", "已搁置"],
  pair: ["pair", "搭配"],
};

const isChinese = () => document.documentElement.lang === "zh";
const say = (english, chinese) => (isChinese() ? chinese : english);
const signed = (value, digits = 3) => (value > 0 ? "+" : "") + value.toFixed(digits);
const counted = (value) => value.toLocaleString("en");
const sideOf = (value) => (value > 0 ? "positive" : value < 0 ? "negative" : "neutral");

function element(tag, properties, ...children) {
  const made = Object.assign(
    document.createElement(tag),
    typeof properties === "string" ? { className: properties } : properties,
  );
  made.append(...children.flat().filter(Boolean));
  return made;
}

// Each part of the page adds the function that draws it.
const drawers = [];

function speak(language) {
  document.documentElement.lang = language;
  drawers.forEach((draw) => draw());
}

byId("language").onclick = () => speak(say("zh", "en"));
addEventListener("DOMContentLoaded", () => speak(navigator.language.startsWith("zh") ? "zh" : "en"));

// Copying a selection keeps a table's cells in Word, and needs no permission on a local file.
function copy(source, button) {
  getSelection().selectAllChildren(source);
  const outcome = document.execCommand("copy") ? say("Copied", "已复制") : say("Now press Ctrl+C", "请按 Ctrl+C");
  document.querySelector(".copied")?.remove();
  button.after(element("small", { className: "copied faint", role: "status" }, outcome));
}

for (const button of document.querySelectorAll("[data-copy]"))
  button.onclick = () => copy(byId(button.dataset.copy), button);
