"""Musicians behind the lead, who play what is heard."""

import numpy as np

from songstage.engine.actors.instruments.drums import Drums
from songstage.engine.actors.instruments.lineups import instrument_named, lineup_of
from songstage.engine.actors.instruments.playing import Instrument
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.venues.drum_kit import HEADS, STOOL, drum_kit
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.scenes.musician import Musician
from songstage.engine.scenes.story.extras import Extra, gathered
from songstage.engine.scenes.story.looks import DIM, look_of, plain_costume
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.scenes.story.spots import floor_at, lead_girth, spots_for
from songstage.engine.transforms import Matrices, apply, placed, translation, vectors

DYE, PAINT = 0.43, 0.52  # the lightness of their clothes, and of their instruments
# Metres from the mark, in order of preference, for drums on the left. From x, none is behind another.
SPOTS = np.array([(-0.4, -2.5, 0), (-0.3, 2.7, 0), (-2.0, -1.4, 0), (-1.5, 1.5, 0), (-2.4, -2.8, 0)])
KIT_SPOTS = np.array([(-2.7, 1.6, 0), (-2.0, 1.4, 0), (-2.9, 0.6, 0), (-1.7, 0.7, 0), (-1.2, 1.1, 0)])
KIT_CORNERS = np.array([(0, 0, 0), (-0.9, 0, 0), (-0.4, 0.7, 0), (-0.3, -0.6, 0)])
ROOM = 1.15  # metres between players


def stage(setting: Setting) -> Addition:
    take, drums = setting.take, setting.take.signals.has_drums
    rng, lineup = Rng(take.actors["protagonist"].seed).fork("band"), lineup_of(take.identity, drums)
    costumes = [plain_costume(look_of(take, f"band {index}", lineup.outfit), DYE) for index in range(2)]
    kit, side = setting.place.drums, rng.sign("side")
    if kit is not None:
        side = int(np.sign(kit[1, 3])) or side
    elif drums:
        kit = _kit_pose(setting, side)

    def player(index: int, instrument: Instrument, pose: Matrices) -> Extra:
        costume, musician = costumes[index % 2], Musician(instrument, take.rhythm, (0.15 + 0.39 * index) % 1)
        return Extra(lambda t: musician.props(costume, t, DIM), lambda t: pose)

    outside = kit is not None and abs(kit[1, 3] - np.asarray(setting.place.mark)[1]) > SPOTS[1, 1]
    wanted = np.delete(SPOTS, [1] * bool(outside), axis=0) * (1, side, 1) * (1 + 0.3 * lead_girth(setting))
    spots = spots_for(
        setting, wanted, len(lineup.band), ROOM, [] if kit is None else [*apply(kit, KIT_CORNERS)]
    )
    extras, accent = [], take.identity.palette.accent_tone
    for index, (name, spot) in enumerate(zip(lineup.band, spots, strict=False)):
        inward, tall = (
            -0.13 * (spot - np.asarray(setting.place.mark))[1],
            rng.uniform(f"height {index}", 0.92, 1),
        )
        instrument = instrument_named(name, accent(PAINT - 0.07 * index, 0.16), accent(0.7, 0.17))
        extras.append(player(index, instrument, placed(spot, heading=inward, scale=tall)))
    if kit is not None and drums:
        under = vectors(*STOOL[:2], 0)
        sticks = Drums(STOOL[2], {part: head - under for part, head in HEADS.items()})
        extras.append(player(3, sticks, kit @ translation(under)))
        extras += [_kit(setting, kit)] if setting.place.drums is None else []
    return gathered(setting, extras)


def _kit_pose(setting: Setting, side: int) -> Matrices | None:
    for spot in KIT_SPOTS * (1, side, 1) - (lead_girth(setting), 0, 0):
        heading = -0.15 * spot[1]
        floor = floor_at(setting, apply(placed(spot, heading=heading), KIT_CORNERS))
        if floor is not None:
            return placed((*floor[0, :2], floor[:2, 2].mean()), heading=heading)
    return None


def _kit(setting: Setting, pose: Matrices) -> Extra:
    palette, rhythm = setting.take.identity.palette, setting.take.rhythm
    shell, glow = (np.array(palette.accent_tone(lightness, 0.14)) for lightness in (PAINT - 0.1, PAINT))
    fittings = drum_kit(np.eye(4), shell, glow)

    def props(t: float) -> list[Prop]:
        cue = Cue.at(rhythm, t)
        parts = (part for it in fittings for part in (it(cue) if callable(it) else [it]))
        return [part for part in parts if isinstance(part, Prop)]

    return Extra(props, lambda t: pose, (1.0, 1.8, 1.5))
