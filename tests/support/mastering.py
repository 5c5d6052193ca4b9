"""What a mastering engineer does to a song. Sound is shaped (channel, sample)."""

import numpy as np
from scipy import fft, ndimage


def remastered(sound, rate, silence=0.3, drive=4.0):
    """5 dB more bass, a dip in the middle and 6 dB more air, driven into a limiter, after some silence."""
    size = fft.next_fast_len(sound.shape[1] + rate)
    decibels = np.interp(fft.rfftfreq(size, 1 / rate), (60, 250, 900, 3000, 9000), (5, 0, -4, 0, 6))
    shaped = fft.irfft(fft.rfft(sound, size) * 10 ** (decibels / 20), size)[:, : sound.shape[1]]
    driven = shaped * drive / np.abs(shaped).max()
    peaks = ndimage.maximum_filter1d(np.abs(driven).max(axis=0).clip(1), rate // 25)
    limited = (driven / ndimage.uniform_filter1d(peaks, rate // 50)).clip(-1, 1)
    lead = round(silence * rate)
    return 0.95 * np.pad(limited, ((0, 0), (max(lead, 0), 0)))[:, max(-lead, 0) :]
