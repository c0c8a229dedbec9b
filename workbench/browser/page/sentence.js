// One text, with each opinion and the rules that made it.

let sentence = "";

function sentenceScreen() {
  const input = h("textarea", {
    rows: 3, value: sentence, placeholder: "房间不太干净，但是前台很热情。", ariaLabel: t("sentenceTitle"), maxLength: 20000,
    oninput: () => read(input.value),
  });

  function read(text) {
    sentence = text;
    if (input.value !== text) input.value = text;
    reading.refresh();
  }

  function marked(text, matches) {
    const characters = [...text], pieces = [];
    let reached = 0;
    for (const { span: [start, end], value, kind } of matches) {
      if (end <= reached) continue;
      const from = Math.max(start, reached);
      pieces.push(characters.slice(reached, from).join(""));
      pieces.push(h(`mark.${sideOf(value)}.${kind}`, characters.slice(from, end).join("")));
      reached = end;
    }
    return h("p.read", pieces, characters.slice(reached).join(""));
  }

  function opinion({ word, phrase, score, weight, value, modifiers, targets, aspects, rules }) {
    return h("section.card",
      h("div.row",
        h(`h2.${sideOf(value)}`, phrase), figure(value),
        targets.length > 0 && h("span", t("target", listed(targets))),
        aspects.map((name) => h("span.tag", t("aspect", name))),
        h("span.gap"), button(t("correct", word), () => go("words", { query: word }), "link")),
      h("p", t("means", word, signed(score)), weight !== null && weight !== score && t("weighs", signed(weight)),
        modifiers.length > 0 && t("modified", listed(modifiers))),
      h("ol.steps", rules.map(({ place, text, own }) => h("li", h("code", text), placeLink(place, own)))));
  }

  const reading = panel(() => ask("read", { text: sentence.trim() ? sentence : input.placeholder }), (found) => {
    const opinions = found.matches.filter(({ kind }) => kind !== "cue");
    const cues = found.matches.filter(({ kind }) => kind === "cue");
    const chosen = Object.entries(found.choices).filter(([, value]) => value);
    return h("div.stack",
      card("", marked(found.text, found.matches),
        h("div.row", polarityTag(found.polarity ?? "neutral"), figure(found.score),
          chosen.map(([name, value]) => h("span.tag", `${name}: ${value}`)))),
      opinions.length ? opinions.map(opinion) : note(t("noOpinions")),
      cues.length > 0 && card(t("list.cues"), note(t("about.cues")),
        h("div.chips", cues.map(({ word, value }) => wordLink(word, figure(value))))),
      found.categories.length > 0 && card(t("categories"),
        h("div.chips", found.categories.map(([name, text]) => h("span.chip", text, h("small", name))))));
  });

  return {
    node: h("div.narrow", h("h1", t("sentenceTitle")), input,
      h("div.row", button(t("pick"), () => ask("pick").then(read, complain))), reading.node),
    shown: (text) => (text ? read(text) : input.focus()),
    built: reading.refresh,
  };
}
