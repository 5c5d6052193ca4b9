"""`songstage plan`: prints a song's shots."""

from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.base.printing import print_json, print_table
from songstage.pipeline.base.progress import clock, counted
from songstage.pipeline.film.steps.direct import plan_of


def show_plan(request: Request, as_json: bool) -> None:
    film = request.film()
    plan = plan_of(film)
    if as_json:
        print_json(plan)
        return
    shots = counted(len(plan.shots), "shot")
    print(f"{film.slug}: {shots}, {plan.director} director, climax at {clock(plan.climax)}")
    print(f"{plan.story}: {plan.logline}\n" if plan.story else "")
    rows = [
        (
            it.id,
            f"{it.start:.2f}",
            f"{it.end:.2f}",
            it.section,
            " + ".join(it.scenes),
            it.location or "-",
            it.size,
            it.move,
            it.action,
            it.transition,
            f"{it.tension:.2f}",
            it.staging.episode or "-",
        )
        for it in plan.shots
    ]
    heads = "id start end section scene location size move action transition tension episode"
    print_table([tuple(heads.split()), *rows])
