"""The ready-made pairs of encoder and head."""

from dataclasses import dataclass

from learner.heads import KernelHead, NeighbourSvmHead


@dataclass(frozen=True)
class Preset:
    name: str
    encoder: str
    head: type[KernelHead]
    lens: bool = True


PRESETS = {
    preset.name: preset
    for preset in (
        Preset("default", "siglip2", KernelHead),
        Preset("light", "dinov2", KernelHead),
        Preset("paper", "vgg16", NeighbourSvmHead, lens=False),
    )
}
