"""Finds and stages what the story adds to a shot."""

from dataclasses import replace

from songstage.engine.discovery import module_in
from songstage.engine.locations.place import Part
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.story.setting import Addition, Setting

COMPANIES, PIECES = "songstage.engine.scenes.story.companies", "songstage.engine.scenes.story.pieces"


def company_in(setting: Setting) -> Addition | None:
    name = setting.take.shot.staging.company
    return module_in(COMPANIES, name).stage(setting) if name else None


def piece_in(setting: Setting) -> Addition | None:
    name = setting.take.shot.staging.piece
    return featured(setting, module_in(PIECES, name).stage(setting)) if name else None


def featured(setting: Setting, addition: Addition) -> Addition:
    """A medium fades all that is near the lead into a plain ground, unless it is featured."""
    if not setting.take.shot.lighting.medium:
        return addition

    def parts(t: float) -> list[Part | Batch]:
        return [replace(it, featured=True) if isinstance(it, Prop) else it for it in addition.parts(t)]

    return replace(addition, parts=parts)
