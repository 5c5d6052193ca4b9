"""The census and the identity effect of a folder of songs: `python benchmarks/cast.py FOLDER [SEED]`."""

import sys
from pathlib import Path

from songstage.pipeline.assets.models import Models
from songstage.pipeline.assets.songs import find_songs, only_file
from songstage.pipeline.config.schema import Params
from songstage.pipeline.executor.runner import CachedRunner
from songstage.pipeline.film.film import Film, recording_unit
from songstage.pipeline.film.steps.analyze import analysis_unit
from songstage.pipeline.film.steps.bake import body_units
from songstage.pipeline.film.steps.census import census_unit, distinct, studies_unit, survey


def main(folder: str, seed: str = "0") -> None:
    runner, models, params = CachedRunner(), Models(Path.cwd(), has_kit=False), Params(seed=int(seed))
    paths = {slug: only_file(slug, claims) for slug, claims in find_songs([Path(folder)]).items()}
    films = distinct(
        Film.of(runner, slug, path, params.settings(slug), models, recording_unit(path))
        for slug, path in paths.items()
    )
    runner.make(map(analysis_unit, films))
    runner.make(unit for film in films for unit in body_units(film).values())
    runner.make(map(census_unit, films))
    runner.make(map(studies_unit, films))

    census, effect = survey(films).values()
    print(f"census of {len(films)} songs at {census.pop('seeds')} seeds")
    for kind, shares in census.pop("shares").items():
        ranked = sorted(shares, key=shares.get, reverse=True)
        print(f"  {kind:14}", ", ".join(f"{name} {shares[name]:.1%}" for name in ranked))
    for name, figure in census.items():
        if figure is not None:
            print(f"  {name:14}", figure)
    print("identity effect:", effect["reason"] or effect["mean"])
    for subject in sorted(effect["subjects"], key=effect["subjects"].get):
        print(f"  {subject:28} {effect['subjects'][subject]:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
