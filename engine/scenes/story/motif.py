"""Shows the thing that a story is about, wherever the episode has it."""

from songstage.engine.scenes.story.setting import Addition, Setting


def motif_in(setting: Setting, company: Addition | None) -> Addition | None:
    return None
