// What the build found.

function overviewScreen() {
  const tile = (name, value, kind = "") => h("div.tile", h(`b.${kind}`, value.toLocaleString("en")), h("span", name));

  const summary = panel(() => ask("overview", { language }), ({ counts, groups, entries, lists, pairs, categories, notes, written }) => {
    const words = (name, listing, side, shown) => lists[name].length > 0 && h("section.card",
      h("div.heading", h("h2", t(`list.${name}`)), button(t("seeAll"), () => go("words", { listing, side }), "link")),
      note(t(`about.${name}`)),
      h("div.chips", lists[name].map((row) => Object.assign(wordLink(row.word, shown(row)), { title: row.reason }))));
    const uses = (row) => row.frequency > 0 && h("small", row.frequency.toLocaleString("en"));
    const grown = Object.entries(categories).map(([name, size]) => h("span.chip", name, h("small", String(size))));
    const paired = pairs.map(({ target, word, score }) =>
      button([`${target} · ${word}`, figure(score)], () => go("sentence", target + word), "chip"));
    byAspect.hidden = !(counts.texts && entries);
    fill(closing,
      paired.length > 0 && card(t("pairs"), note(t("aboutPairs")), h("div.chips", paired)),
      grown.length > 0 && card(t("categories"), h("div.chips", grown)),
      h("details", h("summary", t("buildNotes")), notes.map(note), note(t("written", written.join(", ")))));
    return [
      h("div.tiles",
        counts.texts > 0 && tile(t("textsRead"), counts.texts),
        entries > 0 && [
          tile(t("positiveWords"), groups.positive ?? 0, "positive"),
          tile(t("negativeWords"), groups.negative ?? 0, "negative"),
          tile(t("entries"), entries),
        ]),
      counts.texts ? h("div.cards",
        words("praise", "commonest", 1, uses), words("blame", "commonest", -1, uses),
        words("strongest", "strongest", 0, (row) => figure(row.score)),
        words("learned", "learned", 0, (row) => figure(row.score)),
        words("cues", "cues", 0, (row) => figure(row.weight)),
        words("aside", "aside", 0, uses),
      ) : card("", h("p", t("noTexts"), button(t("textsTitle"), () => go("texts"), "link"))),
    ];
  });

  const aspects = panel(() => ask("aspects"), ({ aspects: found, texts, total }) => {
    if (!found.length) return note(t("noAspects"));
    const longest = Math.max(...found.flatMap(({ praise, blame }) => [praise.opinions, blame.opinions]));
    const bar = ({ opinions }, side) => {
      const length = h("i");
      length.style.width = `${(82 * opinions) / longest}%`;
      return h(`span.bar.${side}`, length, h("small", opinions.toLocaleString("en")));
    };
    const wordings = ({ wordings: commonest, example }, side) => h("div",
      h("div.chips", commonest.map(([text, count]) => h(`span.chip.${side}`, text, h("small", String(count))))),
      example && button(example, () => go("sentence", example), "quote"));
    return [
      note(t("aboutAspects") + (texts < total ? t("sampled", texts, total) : "")),
      h("div.aspect.legend", h("span.negative", t("blame")), h("span"), h("span.positive", t("praise"))),
      found.map(({ name, praise, blame }) => h("details",
        h("summary.aspect", bar(blame, "negative"), h("b", name), bar(praise, "positive")),
        h("div.aspect", wordings(blame, "negative"), h("span"), wordings(praise, "positive")))),
    ];
  });

  const byAspect = card(t("byAspect"), aspects.node), closing = h("div.stack");
  return {
    node: h("div.stack", summary.node, byAspect, closing),
    built: () => summary.refresh().then(aspects.refresh),
  };
}
