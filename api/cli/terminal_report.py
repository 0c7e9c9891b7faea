"""A report for the terminal. Users' text is only ever printed as `Text`, never as markup."""

import io
import sys
from bisect import bisect_right
from collections.abc import Iterator

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from api import phrasing
from api.cli.terminal_text import inert, one_line
from detector.report import Finding, Report

_MARKS = {"contradiction": "bold red", "warning": "yellow", "info": "cyan"}
_COLOURS = {"ai": "red", "mixed": "yellow", "unscored": "cyan", "uncertain": "yellow", "human": "green"}
_WIDEST, _EXCERPT_CHARS, _CONTEXT_CHARS = 110, 200, 30
_EXAMPLES, _PASSAGE_ROWS = 3, 12


def print_report(name: str, report: Report, text: str, *, full: bool = False) -> None:
    """`text` is what the report's offsets refer to."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    console = Console(highlight=False, markup=False, emoji=False)
    console.width = min(console.width, _WIDEST)
    console.rule(Text(one_line(name, 200), "bold"), align="left", style="dim")
    console.print(Group(*_verdict(report)))
    line_starts = [0, *(index + 1 for index, character in enumerate(text) if character == "\n")]
    contradictions = [finding for finding in report.findings if finding.severity == "contradiction"]
    evidence = [finding for finding in report.findings if finding.severity != "contradiction"]
    facts = [*_findings(contradictions, text, line_starts, full=True)]
    if report.unscored_reason in (None, "too_short"):
        facts = [*(facts or [Text("No contradiction found.")]), Text(phrasing.LIBRARY[report.library], "dim")]
    sections: dict[str, list[RenderableType]] = {
        "Signals": [_signals(report)] if report.signals else [],
        "Facts": facts,
        "Evidence": [*_findings(evidence, text, line_starts, full=full)],
        "Passages": [*_passages(report, text, line_starts, full=full)],
        "Article": [_marked_article(report, text)] if full else [],
    }
    for title, content in sections.items():
        if content:
            console.print(Text(f"\n{title}", "bold underline"))
            console.print(Padding(Group(*content), (0, 0, 0, 2), expand=False))
    console.print()


def _verdict(report: Report) -> Iterator[Text]:
    words = (phrasing.VERDICTS[report.verdict], f"bold {_COLOURS[report.verdict]}")
    yield Text.assemble(words, f"  (verdict: {report.verdict}, action: {report.action})")
    if report.unscored_reason:
        yield Text(phrasing.UNSCORED[report.unscored_reason])
    else:
        yield Text(phrasing.how_often_wrong(report.verdict, report.fpr))
    details = [f"{report.words:,} words", f"model {inert(report.model)}"]
    if report.score is not None and report.ai_probability is not None:
        details.insert(
            0, f"AI probability {phrasing.chance(report.ai_probability)}, score {report.score:+.2f}"
        )
    yield Text(", ".join(details), "dim")


def _table(*headers: str) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for header in headers:
        table.add_column(header, no_wrap=header != headers[-1], overflow="fold")
    return table


def _signals(report: Report) -> Table:
    table = _table("", "Level", "Usual", "Leans", "What was found")
    for name, signal in report.signals.items():
        side = phrasing.leaning(signal.contribution)
        table.add_row(
            Text(name.capitalize(), "bold"),
            f"{signal.score:.2f}",
            Text("{:.2f}-{:.2f}".format(*signal.usual_range), "dim"),
            Text(f"{signal.contribution:+.1f} {side}", _COLOURS[side.lower()]) if side else "-",
            Text(inert(signal.summary)),
        )
    return table


def _findings(
    findings: list[Finding], text: str, line_starts: list[int], *, full: bool
) -> Iterator[RenderableType]:
    """Warnings before notes, and findings of one kind together."""
    kinds: dict[tuple[str, str], list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: finding.severity == "info"):
        kinds.setdefault((finding.severity, finding.kind), []).append(finding)
    for (severity, kind), group in kinds.items():
        shown = group if full or len(group) == _EXAMPLES + 1 else group[:_EXAMPLES]
        yield Text.assemble((phrasing.kind_name(kind), f"bold {_MARKS[severity]}"), (f"  {severity}", "dim"))
        grid = Table.grid(padding=(0, 1))
        grid.add_column(style="dim", no_wrap=True, min_width=8)
        grid.add_column(overflow="fold")
        for finding, following in zip(shown, [*shown[1:], None], strict=True):
            if finding.start is not None and finding.end is not None:
                place = f"line {bisect_right(line_starts, finding.start)}"
                grid.add_row(place, _in_context(text, finding.start, finding.end, _MARKS[severity]))
            if following is None or following.message != finding.message or finding.sources:
                grid.add_row("", Text(inert(finding.message), "italic"))
            for source in finding.sources:
                credit = ", ".join(filter(None, (source.title, source.source, source.published, source.url)))
                grid.add_row("source", Text(f"{one_line(credit, 300)}: {one_line(source.excerpt, 400)}"))
        if len(group) > len(shown):
            grid.add_row("", Text(f"{len(group) - len(shown)} more with --full.", "dim"))
        yield Padding(grid, (0, 0, 0, 2), expand=False)


def _in_context(text: str, start: int, end: int, style: str) -> Text:
    """The excerpt between marks that show without colour; a short one among its neighbouring words."""
    marked = Text(f"»{one_line(text[start:end], _EXCERPT_CHARS)}«", style)
    if end - start > 2 * _CONTEXT_CHARS:
        return marked
    before = inert(text[max(start - _CONTEXT_CHARS, 0) : start]).rpartition("\n")[2]
    after = inert(text[end : end + _CONTEXT_CHARS]).partition("\n")[0]
    if len(before) == _CONTEXT_CHARS:
        before = "…" + before.partition(" ")[2]
    if len(after) == _CONTEXT_CHARS:
        after = after.rpartition(" ")[0] + "…"
    return Text.assemble(before, marked, after)


def _passages(report: Report, text: str, line_starts: list[int], *, full: bool) -> Iterator[RenderableType]:
    passages = report.passages
    if len(passages) < 2:
        return
    if not full and len({passage.verdict for passage in passages}) == 1:
        yield Text(f"All {len(passages)} passages: {passages[0].verdict}.")
        return
    shown = passages if full else sorted(passages, key=lambda p: -p.ai_probability)[:_PASSAGE_ROWS]
    table = _table("Line", "Verdict", "AI probability", "Begins")
    for passage in sorted(shown, key=lambda passage: passage.start):
        table.add_row(
            str(bisect_right(line_starts, passage.start)),
            Text(passage.verdict, _COLOURS[passage.verdict]),
            phrasing.chance(passage.ai_probability),
            Text(one_line(text[passage.start : passage.end], 44)),
        )
    yield table
    if len(passages) > len(shown):
        yield Text(f"The {len(shown)} most machine-like of {len(passages)}; all with --full.", "dim")


def _marked_article(report: Report, text: str) -> Text:
    article = Text(inert(text), overflow="fold")
    for passage in report.passages:
        if passage.verdict == "ai":
            article.stylize("italic", passage.start, passage.end)
    for finding in sorted(report.findings, key=lambda finding: finding.severity == "contradiction"):
        if finding.start is not None:
            article.stylize(f"underline {_MARKS[finding.severity]}", finding.start, finding.end)
    return article
