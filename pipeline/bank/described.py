"""Prints what is understood of the `about` of some songs."""

from collections.abc import Mapping
from pathlib import Path

from songstage.pipeline.assets.models import Models
from songstage.pipeline.base.progress import say
from songstage.pipeline.config.schema import Params
from songstage.pipeline.film.film import SongInputs


def say_what_about_means(params: Params, models: Models, songs: Mapping[str, Path]) -> None:
    if described := {slug: it for slug in songs if (it := params.settings(slug)).look.about}:
        # Imported here, since it loads every scene and actor.
        from songstage.pipeline.film.about_report import about_messages

        inputs = (SongInputs(slug, songs[slug], it, *models.under(it)) for slug, it in described.items())
        for line in about_messages(inputs):
            say(line)
