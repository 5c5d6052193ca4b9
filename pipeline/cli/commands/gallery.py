"""`songstage gallery`: writes a page of every scene and location in every world, and records coverage."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

from PIL import Image

from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.steering import Effects
from songstage.engine.errors import UserError
from songstage.engine.look.worlds import WORLDS
from songstage.engine.scenes.shader_cards import COVERAGE, user_coverage_file
from songstage.engine.scenes.sources import SHIPPED
from songstage.pipeline.authoring.bench.fixture import BenchFixture
from songstage.pipeline.authoring.catalog import CatalogEntry, entries
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.outputs import Output
from songstage.pipeline.bank.plugins import local_plugins
from songstage.pipeline.base.errors import song_problem
from songstage.pipeline.base.files import json_bytes, write_bytes
from songstage.pipeline.base.images import data_url
from songstage.pipeline.base.progress import counted, progress, say
from songstage.pipeline.reports.templating import fill
from songstage.pipeline.tasks.gl_context import renderer_for

SIZE = 480, 270
FRAME_SECONDS, SECONDS_A_SCENE = 1 / 15, 2.0  # few frames a second, since feedback draws each one


@dataclass(frozen=True)
class GalleryEntry:
    name: str
    about: str  # or its error message
    card: SceneCard | None = None  # with the measured coverage; None if the scene is broken
    is_own: bool = False
    pictures: tuple[str, ...] = ()  # one for each world

    @property
    def facts(self) -> list[str]:
        facts = ["yours"] * self.is_own
        if card := self.card:
            facts += [card.label, card.family, "ground" if card.ground else "overlay"]
            facts += [] if card.coverage is None else [f"covers {card.coverage:.0%}"]
        return facts


def make_gallery(path: Path | None, *, force: bool) -> None:
    code, bank = local_plugins(), Bank.around(Path.cwd())
    if bank and not path:
        path, force = bank.report("gallery.html"), True  # reports/ holds only generated files
    out = Output(path or Path("gallery.html"), force)
    out.check(".html", ".htm")
    fixtures = [replace(BenchFixture.synthetic(0, world), code=code) for world in WORLDS]
    scenes = sorted((it for it in entries(code) if not it.is_actor), key=lambda it: not it.is_own)
    shown = []
    with progress("Drawing", [SECONDS_A_SCENE] * len(scenes)) as advance:
        for scene in scenes:
            try:
                shown.append(_gallery_entry(scene, fixtures))
            except Exception as error:
                shown.append(GalleryEntry(scene.name, song_problem(error), is_own=scene.is_own))
            advance(SECONDS_A_SCENE)
    out.save_bytes(fill("gallery.html", scenes=shown, worlds=list(WORLDS), size=SIZE))
    _record_coverage(shown, code.root)
    print(out)
    if broken := [it for it in shown if not it.card]:
        raise UserError(f"{counted(len(broken), 'scene')} could not be drawn: {broken[0].about}")


def _gallery_entry(scene: CatalogEntry, fixtures: list[BenchFixture]) -> GalleryEntry:
    card, renderer = scene.card(), renderer_for((SIZE, "standard", Effects()))
    pictures, shares = [], []
    for fixture in fixtures:
        opening = [] if card.kind == "model" else [fixture.shots[0].end / 2]
        for t in (*opening, fixture.showpiece):
            shares.append(renderer.coverage(fixture.take(scene.name, t), t, FRAME_SECONDS))
        pictures.append(data_url(Image.fromarray(renderer.rgb())))
    # The minimum, since a ground must cover the frame in every world and throughout a song.
    coverage = None if card.kind == "model" else math.floor(round(1000 * min(shares)) / 10) / 100
    return GalleryEntry(
        scene.name, card.about, card.model_copy(update={"coverage": coverage}), scene.is_own, tuple(pictures)
    )


def _record_coverage(shown: list[GalleryEntry], root: Path) -> None:
    """Writes coverage files. That of the built-in scenes is written only in songstage's own checkout."""
    measured = [(it.name, it.card.coverage, it.is_own) for it in shown if it.card and it.card.kind != "model"]
    files = {root / user_coverage_file(name): {name: share} for name, share, own in measured if own}
    if SHIPPED.resolve() == (root / "shaders").resolve() and all(it.card or it.is_own for it in shown):
        files[root / "shaders" / COVERAGE] = {name: share for name, share, own in measured if not own}
    for path, shares in files.items():
        if not path.is_file() or path.read_bytes() != json_bytes(shares):
            write_bytes(path, json_bytes(shares))
            say(f"Recorded coverage in {path.relative_to(root).as_posix()}")
