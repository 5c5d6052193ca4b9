"""The schema of a manifest. It is untrusted input, so it is plain JSON and is validated when read."""

import json
import math
import zlib
from base64 import b64decode, b64encode
from pathlib import Path, PurePath
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, Field, JsonValue, NonNegativeInt, ValidationError

from songstage.engine.direction.calming import LAST_STEP
from songstage.engine.errors import UserError
from songstage.engine.spec import Spec
from songstage.pipeline.base.version import Hex, Version
from songstage.pipeline.config.schema import FlashGate

FORMAT = 2  # format 1 lacks `formats`, and is still readable
MOST_VALUES = 2**26  # in one array. The probes of the longest song have half as many.


def _printable(text: str) -> str:
    if any(character < " " or "\x7f" <= character <= "\x9f" for character in text):
        raise ValueError("holds a control character")
    return text


def _inside(name: str) -> str:
    path = PurePath(name)
    if path.anchor or ".." in path.parts or not path.parts or path.as_posix() != name:
        raise ValueError("is not a plain path inside a folder")
    return name


Text = Annotated[str, AfterValidator(_printable)]
RelativePath = Annotated[Text, AfterValidator(_inside)]


class PackedArray(Spec):
    dtype: Literal["uint8", "int16", "uint16", "int32", "uint32", "int64"]
    shape: tuple[NonNegativeInt, ...]
    data: str  # little-endian, then zlib, then base64

    @classmethod
    def of(cls, array: NDArray[Any]) -> Self:
        data = zlib.compress(array.astype(array.dtype.newbyteorder("<")).tobytes())
        return cls.model_validate({"dtype": array.dtype.name, "shape": array.shape, "data": b64encode(data)})

    def unpacked(self) -> NDArray[Any]:
        kind, count = np.dtype(self.dtype).newbyteorder("<"), math.prod(self.shape)
        if count > MOST_VALUES:
            raise UserError("the manifest holds an array that is too large to be a song's")
        try:
            data = zlib.decompressobj().decompress(b64decode(self.data), count * kind.itemsize + 1)
            return np.frombuffer(data, kind).reshape(self.shape)
        except (ValueError, zlib.error):
            raise UserError("the manifest holds a damaged array") from None


class Artifact(Spec):
    """One unit of work, as hashes."""

    name: Text
    inputs: dict[Text, Hex]
    outputs: dict[Text, Hex]
    # The outputs themselves, for the stages in `EMBEDDED`.
    specs: dict[Text, JsonValue] = Field(default_factory=dict)
    arrays: dict[Text, dict[Text, PackedArray]] = Field(default_factory=dict)


class AudioRecord(Spec):
    path: RelativePath  # relative to the bank. The song is found by its hash, and not by this.
    sha256: Hex  # of the file
    fingerprint: Hex  # of the audio in it
    duration: float


class VideoRecord(Spec):
    sha256: Hex
    key: Hex


class FormatFile(Spec):
    sha256: Hex
    frame: NonNegativeInt | None = None  # the frame of a still, since another machine might choose another
    probes: PackedArray | None = None  # small copies of some of its decoded pictures


class SongManifest(Spec):
    """Everything needed to rebuild and verify one song's video and formats."""

    video: VideoRecord
    audio: AudioRecord
    params: dict[str, JsonValue]  # its `Settings`
    files: dict[RelativePath, Hex]  # the user's own
    renderer: Text
    libraries: dict[Text, Text]
    machine: dict[Text, Text]
    stages: dict[Text, list[Artifact]]
    frames: list[Hex]
    probes: PackedArray  # the small copy of each chunk's middle frame
    formats: dict[RelativePath, FormatFile] = Field(default_factory=dict)  # by file name
    chapters: list[tuple[float, str]] = Field(default_factory=list)  # in the song's file, for `youtube`
    flash_gate: FlashGate = FlashGate()  # for which the formats were calmed
    # The step of calming of each shot that flashed, by its first frame.
    calmed: dict[int, Annotated[int, Field(ge=1, le=LAST_STEP)]] = Field(default_factory=dict)


class Manifest(Spec):
    format: int = FORMAT
    songstage: Version
    install: Text  # for readers of the file. Messages derive it from the validated version instead.
    songs: Annotated[dict[RelativePath, SongManifest], Field(min_length=1)]
    bundle: dict[Hex, str] = Field(default_factory=dict)  # base64, by hash


def read_manifest(path: Path) -> Manifest:
    try:
        data = json.loads(path.read_bytes())
        written_as, version = data["format"], Version.model_validate(data["songstage"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise UserError(f"{path} is not a whole manifest from `songstage publish`") from None
    if written_as not in range(1, FORMAT + 1):
        raise UserError(
            f"{path} is in format {written_as!r}, and this songstage reads up to format {FORMAT}. "
            f"It needs {version}: {version.install}"
        )
    try:
        return Manifest.model_validate(data)
    except ValidationError as error:
        raise UserError(f"{path} is damaged: {first_fault(error)}") from None


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    place = ".".join(str(part) for part in fault["loc"] if part != "[key]")
    return f"{place!r} {fault['msg'].removeprefix('Value error, ').removeprefix('Input ')}"
