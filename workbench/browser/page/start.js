// The frame: which screen shows, and the state of the project, which the server tells as soon as it changes.

const SCREENS = new Map([
  ["texts", textsScreen], ["overview", overviewScreen], ["words", wordsScreen], ["grow", growScreen],
  ["sentence", sentenceScreen], ["rules", rulesScreen], ["export", exportScreen],
]);
const STEPS = ["Reading", "Segmenting", "Training", "Weighing", "Writing"];
const main = document.querySelector("main"), pill = h("span.status", { role: "status" });
const undoButton = button("", undo);
/** Each screen that has been opened, with the build and the save that it has heard of. */
const screens = new Map();
let current = null, argument, awaitedBuild = 0;

function go(name, given) {
  argument = given;
  if (location.hash !== `#${name}`) history.pushState(null, "", `#${name}`);
  enter();
}

function enter() {
  const name = location.hash.slice(1);
  current = SCREENS.has(name) ? name : state.built || (state.configured && state.busy) ? "overview" : "texts";
  if (!screens.has(current)) screens.set(current, { ...SCREENS.get(current)(), heard: {} });
  screens.get(current).heard.shown = false;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${current}` ? "page" : null;
  scrollTo(0, 0);
  update();
}

function stepNow() {
  const step = STEPS.find((name) => state.step.startsWith(name)) ?? "Compiling";
  return [t(`step.${step}`), ...(step === "Segmenting" ? state.step.match(/[\d,]+/) ?? [] : [])].join(" ");
}

function update() {
  const screen = screens.get(current), { heard } = screen, hasResult = state.built && state.succeeded >= awaitedBuild;
  const look = state.gone || (state.problem && !state.busy) ? "failed" : state.busy ? "busy" : state.built ? "done" : "idle";
  pill.className = `status ${look}`;
  fill(pill, look === "busy" ? t("status.busy", stepNow()) : t(`status.${look}`));
  Object.assign(undoButton, { disabled: !state.undo, title: state.undo ?? "" });
  drawProblem();
  if (!hasResult && !screen.isOpen?.()) return redraw(main, beforeResult());
  if (screen.node.parentNode !== main) fill(main, screen.node);
  if (!heard.shown) screen.shown?.(argument);
  if (heard.saved !== state.saved) screen.saved?.();
  if (state.built && heard.built !== state.built) screen.built?.();
  screen.stateChanged?.();
  Object.assign(heard, { shown: true, saved: state.saved, built: state.built });
  argument = undefined;
}

function beforeResult() {
  if (!state.busy) return h("div.empty", h("p", t("error.not-built")), button(t("textsTitle"), () => go("texts"), "primary"));
  const value = STEPS.findIndex((name) => state.step.startsWith(name)) + 1.5;
  return h("div.empty", h("h1", t("building")), h("progress", { max: STEPS.length + 1, value }), note(stepNow()));
}

function drawProblem() {
  const problem = state.gone ? { code: "gone" } : state.problem, node = document.getElementById("problem");
  const isOfRules = problem?.code === "rules", first = state.diagnostics.find(({ severity }) => severity === "error");
  // The editor shows these where they stand.
  if (!problem || (isOfRules && current === "rules")) return fill(node);
  redraw(node, h("p.bad", !problem.code && t("buildFailed"), new Complaint(problem).message, " ",
    isOfRules && first && button(t("showMe"), () => go("rules", { name: first.file, line: first.line }), "link"),
    !problem.code && button(t("tryAgain"), () => ask("retry").catch(complain), "link")));
}

function drawFrame() {
  const switchLanguage = () => {
    localStorage.setItem("language", (language = language === "zh" ? "en" : "zh"));
    screens.clear();
    drawFrame();
  };
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
  document.title = `${state.project} · lexc`;
  redraw(document.querySelector("header"),
    h("span.brand", h("b", "lexc"), state.project),
    h("nav", [...SCREENS.keys()].map((name) => h("a", { href: `#${name}` }, t(`screen.${name}`)))),
    h("div.row", pill, fill(undoButton, t("undo")), button(language === "zh" ? "English" : "中文", switchLanguage, "link")));
  enter();
}

addEventListener("hashchange", enter);
// A file that misses its place would otherwise replace the page.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("beforeunload", (event) => [...drafts.values()].some(isUnsaved) && event.preventDefault());
addEventListener("keydown", (event) => {
  const screen = screens.get(current), isTyping = event.target.matches("input, textarea, select");
  if (!screen?.node.isConnected || event.isComposing || event.altKey) return;
  const key = event.key.toLowerCase(), isCommand = event.ctrlKey || event.metaKey;
  if (isCommand && key === "s" && screen.save) screen.save();
  else if (!isTyping && key === (isCommand ? "z" : "u") && !event.shiftKey) event.repeat || undo();
  else if (isCommand || isTyping || !screen.key?.(event)) return;
  event.preventDefault();
});

for (;;) {
  try {
    state = await ask("state", { after: state.gone ? -1 : state.revision });
  } catch {
    state = { step: "", diagnostics: [], project: "", ...state, busy: false, gone: true };
  }
  current ? update() : drawFrame();
  if (state.gone) await new Promise((resume) => setTimeout(resume, 2000));
  // A browser gives one server only a few connections, which forgotten tabs must not hold.
  if (document.hidden) await new Promise((resume) => document.addEventListener("visibilitychange", resume, { once: true }));
}
