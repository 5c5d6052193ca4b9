"""`songstage cast`: prints a song's identity and actors, and writes their turntables or glTF files."""

from songstage.pipeline.bank.outputs import Output
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.base.images import IMAGE_SUFFIXES
from songstage.pipeline.base.printing import print_json, print_table
from songstage.pipeline.film.steps.actors import base_name, cast_of
from songstage.pipeline.film.steps.bake import bodies_of
from songstage.pipeline.film.steps.identity import identity_of


def show_cast(request: Request, as_json: bool, folder: Output | None, sheet: Output | None) -> None:
    if sheet:
        request.check_output(sheet, *IMAGE_SUFFIXES)
    film = request.film()
    identity, actors = identity_of(film), cast_of(film).actors
    files = {actor: folder.at(folder.path / f"{actor.role}.glb") for actor in actors} if folder else {}
    for file in files.values():
        request.check_output(file, ".glb")
    if sheet:
        from songstage.pipeline.previews.cast import cast_sheet

        sheet.save_image(cast_sheet(film))
    for actor, file in files.items():
        from songstage.engine.actors.io.glb_export import to_glb

        file.save_bytes(to_glb(actor, bodies_of(film)[actor.role], identity))
    if as_json:
        print_json({"identity": identity, "actors": actors})
        return
    print(f"{film.slug}: {identity.world} world, {identity.lattice} lattice, {identity.impact} impacts")
    traits = (f"{trait} {value:.2g}" for trait, value in identity.personality if isinstance(value, float))
    print(", ".join(traits), "\n")
    rows = [
        (actor.role, actor.archetype, actor.plan, base_name(film, actor), f"{actor.scale:.1f} m")
        for actor in actors
    ]
    print_table([("role", "archetype", "body plan", "base", "size"), *rows])
