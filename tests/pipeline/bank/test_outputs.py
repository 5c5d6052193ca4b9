"""No command replaces a file that songstage did not make, unless it is forced."""

from pathlib import Path

import pytest

TINY = "--size 64x36 --fps 2 --quality draft"


@pytest.mark.parametrize(
    ("command", "mine"),
    [
        ("analyze a --clicks master.wav", "master.wav"),
        ("analyze a --plot a.png", "a.png"),
        ("still a --at 0 -o a.png", "a.png"),
        ("still a --format cover -o cover.png", "cover.png"),
        ("video a -o a.mp4", "a.mp4"),
        ("video a --format master -o a.mov", "a.mov"),
        ("video a --format youtube -o yt.mp4", "yt-thumbnail.jpg"),
        ("sheet a -o a.png", "a.png"),
        ("takes a -o a.png", "a.png"),
        ("cast a --sheet a.png", "a.png"),
        ("cast a --glb .", "swarm.glb"),
        ("export a --at 0 -o a.glb", "a.glb"),
        ("bench solo", "solo.bench.png"),
        ("gallery -o a.html", "a.html"),
        ("compare -o a.html", "a.html"),
        ("publish -o a.json", "a.json"),
    ],
)
def test_a_users_file_is_refused_before_anything_is_drawn(bank, songstage, monkeypatch, command, mine):
    bank.add("a.wav", seconds=1)
    Path(mine).write_text("mine")
    monkeypatch.setattr("songstage.engine.render.renderer.Renderer.__init__", None)
    songstage(*command.split()).refused(mine, "--force")
    assert Path(mine).read_text() == "mine"
    assert not Path("yt.mp4").exists()


def test_our_own_file_is_replaced_until_it_is_edited_and_then_only_by_force(songstage, song, monkeypatch):
    def still(*options):
        return songstage("still", song, "-o", "a.png", *TINY.split(), *options)

    Path("a.png").touch()  # as a temporary file comes
    assert still("--at", 1).status == 0
    first = Path("a.png").read_bytes()
    monkeypatch.setenv("SONGSTAGE_STORE", "another-store")
    assert still("--at", 8).status == 0
    assert Path("a.png").read_bytes() != first

    Path("a.png").write_bytes(retouched := first[:-1] + b"!")
    still("--at", 1).refused("a.png", "--force")
    assert Path("a.png").read_bytes() == retouched
    assert still("--at", 1, "--force").status == 0
    assert Path("a.png").read_bytes() == first


def test_force_replaces_no_input(bank, songstage):
    bank.add("a.wav", seconds=1)
    other = bank.add("b.wav", seconds=1, seed=1)
    songstage("analyze", "a", "--clicks", "data/songs/a.wav", "--force").refused("the song itself")
    songstage("analyze", "a", "--clicks", other, "--force").refused("data/songs")


def test_a_file_that_appears_during_the_work_is_left_alone(songstage, song, monkeypatch):
    from songstage.engine.render.renderer import Renderer

    rgb = Renderer.rgb
    monkeypatch.setattr(Renderer, "rgb", lambda self: Path("a.png").write_text("mine") and rgb(self))
    songstage("still", song, "--at", 1, "-o", "a.png", *TINY.split()).refused("--force")
    assert Path("a.png").read_text() == "mine"
