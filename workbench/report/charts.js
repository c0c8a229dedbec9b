// The histograms and the map. Both are made of buttons, so their text keeps its size in any window.

const BARS_A_SIDE = 10;
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Tab stops once in the group, and the arrow keys lead to the nearest button that way.
function moveByArrows(group, buttons) {
  buttons.forEach((button, at) => (button.tabIndex = at ? -1 : 0));
  group.onkeydown = (event) => {
    if (!DIRECTIONS[event.key] || event.altKey) return;
    event.preventDefault();
    const [right, down] = DIRECTIONS[event.key],
      from = event.target.getBoundingClientRect();
    const distance = (button) => {
      const to = button.getBoundingClientRect(),
        x = (to.left + to.right - from.left - from.right) / 2,
        y = to.bottom - from.bottom;
      const ahead = x * right + y * down;
      return ahead > 0 ? ahead + 2 * Math.abs(x * down + y * right) : Infinity;
    };
    const nearest = buttons.reduce((best, button) => (distance(button) < distance(best) ? button : best), event.target);
    for (const button of buttons) button.tabIndex = button === nearest ? 0 : -1;
    nearest.focus();
  };
}

function histogram(title, chosen, figure) {
  const bins = Array.from({ length: 2 * BARS_A_SIDE }, () => []);
  for (const entry of chosen) {
    // Counted outwards from zero, so that +0.2 and -0.2 fall in mirrored bars.
    const step = Math.min(Math.floor(Math.abs(entry[figure]) * BARS_A_SIDE + 1e-6), BARS_A_SIDE - 1);
    bins[entry[figure] >= 0 ? BARS_A_SIDE + step : BARS_A_SIDE - 1 - step].push(entry);
  }
  const tallest = Math.max(...bins.map((bin) => bin.length));
  const bars = bins.map((bin, at) => {
    const [low, high] = [at, at + 1].map((edge) => signed(edge / BARS_A_SIDE - 1, 1));
    const name =
      figure === "score"
        ? [`score ${low} to ${high}`, `分数 ${low} 至 ${high}`]
        : [`weight ${low} to ${high}`, `权重 ${low} 至 ${high}`];
    const label = `${say(...name)}: ${counted(bin.length)}`,
      height = element("i", "");
    height.style.height = `${(100 * bin.length) / tallest}%`;
    const onclick = () => {
      lists.bar = { title: name, entries: bin };
      showInTable({ list: "bar" });
    };
    return element(
      "button",
      { className: sideOf(at - BARS_A_SIDE + 0.5), title: label, ariaLabel: label, disabled: !bin.length, onclick },
      height,
    );
  });
  const group = element("div", "bars", bars);
  moveByArrows(
    group,
    bars.filter((bar) => !bar.disabled),
  );
  const caption = element(
    "figcaption",
    "",
    title,
    element("small", "faint", say(`tallest bar: ${counted(tallest)}`, `最高一条：${counted(tallest)} 个`)),
  );
  return element(
    "figure",
    "",
    caption,
    group,
    element(
      "div",
      "ticks faint",
      ["−1", "−0.5", "0", "+0.5", "+1"].map((tick) => element("span", "", tick)),
    ),
  );
}

drawers.push(() => {
  const listed = lists.all.entries.filter((entry) => ["positive", "negative", "cue"].includes(entry.kind));
  const met = listed.filter((entry) => entry.frequency),
    isSentiment = (entry) => entry.kind !== "cue";
  const charts = met.length
    ? [
        [say("Scores of the corpus's sentiment words", "语料中情感词的分数"), met.filter(isSentiment), "score"],
        [say("Weights, with the cues", "权重（含线索词）"), met, "weight"],
      ]
    : [[say("Scores of all sentiment words", "全部情感词的分数"), listed, "score"]];
  byId("histograms").replaceChildren(
    ...charts.filter(([, chosen]) => chosen.length).map((chart) => histogram(...chart)),
  );
});

// The commonest words come first, and each takes its room if that is still free.
function drawMap(plane) {
  const byWord = new Map(entries.filter((entry) => entry.kind !== "pair").map((entry) => [entry.word, entry]));
  const labels = data.points.map(([word]) => {
    const { kind } = byWord.get(word);
    return element("button", { className: `word ${kind}`, onclick: () => openWord(byWord.get(word)) }, word);
  });
  plane.replaceChildren(...labels);
  const { clientWidth, clientHeight } = plane,
    taken = [],
    shown = [];
  const sizes = labels.map((label) => [label.offsetWidth + 3, label.offsetHeight + 1]);
  const isFree = (box) =>
    taken.every(
      (other) =>
        box.right <= other.left || other.right <= box.left || box.bottom <= other.top || other.bottom <= box.top,
    );
  const place = (node, box) => Object.assign(node.style, { left: `${box.left}px`, top: `${box.top}px` });
  const boxAt = (at, width, height) => {
    const [, x, y] = data.points[at],
      left = Math.round(x * (clientWidth - width)),
      top = Math.round(y * (clientHeight - height));
    return { left, top, right: left + width, bottom: top + height };
  };
  const crowded = labels.flatMap((label, at) => {
    const box = boxAt(at, ...sizes[at]);
    if (!isFree(box)) return [at];
    place(label, box);
    taken.push(box);
    shown.push(label);
    return [];
  });
  const dots = crowded
    .filter((at) => isFree(boxAt(at, 6, 6)))
    .map((at) => {
      const { className, onclick, textContent } = labels[at],
        dot = element("i", { className, onclick, title: textContent });
      place(dot, boxAt(at, 6, 6));
      return dot;
    });
  plane.replaceChildren(...dots, ...shown);
  moveByArrows(plane, shown);
}

if (byId("plane")) new ResizeObserver(([{ target }]) => drawMap(target)).observe(byId("plane"));
