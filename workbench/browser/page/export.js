// Scoring a file, and taking the lexicon away.

function exportScreen() {
  const status = h("div.floating");

  async function download(command, extension, source = {}) {
    const shown = waiting();
    status.append(shown);
    try {
      const response = await post("download", JSON.stringify({ command, extension, source }));
      const [, escaped, plain] = response.headers.get("Content-Disposition").match(/filename(?:\*=utf-8''(.*)|="(.*)")/);
      const link = h("a", { href: URL.createObjectURL(await response.blob()), download: plain ?? decodeURIComponent(escaped) });
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60000);
      toast(t("downloaded", link.download));
    } catch (error) {
      complain(error);
    } finally {
      shown.remove();
    }
  }

  let extension = "xlsx";
  const tables = [["xlsx", "Excel (.xlsx)"], ["csv", "CSV (.csv)"], ["dta", "Stata (.dta)"]];
  const scoring = [
    button(t("scoreRows"), () => download("score", extension, chooser.source), "primary"),
    button(t("opinionRows"), () => download("opinions", extension, chooser.source)),
  ];
  const chooser = sourceChooser(false, (isReady) => scoring.forEach((one) => (one.disabled = !isReady)));
  const formats = [...tables.slice(0, 2), ["json", "lexc (.json)"], ["yaml", "cntext (.yaml)"], ["dic", "LIWC (.dic)"]];

  return {
    node: h("div.narrow",
      card(t("scoreFile"), note(t("aboutScoring")), chooser.node,
        h("div.row", field(t("format"), select(tables, extension, (one) => (extension = one))), scoring)),
      card(t("downloadLexicon"), h("div.row",
        formats.map(([one, name]) => button(name, () => download("export", one))),
        button(t("report"), () => download("report", "html")))),
      status),
    shown: () => chooser.load().catch(complain),
  };
}
