"""DVC runs a stage again only if its stamp or its data change, so all that it reads must reach the stamp."""

import pytest
from test_covers import art, with_art

from songstage.pipeline.bank.stage_stamps import STAGE_PARAMS

STAGES = list(STAGE_PARAMS)
PARAMS = "songs: {lp/a: {title: A, cover: c.png, font: f.ttf, logo: l.png}, b: {colours: cover}}\n"


@pytest.fixture
def changed_by(bank, songstage):
    """The stages whose stamps an action changes."""
    bank.add("lp/a.wav", seconds=1)
    with_art(bank.root / "data/songs/b.flac", art())
    for name in ("c.png", "f.ttf", "l.png"):
        (bank.root / name).write_text("as it was")
    bank.set_params(PARAMS)

    def stamps():
        assert bank.build(last="stamp").status == 0
        return {stage: (bank.root / f"data/stamps/{stage}.json").read_bytes() for stage in STAGES}

    def changed_by(action):
        before = stamps()
        action()
        return [stage for stage, stamp in stamps().items() if stamp != before[stage]]

    return changed_by


def onwards_from(first):
    return STAGES[STAGES.index(first) : STAGES.index("gate")]


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("kept/lp/a.yaml", "analyze"),
        ("c.png", "identity"),
        ("f.ttf", "render"),
        ("l.png", "render"),
        ("data/songs/lp/a.lrc", "render"),
    ],
)
def test_a_file_of_the_users_reaches_each_stage_that_reads_it(bank, changed_by, name, first):
    path = bank.root / name
    path.parent.mkdir(parents=True, exist_ok=True)
    for action in (lambda: path.write_text("one"), lambda: path.write_text("two"), path.unlink):
        assert changed_by(action) == onwards_from(first)


def test_new_art_in_a_song_reaches_the_identity(bank, changed_by):
    song = bank.root / "data/songs/b.flac"
    assert changed_by(lambda: with_art(song, art())) == []
    assert changed_by(lambda: with_art(song, art("red"))) == onwards_from("identity")


@pytest.mark.parametrize("layer", ["{}", "albums: {{lp: {{{}}}}}", "songs: {{lp/a: {{{}}}}}"])
def test_a_key_at_any_level_reaches_each_stage_that_reads_it(bank, changed_by, layer):
    firsts = {
        "world: haze": "identity",
        "colours: red": "identity",
        "director: kinetic": "direct",
        "intensity: 1": "direct",
        "scenes: {avoid: assembly}": "direct",
        "titles: false": "render",
        **({"one_cast: true": "identity"} if "albums" in layer else {}),
    }
    for setting, first in firsts.items():
        bank.set_params("")
        assert changed_by(lambda: bank.set_params(layer.format(setting))) == onwards_from(first)  # noqa: B023
