"""Finds and stages what the story adds to a shot."""

from songstage.engine.discovery import module_in, names_in
from songstage.engine.scenes.story.setting import Addition, Setting

COMPANIES, PIECES = "songstage.engine.scenes.story.companies", "songstage.engine.scenes.story.pieces"


def company_in(setting: Setting) -> Addition | None:
    name = setting.take.shot.staging.company
    return module_in(COMPANIES, name).stage(setting) if name in names_in(COMPANIES) else None


def piece_in(setting: Setting) -> Addition | None:
    name = setting.take.shot.staging.piece
    return module_in(PIECES, name).stage(setting) if name in names_in(PIECES) else None
