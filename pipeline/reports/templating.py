"""Renders the pages' Jinja templates, escaping every value."""

from importlib.resources import files
from typing import Any

import jinja2

from songstage.pipeline.base.progress import clock, counted


def template_text(name: str) -> str:
    return files("songstage.pipeline.reports.templates").joinpath(name).read_text("utf-8")


def fill(name: str, **values: Any) -> bytes:
    loader = jinja2.FunctionLoader(template_text)
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"clock": clock, "counted": counted, "exact_clock": exact_clock}
    return environment.get_template(name).render(values).encode()


def exact_clock(seconds: float) -> str:
    """Formats a time to the hundredth of a second, which tells neighbouring frames apart."""
    whole, hundredths = divmod(round(100 * seconds), 100)
    return f"{clock(whole)}.{hundredths:02}"
