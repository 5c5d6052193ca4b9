"""Synthesises the demo songs into data/demo, if params ask for them."""

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.base.files import write_bytes
from songstage.pipeline.executor.units import Place, Task


def run(bank: Bank) -> None:
    # Without a file, DVC warns about the empty folder on every run.
    write_bytes(bank.data("demo/README.txt"), b"With `demo: true` in params.yaml, songs are made here.\n")
    if bank.params.demo:
        from songstage.pipeline.demo.songs import DEMO_SONGS

        task = Task("songstage.pipeline.tasks.demo", "Composing", Place.HOST)
        units = {name: task.unit({"name": name}, seconds=2) for name in DEMO_SONGS}
        bank.runner.make(units.values())
        for name, unit in units.items():
            write_bytes(bank.data("demo") / f"{name}.flac", bank.runner.fetch(unit)["song.flac"])
