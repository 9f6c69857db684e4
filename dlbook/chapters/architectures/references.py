"""The labs' tasks, done by PyTorch."""

import torch
from torch import nn
from torch.nn import functional as F

from dlbook.chapters.architectures.labs import Arrays, Batches, Layers, Shape, Trained
from dlbook.pytorch.summary import count_parameters


def counted(shape: Shape, layers: Layers) -> list[int]:
    """Build each layer for the tensor that really reaches it, and count its parameters."""
    counts = []
    with torch.device("meta"):
        x = torch.zeros(1, *shape)
        for kind, *settings in layers:
            if kind == "dense":
                layer: nn.Module = nn.Sequential(nn.Flatten(), nn.Linear(x.numel(), *settings))
            elif kind == "conv":
                layer = nn.Conv2d(x.shape[1], *settings)
            else:
                layer = nn.MaxPool2d(*settings)
            x = layer(x)
            counts.append(count_parameters(layer))
    return counts


def trained(params: Arrays, batches: Batches, lr: float) -> Trained:
    """Train the small CNN with autograd and ``torch.optim.Adam``."""
    w1, b1, w2, b2 = tensors = [torch.tensor(p, requires_grad=True) for p in params]
    adam, losses = torch.optim.Adam(tensors, lr), []
    for x, y in batches:
        pooled = F.max_pool2d(F.relu(F.conv2d(torch.tensor(x), w1, b1)), 2)
        loss = F.cross_entropy(F.linear(pooled.flatten(1), w2, b2), torch.tensor(y).long())
        adam.zero_grad()
        loss.backward()
        adam.step()
        losses.append(loss.item())
    return [p.numpy(force=True) for p in tensors], losses
