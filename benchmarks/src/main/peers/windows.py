"""The peers of the rows F1 to F8. Each function takes NumPy arrays, and returns the work to time and what turns its result into one."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

Job = tuple[Callable[[], Any], Callable[[Any], Any]]


def footprint(words: str, axes: int) -> Any:
    """A box such as 3x5 or a disc such as disc10, which does not cross any further axes."""
    import numpy

    if words.startswith("disc"):
        radius = int(words.removeprefix("disc"))
        y, x = numpy.ogrid[-radius : radius + 1, -radius : radius + 1]
        mask = y * y + x * x <= radius * radius
    else:
        mask = numpy.ones([int(side) for side in words.split("x")], bool)
    return mask.reshape(mask.shape + (1,) * (axes - mask.ndim))


def median(library: str, image: Any, words: str, threads: int) -> Job:
    import numpy

    mask = footprint(words, image.ndim)
    # Given a size, the libraries can take their faster ways for a box.
    window: dict[str, Any] = {"mode": "nearest"} | ({"size": mask.shape} if mask.all() else {"footprint": mask})
    out = numpy.empty_like(image)
    if library == "OpenCV":
        import cv2

        cv2.setNumThreads(threads)
        return lambda: cv2.medianBlur(image, mask.shape[0], out), numpy.asarray
    if library == "SciPy":
        from scipy import ndimage

        return lambda: ndimage.median_filter(image, output=out, **window), numpy.asarray
    return median_in_cupy(image, window)


def median_in_cupy(on_host: Any, window: dict[str, Any]) -> Job:
    import cupy
    from cupyx.scipy import ndimage

    image = cupy.asarray(on_host)
    out = cupy.empty_like(image)
    on_device = {name: cupy.asarray(value) if name == "footprint" else value for name, value in window.items()}

    def work() -> Any:
        ndimage.median_filter(image, output=out, **on_device)
        cupy.cuda.runtime.deviceSynchronize()
        return out

    return work, cupy.asnumpy


def rolling(library: str, values: Any, offsets: Any, length: int, q: float) -> Job:
    """Each series is a slice, which spares the libraries their grouping."""
    import numpy

    roll = rolling_call(library, length, q)
    series = [values[start:end] for start, end in pairwise(offsets)]

    def work() -> Any:
        return [roll(one) if one.size >= length else numpy.zeros(one.size) for one in series]

    return work, lambda results: numpy.nan_to_num(numpy.concatenate(results)).astype("float32")


def rolling_call(library: str, length: int, q: float) -> Callable[[Any], Any]:
    if library == "Bottleneck":
        import bottleneck

        return lambda series: bottleneck.move_median(series, length)
    if library == "Polars":
        import polars

        return lambda series: polars.Series(series).rolling_quantile(q, "linear", length).to_numpy()
    import pandas

    if q == 0.5:
        return lambda series: pandas.Series(series).rolling(length).median().to_numpy()
    return lambda series: pandas.Series(series).rolling(length).quantile(q).to_numpy()
