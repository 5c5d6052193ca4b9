"""The user's folder of characters: tracked by content, named when at fault, and carried with the song."""

import json
import pickle
from pathlib import Path

from mannequin import mannequin

from songstage.pipeline.assets.models import MAX_CHARACTERS, Models
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.bank.stage_stamps import stage_stamp
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.config.schema import Params
from songstage.pipeline.film.frame_inputs import shot_frames, take_digest, take_of


def write(path, **export):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_bytes(mannequin(**export))


def test_an_edit_redraws_only_a_crowd_and_a_new_name_nothing(bank):
    def film(scene):
        bank.set_params(f"songs: {{a: {{scene: {scene}, crowd: folk/}}}}")
        return Request.of(["a"], Overrides()).film()

    def digests():
        return [take_digest(each, shot_frames(each)[0][0]) for each in map(film, ("street", "rift"))]

    def stamps():
        params, models = Params(albums={"live": {"crowd": "folk"}}), Models(bank.root, has_kit=True)
        return {stage: stage_stamp(stage, params, models)["models"] for stage in ("actors", "bake", "render")}

    bank.add("a.wav", seconds=1)
    write("folk/ann.glb")
    write("folk/bo.glb", sides=5)
    Path("folk/._ann.glb").touch()
    first, stamped = digests(), stamps()
    take = take_of(film("street"), range(1))
    assert len(take.characters) == 2
    assert pickle.loads(pickle.dumps(take)).characters == take.characters
    write("folk/bo.glb", sides=6)
    edited = digests()
    assert (edited[0] != first[0], edited[1]) == (True, first[1])
    assert [stage for stage, stamp in stamps().items() if stamp != stamped[stage]] == ["bake", "render"]
    Path("folk/ann.glb").rename("folk/Zoe.GLB")
    assert digests() == edited


def test_a_fault_is_named(songstage, song):
    def still():
        return songstage(
            "still", song, "--at", 1, "-o", "a.png", "--set", "scene=street", "--set", "crowd=folk"
        )

    still().refused("folk: ", "cannot be read")
    Path("folk").mkdir()
    still().refused("folk: ", "no .glb files")
    Path("folk/cut.glb").write_bytes(mannequin()[:-900])
    assert still().err.endswith("error: folk/cut.glb: the model is damaged, or is no GLB file\n")
    for number in range(MAX_CHARACTERS):
        Path(f"folk/{number}.glb").touch()
    still().refused("folk: ", "9 characters")


def test_a_bundle_brings_back_a_folder_from_outside_the_bank(bank, songstage, tmp_path_factory):
    folder = tmp_path_factory.mktemp("folk")
    write(folder / "ann.glb")
    write(folder / "bo.glb", sides=5)
    bank.add("a.wav", seconds=1)
    bank.set_params(f"scene: street\ntitles: false\ncrowd: '{folder}'")
    assert songstage("build", "a").status == songstage("publish", "-o", "run.json", "--bundle").status == 0
    text = Path("run.json").read_text()
    assert str(folder) not in text and len(json.loads(text)["bundle"]) == 2
    assert songstage("reproduce", "run.json", "--songs", "data/songs", "-o", "out").status == 0
    assert Path("out/a.mp4").read_bytes() == bank.videos["a.mp4"]
