"""Trains engine/audio/network.npz on synthetic mixes. docs/internals/analysis.md lists what it needs.

python tools/band_network/train.py ROOT WORK

ROOT holds the unpacked Debian packages. WORK keeps the sounds and the mixes between runs.
"""

import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import mixes
import numpy as np
import sources
import torch
from torch import nn
from torch.nn import functional

from songstage.engine.audio import network
from songstage.engine.audio.spectra import BAND_HZ, measure_bands

SHARDS, SHARD_SIZE = 16, 500
STEPS, BATCH = 4000, 8
CHANNELS, WIDTH = (2, 16, 24, 32), 64
LOSS_WEIGHTS = torch.tensor([1.5, 2.0, 0.7, 0.7, 1.0, 0.25])  # singing fills many frames, and a stroke three


class Network(nn.Module):
    """engine/audio/network.py's layers, with batch normalisation that `export` folds into them."""

    def __init__(self) -> None:
        super().__init__()
        layers = {
            f"spectral{index}": nn.Conv2d(CHANNELS[index], CHANNELS[index + 1], 3, padding=1)
            for index in range(len(network.POOLS))
        }
        layers["join"] = nn.Conv2d(CHANNELS[-1], WIDTH, (1, len(BAND_HZ) // np.prod(network.POOLS)))
        for index, step in enumerate(network.DILATIONS):
            layers[f"temporal{index}"] = nn.Conv2d(
                WIDTH, WIDTH, (3, 1), dilation=(step, 1), padding=(step, 0)
            )
        self.norms = nn.ModuleDict({name: nn.BatchNorm2d(it.out_channels) for name, it in layers.items()})
        self.layers = nn.ModuleDict(layers | {"output": nn.Conv2d(WIDTH, len(network.OUTPUTS), 1)})
        nn.init.constant_(self.layers["output"].bias, -3)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        """From (clip, frame, band, 2) to logits shaped (clip, output, frame)."""
        x = features.permute(0, 3, 1, 2)
        for index, pool in enumerate(network.POOLS):
            name = f"spectral{index}"
            x = self.norms[name](functional.max_pool2d(self.layers[name](x), (1, pool))).relu()
        x = self.norms["join"](self.layers["join"](x)).relu()
        for index in range(len(network.DILATIONS)):
            x = x + self.norms[f"temporal{index}"](self.layers[f"temporal{index}"](x)).relu()
        return self.layers["output"](x)[..., 0]

    @torch.no_grad()
    def export(self, path: Path) -> None:
        arrays = {}
        for name, layer in self.layers.items():
            weight, bias = layer.weight.permute(2, 3, 1, 0).flatten(0, 2), layer.bias
            if name in self.norms:
                norm = self.norms[name]
                scale = norm.weight / (norm.running_var + norm.eps).sqrt()
                weight, bias = weight * scale, (bias - norm.running_mean) * scale + norm.bias
            arrays[name] = (torch.vstack([weight, bias]) * network.UNIT).round().numpy().astype(np.int16)
        np.savez_compressed(path, **arrays)


def kept(path: Path, make: Callable[[], Any]) -> Any:
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


def load_sources(root: Path, work: Path) -> mixes.Sources:
    makers = {
        "drums": lambda: sources.drums(root),
        "accompaniments": lambda: list(sources.accompaniments(root, np.random.default_rng(0))),
        "singing": lambda: list(sources.singing(root, np.random.default_rng(0), 170)),
        "guitars": lambda: sources.guitars(root),
        "instrumentals": lambda: sources.instrumentals(root),
    }
    return mixes.Sources(**{name: kept(work / f"{name}.pkl", make) for name, make in makers.items()})


def shard(sounds: mixes.Sources, seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng, features, targets = np.random.default_rng(seed), [], []
    for _ in range(SHARD_SIZE):
        audio, target = mixes.mix(sounds, rng)
        features.append(network.features(measure_bands([audio[None]])[:, : mixes.FRAMES]))
        targets.append(target)
    return np.array(features, np.float16), np.array(targets, np.float16)


def train(features: np.ndarray, targets: np.ndarray, steps: int) -> Network:
    torch.manual_seed(0)
    rng, model = np.random.default_rng(0), Network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=steps, pct_start=0.1)
    for step in range(steps):
        chosen = rng.integers(len(features), size=BATCH)
        inputs, wanted = (torch.from_numpy(array[chosen]).float() for array in (features, targets))
        losses = functional.binary_cross_entropy_with_logits(model(inputs), wanted.clamp(0), reduction="none")
        losses = (losses * (wanted != mixes.UNKNOWN)).mean(dim=(0, 2))
        optimiser.zero_grad()
        (losses * LOSS_WEIGHTS).sum().backward()
        optimiser.step()
        schedule.step()
        with torch.no_grad():  # pooling comes before these, and so they must keep the order of values
            for name, norm in model.norms.items():
                if name.startswith("spectral"):
                    norm.weight.clamp_(min=0.01)
        if step % 200 == 0:
            print(step, losses.detach().numpy().round(3), flush=True)
    return model


if __name__ == "__main__":
    root, work = map(Path, sys.argv[1:])
    sounds = load_sources(root, work)
    shards = [
        kept(work / f"mixes{seed}.pkl", lambda seed=seed: shard(sounds, seed)) for seed in range(SHARDS)
    ]
    model = train(*map(np.concatenate, zip(*shards, strict=True)), STEPS)
    model.export(Path(network.__file__).with_suffix(".npz"))
