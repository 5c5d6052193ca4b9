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
        frame = av.AudioFrame.from_ndarray(samples.T.reshape(1, -1).copy(), "flt", layout)
        frame.sample_rate, frame.pts = rate, 0
        container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path
