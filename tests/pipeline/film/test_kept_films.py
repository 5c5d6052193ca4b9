import json
import re
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from mastering import remastered
from melody import RATE, save, tune

from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.film.steps.analyze import score_of
from songstage.pipeline.film.steps.chunks import chunked_video

KEPT = Path("kept/song.yaml")


def film(*sets):
    return Request.of(["song.wav"], Overrides(sets=sets)).film()


def edit(pattern, replacement):
    text, count = re.subn(pattern, replacement, KEPT.read_text(), count=1)
    assert count
    KEPT.write_text(text)


@pytest.fixture
def show(songstage):
    save(tune())

    def show(command, *sets):
        result = songstage(command, "song.wav", "--json", *(f"--set={setting}" for setting in sets))
        assert result.status == 0, result.err
        return json.loads(result.out)

    return show


def test_keeping_redraws_no_chunk_and_holds_what_was_asked_for(songstage, show):
    asked = ["colours=teal", "intensity=0.8", "director=kinetic", "scenes.avoid=assembly", "seed=3"]
    asked += ["songs.song.sections.1.reroll=2", "songs.song.sections.0.scene=assembly"]

    def chunks(*sets):
        return [unit.key for unit in chunked_video(film(*sets)).chunks().values()]

    before = chunks(*asked)
    assert before != chunks()
    assert songstage("keep", "song.wav", *(f"--set={setting}" for setting in asked)).status == 0
    assert chunks(*asked) == before
    assert chunks() == before


@pytest.mark.parametrize(("drums", "silence"), [(True, 0.3), (True, -0.1), (False, 0.3)])
def test_a_new_master_retimes_the_same_film(songstage, show, drums, silence):
    save(tune(drums=drums))
    assert bool(show("analyze")["bpm"]) == drums
    songstage("keep", "song.wav")
    cast, shots = show("cast"), show("plan")["shots"]
    save(remastered(tune(drums=drums), RATE, silence))

    assert "kept/song.yaml is retimed to a new master" in songstage("plan", "song.wav").err
    retimed = show("plan")["shots"]
    assert show("cast") == cast
    assert len(shots) > 3
    assert [shot["end"] - silence for shot in retimed] == pytest.approx(
        [it["end"] for it in shots], abs=0.012
    )
    for key in ("section", "scene", "size", "seed", "place", "tension", "lighting"):
        assert [shot[key] for shot in retimed] == [shot[key] for shot in shots]
    KEPT.unlink()
    assert show("cast") != cast


def test_a_new_master_is_heard_with_the_kept_tempo_bars_and_sections(songstage, show):
    """These corrections stand for a first master that was heard differently from the second."""
    heard = [f"songs.song.{key}" for key in ("bpm=60", "first_downbeat=1", "section_times=[5, 13, 21, 25]")]
    kept = score_of(film(*heard))
    songstage("keep", "song.wav", *(f"--set={setting}" for setting in heard))
    save(remastered(tune(), RATE))
    score = score_of(film())
    assert score.beats[:30] == pytest.approx(np.add(kept.beats[:30], 0.3), abs=0.012)
    assert score.downbeats == pytest.approx(np.add(kept.downbeats, 0.3), abs=0.012)
    assert [each.start for each in score.sections] == pytest.approx([0, 5.3, 13.3, 21.3, 25.3], abs=0.03)

    plain, rerolled = show("plan")["shots"], show("plan", "songs.song.sections.4.reroll=1")["shots"]
    assert [a != b for a, b in zip(plain, rerolled, strict=True)] == [shot["section"] == 4 for shot in plain]
    assert songstage("keep", "song.wav", "--replace").status == 0
    assert show("plan")["shots"] == plain


OTHERS = {
    "another song": lambda: tune(seed=1, drums=False),
    "a passage near 16 s": lambda: np.delete(tune(), slice(16 * RATE, 18 * RATE), axis=1),
    "8 s more music": lambda: np.hstack([tune(), tune(seed=2)[:, : 8 * RATE]]),
}


@pytest.mark.parametrize("cause", OTHERS)
def test_another_song_or_edit_is_refused_with_a_way_on(songstage, show, cause):
    songstage("keep", "song.wav")
    cast = show("cast")
    save(OTHERS[cause]())
    songstage("plan", "song.wav").refused("song.wav does not fit kept/song.yaml", cause, "delete `sections`")
    edit(r"(?s)\nsections:.*?\nactors:", "\nactors:")
    assert show("cast") == cast
    assert show("plan")["shots"]


def test_edits_to_the_file_are_the_film(songstage, show):
    songstage("keep", "song.wav")
    cast, bars = show("cast"), show("analyze")["downbeats"]
    edit(r"(?s)\nsections:.*?\nactors:", """
sections:
  0: {label: A, shots: [{at: 0, scene: procession}, {bar: 3, scene: assembly, size: close}]}
  1: {label: B, shots: [{at: '0:20', scene: rose-window}]}
actors:""")  # fmt: skip
    edit(r"protagonist: \{archetype: \w+, plan: \w+", "protagonist: {archetype: emblem, plan: moth")
    edit(r"world: \w+", "world: poster")
    edit(r"(?s)  swarm: .*?\n\n", "\n")  # as if it were kept before there was such a role
    KEPT.write_bytes(KEPT.read_text().replace("\n", "\r\n").encode("utf-8-sig"))

    shots, edited = show("plan")["shots"], show("cast")
    assert [(shot["start"], shot["scene"]) for shot in shots] == [
        (0, "procession"),
        (bars[2], "assembly"),
        (20, "rose-window"),
    ]
    assert shots[1]["framing"]["fill"] > 1 and shots[1]["lighting"]["printed"]
    assert (edited["actors"][0]["plan"], edited["actors"][1:]) == ("moth", cast["actors"][1:])
    assert show("cast", "world=haze")["identity"]["world"] == "haze"


def shot_edits(shots):
    """One edit of each kind, to the longest shots."""
    lengths = {b["id"]: min(a["end"] - a["start"], b["end"] - b["start"]) for a, b in pairwise(shots[:-1])}
    names = sorted(lengths, key=lengths.get)[-4:]
    edits = (
        "{shift: 1, reroll: 2}",
        "{split: 1, nudge: [0.2, -0.1]}",
        "{location: forest, move: crane, action: kneel, transition: whip}",
        "{lock: true}",
    )
    return [f"songs.song.shots.{name}={edit}" for name, edit in zip(names, edits, strict=True)]


@pytest.mark.parametrize("saved", [False, True])
def test_edits_to_shots_hold_through_keep_and_a_new_master(songstage, show, saved):
    plain = show("plan")
    edits = [*shot_edits(plain["shots"]), "songs.song.sections.1.reroll=1"]
    plan = show("plan", *edits)
    assert len(plan["shots"]) == len(plain["shots"]) + 1 and plan["logline"]
    assert songstage("keep", "song.wav", *(f"--set={edit}" for edit in edits * saved)).status == 0
    assert show("plan", *edits) == plan
    assert show("plan") == (plan if saved else plain)
    save(remastered(tune(), RATE, 2.3))
    retimed = show("plan", *edits)["shots"]
    assert [it["end"] - 2.3 for it in retimed] == pytest.approx(
        [it["end"] for it in plan["shots"]], abs=0.012
    )
    for key in ("id", "scene", "location", "size", "move", "action", "transition", "seed"):
        assert [shot[key] for shot in retimed] == [shot[key] for shot in plan["shots"]]


def test_an_edit_to_a_shot_that_is_not_there_names_the_nearest(songstage, show):
    last = show("plan")["shots"][-1]["id"]
    result = songstage("plan", "song.wav", "--set=songs.song.shots.b99.size=close")
    assert f"shots.b99 is not used, since there is no such shot; the nearest is {last}" in result.err
    songstage("plan", "song.wav", "--set=songs.song.shots.b1.move=orbitt").refused("the nearest is orbit")


def test_a_film_in_the_first_format_opens_and_an_inserted_shot_changes_no_later_one(songstage, show):
    songstage("keep", "song.wav")
    cast = show("cast")
    edit(r"(?s)version: 2(.*?)story: \w+\n", r"version: 1\1")
    edit(r"(?s)\nsections:.*?\nactors:", """
sections:
  0:
    label: A
    reroll: 0
    shots:
      - {at: 0.0, scene: procession, size: wide, act: opening, state: rest, tension: 0.1, rise: 0, journey: 1}
      - {bar: 5, scene: assembly}
      - {at: 20.3, scene: performance, location: lake}
      - {at: 20.7, scene: procession}
actors:""")  # fmt: skip
    plan = show("plan")
    assert show("cast") == cast and not plan["story"]
    assert [shot["id"] for shot in plan["shots"]][1:] == ["b5", "t20", "t20x2"]
    edit(r"      - {bar: 5", "      - {bar: 3, beat: 2, scene: assembly}\n      - {bar: 5")
    _, inserted, *later = show("plan")["shots"]
    assert inserted["id"] == "b3-2" and later == plan["shots"][1:]


def test_a_scene_or_location_added_later_changes_nothing(songstage, show, monkeypatch):
    from songstage.pipeline.film import plugin_scenes

    plan = show("plan")
    songstage("keep", "song.wav")
    for catalogue in "cards", "location_cards":
        cards = getattr(plugin_scenes, catalogue)()
        added = [card.model_copy(update={"name": f"new-{card.name}-{n}"}) for card in cards for n in range(3)]
        monkeypatch.setattr(plugin_scenes, catalogue, partial(tuple, [*cards, *added]))
    assert show("plan") == plan
    KEPT.unlink()
    assert show("plan") != plan


@pytest.mark.parametrize(
    ("pattern", "mistake", "words"),
    [
        (r"scene: [\w-]+", "scene: asembly", "the nearest is assembly"),
        (r"world: \w+", "world: hase", "the nearest is haze"),
        (r"archetype: \w+", "archetype: emblen", "the nearest is emblem"),
        (r"size:", "sise:", "the nearest is sections.0.shots.0.size"),
        (r"bar: [2-9]", "bar: 99", "bar 99, but the song has"),
        (r"bar: [2-9](, beat: \d)?", "at: 0.2", "should start 0.25 s or more after"),
        (r"version: 2", "version: 3", "has version 3"),
        (r"story: \w+", "story: pilgrimmage", "the nearest is pilgrimage"),
        (r"move: [\w-]+", "move: orbitt", "no move called 'orbitt'; the nearest is orbit"),
        (r", action: \w+", ", action: kneal", "no action called 'kneal'; the nearest is kneel"),
        (r"size:", "transition: whipp, size:", "no transition called 'whipp'; the nearest is whip"),
        (r"motif: \w+", "motif: teapot", "no motif called 'teapot'"),
        (r"staging: [\w-]+", "staging: tea", "no staging called 'tea'"),
        (r"(?s)id: ([\w-]+)(.*?)id: [\w-]+", r"id: \1\2id: \1", "as sections.0.shots.0 has"),
        (r"  1:\n", "  9:\n", "there is no 1"),
        (r"(?s)\nmaster:.*", "", "master is missing"),
        (r"(?s).*", "", "is not a kept film"),
    ],
)
def test_a_mistake_in_the_file_is_named(songstage, show, pattern, mistake, words):
    songstage("keep", "song.wav")
    edit(pattern, mistake)
    songstage("cast" if "arche" in pattern else "plan", "song.wav").refused("kept/song.yaml", words)


def test_a_kept_film_gives_way_only_to_replace(songstage, show):
    other = show("plan", "seed=4")
    songstage("keep", "song.wav")
    text = KEPT.read_text()
    assert "holds seed 0, so seed 4 is not used" in songstage("plan", "song.wav", "--seed", 4).err
    songstage("keep", "song.wav").refused("kept already", "--replace")
    assert KEPT.read_text() == text
    songstage("keep", "song.wav", "--replace", "--seed", 4)
    assert show("plan") == other
