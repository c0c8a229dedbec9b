"""The open files, and the compile that each is part of."""

from pathlib import Path

from lexc.compiler.diagnostics import Diagnostic
from lexc.compiler.sources import PACKS, pack_path
from lexc.workbench.language_server.analysis import Analysis, Project, file_of


class Documents:
    """Files are known by their real paths."""

    def __init__(self) -> None:
        self.texts: dict[Path, str] = {}
        self._projects: dict[Path, Project] = {}
        self._analyses: dict[tuple[Path, Path], Analysis] = {}
        self._last_failures: dict[Path, tuple[Diagnostic, ...]] = {}

    def change(self, path: Path, text: str) -> None:
        # The file that is being typed in comes first.
        self.texts = {path: text} | self.texts | {path: text}
        self._analyses = {key: kept for key, kept in self._analyses.items() if path not in kept.paths}

    def close(self, path: Path) -> None:
        self.texts.pop(path, None)
        self._last_failures.pop(path, None)
        self.forget_disk()

    def forget_disk(self) -> None:
        self._projects, self._analyses = {}, {}

    def analysis(self, path: Path) -> Analysis:
        """A file may lean on those before it, so it is compiled as a part of whatever imports it."""
        if path not in self._projects:
            self._projects[path] = Project(path)
        project = self._projects[path]
        others = [other for other in self.texts if other != path and not other.is_relative_to(PACKS)]
        default = pack_path(project.settings.method.pack) if path == project.decisions else None
        for roots in ([project.rules], others, [*_packs_around(path), default]):
            found = [self._compiled(root, project) for root in roots if root and (root in self.texts or root.is_file())]
            if holders := [analysis for analysis in found if path in analysis.rule_files]:
                return max(holders, key=lambda analysis: len(analysis.rule_files))
        return self._compiled(path, project)

    def problems(self, path: Path) -> dict[Path, list[Diagnostic]]:
        """Those of an open file, and of the files compiled with it."""
        analysis = self.analysis(path)
        if (failures := analysis.failures) is not None:
            self._last_failures[path] = failures
        else:
            # Until the examples have run again, one that failed stays marked. Otherwise it would blink at each key.
            failures = tuple(old for old in self._last_failures.get(path, ()) if _is_untouched(old, analysis))
        found: dict[Path, list[Diagnostic]] = {path: []}
        for problem in (*analysis.problems, *failures):
            shown = analysis.in_a_rule_file(problem, path)
            found.setdefault(file_of(shown.span.source), []).append(shown)
        return found

    def _compiled(self, root: Path, project: Project) -> Analysis:
        if (key := (root, project.folder)) not in self._analyses:
            self._analyses[key] = Analysis(root, project, self.texts)
        return self._analyses[key]


def _packs_around(path: Path) -> list[Path]:
    """For zh/emotions/words.rules, those of `zh` and `zh.emotions`."""
    folders = path.relative_to(PACKS).parts[:-1] if path.is_relative_to(PACKS) else ()
    return [pack_path(".".join(folders[:depth])) for depth in range(1, len(folders) + 1)]


def _is_untouched(problem: Diagnostic, analysis: Analysis) -> bool:
    span = problem.span
    now = analysis.rule_files.get(file_of(span.source))
    return now is not None and now.lines[span.line - 1 : span.line] == [span.whole_line]
