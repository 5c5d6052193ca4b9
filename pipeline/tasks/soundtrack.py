"""Encodes a video's sound."""

from fractions import Fraction
from pathlib import Path

from songstage.pipeline.media.soundtrack import encode_soundtrack


def run(song: Path, start: Fraction, duration: Fraction, fade: float) -> dict[str, bytes]:
    return {"soundtrack.m4a": encode_soundtrack(song, start, duration, fade)}
