"""`songstage check`: tests scenes and actors, and prints a table of results and then each fault."""

from collections.abc import Sequence

from songstage.pipeline.authoring.catalog import chosen, entries
from songstage.pipeline.authoring.check.findings import LINES, CheckReport
from songstage.pipeline.authoring.check.frame_cache import FrameCache
from songstage.pipeline.authoring.check.runner import CheckRunner
from songstage.pipeline.bank.plugins import local_plugins
from songstage.pipeline.base.printing import print_json, print_table
from songstage.pipeline.base.progress import progress

MARKS = {"ok": "ok", "failed": "FAIL", "skipped": "-"}
SECONDS_EACH = 4.0


def run_checks(names: Sequence[str], as_json: bool) -> bool:
    """Returns whether every check passed."""
    catalog = entries(code := local_plugins(*names))
    wanted = [entry for name in dict.fromkeys(names) for entry in chosen(catalog, name)] or catalog
    code.check_allowed(entry.file for entry in wanted if entry.is_own)
    catalog = [entry for entry in catalog if not (entry.is_own and code.refused_files(entry.file))]
    reports: list[CheckReport] = []
    checks = CheckRunner(FrameCache(), catalog)
    with progress("Checking", [SECONDS_EACH] * len(wanted)) as advance:
        for entry in wanted:
            reports += checks.check(entry)
            advance(SECONDS_EACH)
    (print_json if as_json else _print_reports)(reports)
    return all(report.passed for report in reports)


def _print_reports(reports: Sequence[CheckReport]) -> None:
    if len(reports) == 1:
        print_table((line, MARKS[it.status], it.figure) for line, it in reports[0].lines.items())
    else:
        rows = ((it.name, it.kind, *(MARKS[line.status] for line in it.lines.values())) for it in reports)
        print_table([("", "", *LINES), *rows])
    for report in reports:
        if not report.passed:
            print(f"\n{report.name}")
            for line, finding in report.lines.items():
                for fault in finding.faults:
                    print(f"  {line}: {fault}")
    print(f"\n{sum(report.passed for report in reports)} of {len(reports)} passed")
