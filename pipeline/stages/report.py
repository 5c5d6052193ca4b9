"""Writes reports/metrics.json and reports/index.html."""

from songstage.pipeline.bank import Bank
from songstage.pipeline.files import write_bytes, write_json
from songstage.pipeline.reports.metrics import gather
from songstage.pipeline.reports.page import report_page


def run(bank: Bank) -> None:
    metrics = gather(bank)
    write_json(bank.report("metrics.json"), metrics)
    write_bytes(bank.report("index.html"), report_page(bank, metrics).encode())
