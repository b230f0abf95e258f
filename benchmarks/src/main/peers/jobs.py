"""The whole jobs of Jobs.java, as a user of NumPy, CuPy or PyTorch would write them."""

from collections.abc import Callable
from typing import Any


class OnArrays:
    """The jobs for NumPy, and for CuPy, which has the same functions."""

    def __init__(self, library: Any) -> None:
        self.np = library

    def formula(self, x: Any, y: Any, ceiling: str) -> Any:
        difference = x - y
        return self.np.minimum((difference * difference + x) * 3, x.dtype.type(ceiling))

    def sum(self, x: Any) -> Any:
        return x.sum(dtype="int64")

    def maximum(self, x: Any) -> Any:
        return x.max()

    def running_sum(self, x: Any) -> Any:
        return x.cumsum(dtype="int64")

    def filter(self, x: Any) -> Any:
        return x[x > 0.5]

    def middle(self, x: Any, length: str) -> Any:
        k = (int(length) - 1) // 2
        return self.np.partition(x.reshape(-1, int(length)), k)[:, k]

    def top(self, x: Any, length: str, k: str) -> Any:
        best = self.np.partition(x.reshape(-1, int(length)), -int(k))[:, -int(k) :]
        return self.np.sort(best)[:, ::-1]

    def group_sums(self, keys: Any, values: Any) -> Any:
        return self.np.bincount(keys, values).astype("float32")

    def group_medians(self, keys: Any, values: Any) -> Any:
        by_value = self.stable_order(values)
        ordered = values[by_value[self.stable_order(keys[by_value])]]
        counts = self.np.bincount(keys)
        starts = counts.cumsum() - counts
        low = ordered[starts + (counts - 1) // 2].astype("float64")
        high = ordered[starts + counts // 2].astype("float64")
        return (low + high) / 2

    def distinct(self, x: Any) -> Any:
        return self.np.unique(x)

    def sort(self, x: Any) -> Any:
        return self.np.sort(x)

    def argsort(self, x: Any) -> Any:
        return self.stable_order(x)

    def stable_order(self, x: Any) -> Any:
        return self.np.argsort(x, kind="stable")


class OnCupy(OnArrays):
    def __init__(self, cupy: Any) -> None:
        super().__init__(cupy)
        self.fused: Callable[..., Any] = cupy.fuse(kernel_name="formula")(
            lambda x, y, three, ceiling: cupy.minimum(((x - y) * (x - y) + x) * three, ceiling)
        )

    def fused_formula(self, x: Any, y: Any, ceiling: str) -> Any:
        return self.fused(x, y, x.dtype.type(3), x.dtype.type(ceiling))


class OnTensors:
    """The jobs for PyTorch."""

    def __init__(self, torch: Any) -> None:
        self.torch = torch

    def formula(self, x: Any, y: Any, ceiling: str) -> Any:
        difference = x - y
        limit = float(ceiling) if x.is_floating_point() else int(ceiling)
        return ((difference * difference + x) * 3).clamp(max=limit)

    def sum(self, x: Any) -> Any:
        return x.sum()

    def maximum(self, x: Any) -> Any:
        return x.max()

    def running_sum(self, x: Any) -> Any:
        return x.cumsum(0)

    def filter(self, x: Any) -> Any:
        return x[x > 0.5]

    def middle(self, x: Any, length: str) -> Any:
        whole = int(length) == len(x)
        return x.median() if whole else x.view(-1, int(length)).median(1).values

    def top(self, x: Any, length: str, k: str) -> Any:
        return x.view(-1, int(length)).topk(int(k)).values

    def group_sums(self, keys: Any, values: Any) -> Any:
        return self.torch.bincount(keys, values.double()).float()

    def group_medians(self, keys: Any, values: Any) -> Any:
        by_value = values.sort(stable=True)
        ordered = by_value.values[keys[by_value.indices].argsort(stable=True)]
        counts = self.torch.bincount(keys)
        starts = counts.cumsum(0) - counts
        return (ordered[starts + (counts - 1) // 2].double() + ordered[starts + counts // 2].double()) / 2

    def distinct(self, x: Any) -> Any:
        return x.unique()

    def sort(self, x: Any) -> Any:
        return x.sort().values

    def argsort(self, x: Any) -> Any:
        return x.argsort(stable=True)
