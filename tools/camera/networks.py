"""The two networks, and their way to and from ONNX files."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from dealer_assist.camera.reader import CROP_HEIGHT, CROP_WIDTH


class _Convolution(nn.Sequential):
    def __init__(self, before: int, after: int, stride: int = 1, side: int = 3, gaps: int = 1):
        convolution = nn.Conv2d(before, after, side, stride, gaps * (side // 2), gaps)
        super().__init__(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int, gaps: int = 1) -> None:
        super().__init__()
        self.first = _Convolution(channels, channels, gaps=gaps)
        self.second = _Convolution(channels, channels)
        del self.second[-1]

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.second(self.first(features)))


class Finder(nn.Module):
    """For each square of four pixels: heat, shift (2), direction (2), size, ranks and suits.

    Its ranks and suits only help it to learn. They are too often wrong to be used.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _Convolution(3, 16, stride=2), _Convolution(16, 24, stride=2), _Convolution(24, 24)
        )
        self.middle = nn.Sequential(_Convolution(24, 48, stride=2), _Residual(48))
        self.coarse = nn.Sequential(
            _Convolution(48, 80, stride=2),
            _Residual(80),
            _Residual(80, gaps=2),
            _Convolution(80, 48, side=1),
        )
        self.merge = nn.Sequential(_Convolution(48, 48), _Convolution(48, 24, side=1))
        self.head = nn.Sequential(_Convolution(24, 32), nn.Conv2d(32, 23, 1))
        # Nearly every square holds no index.
        self.head[-1].bias.data[0] = -4

    def forward(self, images: Tensor) -> Tensor:
        fine = self.fine(images / 64 - 2)
        middle = self.middle(fine)
        middle = middle + functional.interpolate(self.coarse(middle), scale_factor=2.0)
        return self.head(fine + functional.interpolate(self.merge(middle), scale_factor=2.0))


class Reader(nn.Module):
    """For an upright crop: 13 ranks, 4 suits, and whether it is a legible index."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _Convolution(3, 24),
            _Convolution(24, 48, stride=2),
            _Convolution(48, 48),
            _Convolution(48, 80, stride=2),
            _Residual(80),
            _Convolution(80, 112, stride=2),
            nn.Flatten(),
            nn.Linear(112 * (CROP_HEIGHT // 8) * (CROP_WIDTH // 8), 160),
            nn.ReLU(),
            nn.Dropout(0.1),
            nn.Linear(160, 18),
        )

    def forward(self, crops: Tensor) -> Tensor:
        centred = crops - crops.mean((1, 2, 3), keepdim=True)
        contrast = (centred * centred).mean((1, 2, 3), keepdim=True).sqrt()
        return self.layers(centred / (contrast + 4))


def load(network: nn.Module, path: Path) -> None:
    """Take the weights of an ONNX file, whose layers run in the order that they are declared."""
    graph = onnx.load(path).graph
    stored = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer}
    nodes = [node for node in graph.node if node.op_type in ("Conv", "Gemm")]
    layers = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d | nn.Linear)]
    for layer, node in zip(layers, nodes, strict=True):
        layer.load_state_dict({"weight": stored[node.input[1]], "bias": stored[node.input[2]]})
    # Export has folded each normalisation into the convolution before it.
    for block in network.modules():
        if isinstance(block, _Convolution):
            block[1] = nn.Identity()


def export(network: nn.Module, path: Path) -> None:
    torch.onnx.export(
        network.cpu().eval(),
        (torch.zeros(2, 3, CROP_HEIGHT, CROP_WIDTH),),
        path,
        input_names=["x"],
        dynamic_axes={"x": {0: "count", 2: "height", 3: "width"}},
        dynamo=False,
    )
