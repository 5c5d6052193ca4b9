"""What a song's builds have made. Only these files can be downloaded."""

from pathlib import Path

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.studio.access import is_inside


def results_of(bank: Bank, slug: str) -> dict[str, Path]:
    """By the name that each is saved under, which starts with its song's."""
    video = bank.video(slug)
    formats = sorted((bank.data("release") / slug).glob("[!.]*"))
    named = {video.name: video} | {f"{video.stem}-{path.name}": path for path in formats}
    return {name: path for name, path in named.items() if is_inside(bank, path) and path.is_file()}
