import numpy as np
import pytest
from staging import identity_of, song

from songstage.engine.actors.figures.skeleton import BONES, Build
from songstage.engine.actors.instruments.drums import STICK, Drums
from songstage.engine.actors.instruments.lineups import LINEUPS, instrument_named, lineup_of
from songstage.engine.actors.instruments.playing import HANDS, Playing, posed
from songstage.engine.audio.signals import CRASH, HAT, SNARE, TOM
from songstage.engine.locations.parts.venues.drum_kit import HEADS, STOOL
from songstage.engine.look.theme import Theme
from songstage.engine.transforms import apply
from songstage.pipeline.authoring.bench.synthetic_band import Band

BAND = Band(kick="x.....x.", snare="....x...", hat="x.", tom="." * 15 + "x", bass="x..", lead="x.x..")
BUILDS = Build(leg=0.84, arm=0.55, shoulders=0.15), Build(leg=1.0, torso=0.47, arm=0.62, shoulders=0.23)
NAMES = sorted({name for it in LINEUPS.values() for name in (it.lead, *it.band)})
DRUMS = Drums(STOOL[2], {part: head - (*STOOL[:2], 0) for part, head in HEADS.items()})


def playing(t, energy=1.0):
    signals = song(band=BAND)[1]
    return Playing(signals, t, signals.beat(np.array([t])), energy)


@pytest.mark.parametrize("name", NAMES)
def test_hands_are_on_the_instrument_and_move(name):
    instrument = instrument_named(name, (0.5, 0, 0), (1, 0, 0))
    for build in BUILDS:
        wrists = []
        for t in np.linspace(30, 38, 14):
            (bones, *_), hold = posed(build, instrument, playing(t))
            wrists.append(bones[HANDS, :3, 3])
            assert np.abs(wrists[-1] - hold.hands[:, :3, 3]).max() < 0.02, "it is out of reach"
        surface = np.concatenate([apply(it.copies[0], samples(it.mesh)) for it in hold.props])
        for side in "left", "right":
            fingers = bones[BONES.index(f"{side}_fingertips"), :3, 3]
            assert np.linalg.norm(surface - fingers, axis=1).min() < 0.12
        assert np.ptp(wrists, axis=0).max(axis=1).min() > 0.03


def samples(mesh):
    weights = np.random.default_rng(0).dirichlet([0.5] * 3, 20)
    return (weights @ mesh.points[mesh.faces]).reshape(-1, 3)


@pytest.mark.parametrize("build", BUILDS)
def test_sticks_land_on_the_strokes_that_are_heard(build):
    hits = song(band=BAND)[0].hits
    for part, hand, times in (
        (SNARE, 0, hits.snare[20:23]),
        (HAT, 1, hits.hat[41:44]),
        (TOM, 1, hits.tom[5:7]),
        (CRASH, 1, hits.crash[:2]),
    ):
        assert times
        for t in np.round(times, 2):
            (bones, *_), hold = posed(build, DRUMS, playing(t))
            before = posed(build, DRUMS, playing(t - 0.09))[1]
            tip, raised = (apply(it.props[0].copies[hand], (STICK, 0, 0)) for it in (hold, before))
            assert np.linalg.norm(tip - DRUMS.heads[part]) < 0.04
            assert np.linalg.norm(raised - tip) > 0.05
            assert np.abs(bones[HANDS[hand], :3, 3] - hold.hands[hand, :3, 3]).max() < 0.04


def test_the_foot_is_lowest_on_each_kick():
    for kick in song(band=BAND)[0].hits.kick[20:24]:
        frames = (posed(Build(), DRUMS, playing(kick + it))[0] for it in (-0.1, 0, 0.1))
        before, on, after = (it[0, BONES.index("right_foot"), 2, 3] for it in frames)
        assert on < min(before, after) - 0.03


def test_every_window_of_a_song_knows_whether_it_has_drums():
    for band, drums in (BAND, True), (Band(bass="x..", lead="x."), False), (Band(snare="x..."), False):
        score, signals = song(band=band)
        windows = [signals.window(start - 2, start + 2.1) for start in np.arange(0, score.duration, 7)]
        assert {it.has_drums for it in (*windows, signals.silenced())} == {drums}


@pytest.mark.parametrize(
    ("traits", "drums", "about", "lineup"),
    [
        ({"harshness": 0.95, "electronic": 0.2}, True, None, "metal"),
        ({"harshness": 0.1, "electronic": 0.9}, True, None, "synths"),
        ({"harshness": 0.1, "electronic": 0.05}, False, None, "strings"),
        ({"harshness": 0.1, "electronic": 0.05}, True, None, "folk"),
        ({"harshness": 0.1, "electronic": 0.9}, True, "jazz", "jazz"),
    ],
)
def test_the_lineup_follows_the_song_and_its_description(traits, drums, about, lineup):
    personality = identity_of(0).personality.model_copy(update=traits | {"swing": 0})
    identity = identity_of(0, personality=personality, theme=Theme(tags={about: 1} if about else {}))
    assert lineup_of(identity, drums) is LINEUPS[lineup]
