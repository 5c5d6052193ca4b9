"""Writes test audio in any format."""

import av
import numpy as np


def write_audio(
    path, samples, rate=44100, codec="pcm_s16le", layout=None, muxer=None, tags=None, options=None
):
    """`samples` is shaped (samples,) or (channel, samples), at full scale 1."""
    samples = np.atleast_2d(samples).astype(np.float32)
    layout = layout or {1: "mono", 2: "stereo", 6: "5.1", 8: "7.1"}[len(samples)]
    with path.open("wb") as file, av.open(file, "w", format=muxer, options=options) as container:
        container.metadata.update(tags or {})
        stream = container.add_stream(codec, rate=rate, layout=layout, options={"strict": "experimental"})
        if codec == "wmav2":  # it has no default
            stream.bit_rate = 128_000
        if codec in ("tta", "wavpack"):  # they default to 8 bits
            stream.format = "s16" if codec == "tta" else "s16p"
        frame = av.AudioFrame.from_ndarray(samples.T.reshape(1, -1).copy(), "flt", layout)
        frame.sample_rate, frame.pts = rate, 0
        container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path


def write_video(path, samples=None, rate=44100, codec="aac"):
    """Two seconds of black, with `samples` as its mono sound if there are any."""
    with av.open(path, "w") as container:
        picture = container.add_stream("mpeg4", rate=5, width=32, height=32)
        if samples is not None:
            sound = container.add_stream(codec, rate=rate, layout="mono")
            sound.metadata["title"] = "Stereo"
            frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
            frame.sample_rate, frame.pts = rate, 0
            container.mux([*sound.encode(frame), *sound.encode(None)])
        black = np.zeros((32, 32, 3), np.uint8)
        for image in (*(av.VideoFrame.from_ndarray(black) for _ in range(10)), None):
            container.mux(picture.encode(image))
    return path
