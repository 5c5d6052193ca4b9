"""`songstage cast`, `plan`, `scenes` and `looks`."""

from songstage.engine.direction.directors import DIRECTORS
from songstage.engine.look.worlds import WORLDS
from songstage.engine.scenes.catalog import cards
from songstage.pipeline.commands.printing import print_json, print_table
from songstage.pipeline.images import IMAGE_SUFFIXES
from songstage.pipeline.outputs import Output
from songstage.pipeline.own_scenes import code_here, listed_cards
from songstage.pipeline.progress import clock, counted, say
from songstage.pipeline.request import Request
from songstage.pipeline.stages.actors import base_name, cast_of
from songstage.pipeline.stages.bake import bodies_of
from songstage.pipeline.stages.direct import plan_of
from songstage.pipeline.stages.identity import identity_of


def show_cast(request: Request, as_json: bool, folder: Output | None, sheet: Output | None) -> None:
    if sheet:
        request.check_output(sheet, *IMAGE_SUFFIXES)
    film = request.film()
    identity, actors = identity_of(film), cast_of(film).actors
    files = {actor: folder.at(folder.path / f"{actor.role}.glb") for actor in actors} if folder else {}
    for file in files.values():
        request.check_output(file, ".glb")
    if sheet:
        from songstage.pipeline.cast_sheet import cast_sheet

        sheet.save_image(cast_sheet(film))
    for actor, file in files.items():
        from songstage.engine.actors.glb import to_glb

        file.save_bytes(to_glb(actor, bodies_of(film)[actor.role], identity))
    if as_json:
        print_json({"identity": identity, "actors": actors})
        return
    print(f"{film.slug}: {identity.world} world, {identity.lattice} lattice, {identity.impact} impacts")
    print(
        ", ".join(
            f"{trait} {value:.2g}" for trait, value in identity.personality if isinstance(value, float)
        ),
        "\n",
    )
    rows = [
        (actor.role, actor.archetype, actor.plan, base_name(film, actor), f"{actor.scale:.1f} m")
        for actor in actors
    ]
    print_table([("role", "archetype", "body plan", "base", "size"), *rows])


def show_plan(request: Request, as_json: bool) -> None:
    film = request.film()
    plan = plan_of(film)
    if as_json:
        print_json(plan)
        return
    shots = counted(len(plan.shots), "shot")
    print(f"{film.slug}: {shots}, {plan.director} director, climax at {clock(plan.climax)}\n")
    rows = [
        (
            f"{shot.start:.2f}",
            f"{shot.end:.2f}",
            shot.section,
            " + ".join(shot.scenes),
            shot.size,
            f"{shot.tension:.2f}",
        )
        for shot in plan.shots
    ]
    print_table([("start", "end", "section", "scene", "size", "tension"), *rows])


def show_scenes(as_json: bool) -> None:
    own, problems = listed_cards(code_here())
    for problem in problems:
        say(f"skipping {problem}")
    listed = [*((card, False) for card in cards()), *((card, True) for card in own)]
    if as_json:
        print_json([card.model_dump(warnings=False) | {"own": is_own} for card, is_own in listed])
    else:
        print_table((card.name, "your " * is_own + card.kind, card.about) for card, is_own in listed)


def show_looks(as_json: bool) -> None:
    worlds = [{"name": name, "about": world.light.__doc__ or ""} for name, world in WORLDS.items()]
    directors = [{"name": director.name, "about": director.about} for director in DIRECTORS]
    if as_json:
        print_json({"worlds": worlds, "directors": directors})
    else:
        kinds = {"world": worlds, "director": directors}
        print_table((kind, *each.values()) for kind, listed in kinds.items() for each in listed)
