"""The jobs of Pipelines.java, as a user of NumPy, CuPy or PyTorch would write them."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

NEAREST = 10
SIDE = 64
SLOT = 32


def nearest_in_torch(queries: Any, points: Any) -> Any:
    import torch

    indices = torch.cdist(queries, points).topk(NEAREST, largest=False).indices
    torch.cuda.synchronize()
    return indices


def nearest_in_numpy(queries: Any, points: Any, threads: int) -> Any:
    """A product of matrices gives the squared distances, less the query's own square, which changes no order."""
    import numpy

    squares = (points * points).sum(1)

    def of_batch(batch: Any) -> Any:
        scores = (-2 * batch) @ points.T
        scores += squares
        best = scores.argpartition(NEAREST)[:, :NEAREST]
        return numpy.take_along_axis(best, numpy.take_along_axis(scores, best, 1).argsort(), 1)

    with ThreadPoolExecutor(threads) as pool:
        return numpy.concatenate(list(pool.map(of_batch, numpy.array_split(queries, len(queries) // 10))))


class Particles:
    """For NumPy or CuPy."""

    def __init__(self, library: Any, positions: Any, velocities: Any) -> None:
        self.np = library
        self.positions = positions
        self.velocities = velocities
        self.cells = library.arange(SIDE**3 + 1, dtype="int32")

    def frame(self) -> Any:
        moved = (self.positions + self.velocities * (1 / 128)) % 1
        x, y, z = self.np.minimum((moved * SIDE).astype("int32"), SIDE - 1).T
        cell = x + SIDE * (y + SIDE * z)
        order = self.np.argsort(cell, kind="stable")
        self.positions, self.velocities = moved.take(order, 0), self.velocities.take(order, 0)
        return self.np.searchsorted(cell[order], self.cells)


def by_depth(counts: Any, depths: Any, colours: Any, alphas: Any) -> tuple[Any, Any]:
    """The blue, green and red bytes of each pixel's fragments from the nearest on, and their alphas, which are 0 where there is none."""
    import torch

    unused = torch.arange(SLOT, device=counts.device) >= counts
    order = depths.masked_fill(unused, torch.inf).argsort(dim=1, stable=True)
    return colours.gather(1, order).view(torch.uint8).view(-1, SLOT, 4)[..., :3], alphas.gather(1, order).masked_fill_(unused, 0)


def blend(*fragments: Any) -> Any:
    import torch

    channels, weights = by_depth(*fragments)
    weights[:, 1:] *= (1 - weights[:, :-1]).cumprod(1)
    image = (channels * weights[..., None]).sum(1).flip(1)
    torch.cuda.synchronize()
    return image


def blend_in_a_loop(*fragments: Any) -> Any:
    """It rounds just as Transparency.blendInALoop does, and gives a row for each channel."""
    channels, alphas = by_depth(*fragments)
    image, light = 0, 1
    for place in range(SLOT):
        image = image + channels[:, place] * (alphas[:, place] * light)[:, None]
        light = light * (1 - alphas[:, place])
    return image.flip(1).T.contiguous()
