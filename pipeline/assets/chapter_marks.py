"""Reads the chapters that are embedded in a song's file, such as the tracks of a mix."""

from pathlib import Path

from songstage.engine.audio.container import open_audio

Mark = tuple[float, str]  # a second of the song, and its title if it has one


def embedded_chapters(song: Path) -> list[Mark]:
    with open_audio(song) as (_, frames):
        chapters = next(frames).packet.stream.container.chapters()
    return sorted(
        (float(chapter["start"] * (chapter["time_base"] or 0)), chapter["metadata"].get("title", ""))
        for chapter in chapters
    )
