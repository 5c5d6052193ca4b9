"""The colours that tell a song's sections apart, in the sheet and in the report."""

from songstage.engine.audio.score import Score

_COLOURS = ("#6ea8dc", "#e8a25c", "#7cc4a0", "#dd7f94", "#ab94dd", "#d6c86e", "#66c2cc", "#c4937a")


def section_colours(score: Score) -> list[str]:
    """One for each section. Repeats share theirs."""
    labels = list(dict.fromkeys(section.label for section in score.sections))
    return [_COLOURS[labels.index(section.label) % len(_COLOURS)] for section in score.sections]
