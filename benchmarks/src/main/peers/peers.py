"""The Python peers. Jobs and answers are as in cub.cu; where a library is not installed, the answer is "missing"."""

import os
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pipelines
import windows
from jobs import OnArrays, OnCupy, OnTensors

# NumPy gets as many threads as a job says, and no more for its products of matrices.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

# The work to time, and what turns its result into a NumPy array.
Job = tuple[Callable[[], Any], Callable[[Any], Any]]


def load(dtype: str, file: str, row: str) -> Any:
    import numpy

    return numpy.fromfile(file, dtype.lower()).reshape(-1, int(row))


def numpy_sort(dtype: str, file: str, length: str) -> Job:
    import numpy

    keys = load(dtype, file, length)
    return lambda: numpy.sort(keys), numpy.asarray


def numpy_argsort(file: str) -> Job:
    keys = load("float32", file, "1").ravel()
    return lambda: keys.argsort(kind="stable"), lambda order: order.astype("int32")


def torch_sort(dtype: str, file: str, length: str) -> Job:
    return on_torch(dtype, file, length, lambda keys: keys.sort())


def torch_topk(file: str, length: str, k: str) -> Job:
    return on_torch("float32", file, length, lambda keys: keys.topk(int(k)))


def on_torch(dtype: str, file: str, length: str, call: Callable[[Any], Any]) -> Job:
    torch = torch_with_cuda()
    keys = torch.from_numpy(load(dtype, file, length)).cuda()

    def work() -> Any:
        result = call(keys)
        torch.cuda.synchronize()
        return result

    return work, lambda result: result.values.cpu().numpy()


def column(file: str) -> Any:
    """The name of a file starts with the type of its column."""
    return load(Path(file).name.split("-")[0], file, "1").ravel()


def window_median(library: str, file: str, shape: str, footprint: str, threads: str) -> Job:
    return windows.median(library, column(file).reshape([int(side) for side in shape.split("x")]), footprint, int(threads))


def rolling_quantile(library: str, value_file: str, offset_file: str, length: str, q: str) -> Job:
    return windows.rolling(library, column(value_file), column(offset_file), int(length), float(q))


def stack_median(library: str, file: str, frames: str) -> Job:
    import numpy

    _, upload, wait, download = library_named(library)
    stack = upload(column(file).reshape(int(frames), -1))

    def work() -> Any:
        result = numpy.median(stack, axis=0) if library == "NumPy" else stack.median(dim=0).values
        wait()
        return result

    return work, download


def cupy_median(file: str, width: str, side: str) -> Job:
    return windows.median_in_cupy(load("float32", file, width), {"size": int(side), "mode": "reflect"})


def scipy_median(file: str, width: str, side: str) -> Job:
    from scipy import ndimage

    image = load("float32", file, width)
    return lambda: ndimage.median_filter(image, int(side)), interior(side)


def opencv_median(file: str, width: str, side: str, threads: str) -> Job:
    import cv2

    cv2.setNumThreads(int(threads))
    image = load("float32", file, width)
    out = image.copy()
    return lambda: cv2.medianBlur(image, int(side), out), interior(side)


def whole_job(library: str, name: str, *words: str) -> Job:
    """A column among the words is a file whose name starts with its type. Any other word goes to the job as it is."""
    import numpy

    jobs, upload, wait, download = library_named(library)
    arguments = [upload(column(w)) if Path(w).is_file() else w for w in words]

    def work() -> Any:
        result = getattr(jobs, name)(*arguments)
        wait()
        return result

    def comparable(result: Any) -> Any:
        if name == "fused_formula":
            # CuPy fuses a product and a sum into one rounding, so its bits are checked through the formula that does not.
            fused, result = result, jobs.formula(*arguments)
            numpy.testing.assert_allclose(download(fused), download(result), atol=1e-5)
        return download(result).astype("int32") if name == "argsort" else download(result)

    return work, comparable


def neighbours(library: str, query_file: str, point_file: str, threads: str) -> Job:
    import numpy

    _, upload, _, download = library_named(library)
    queries, points = load("float32", query_file, "3"), load("float32", point_file, "3")
    nearest = pipelines.nearest_in_torch if library == "PyTorch" else partial(pipelines.nearest_in_numpy, threads=int(threads))

    def distances(indices: Any) -> Any:
        return numpy.sqrt(numpy.square(queries[:, None] - points[download(indices)]).sum(2))

    return partial(nearest, upload(queries), upload(points)), distances


def particles(library: str, position_file: str, velocity_file: str, checked_frames: str) -> Job:
    jobs, upload, wait, download = library_named(library)

    def start() -> pipelines.Particles:
        return pipelines.Particles(jobs.np, upload(load("float32", position_file, "3")), upload(load("float32", velocity_file, "3")))

    timed_particles = start()

    def work() -> None:
        timed_particles.frame()
        wait()

    def from_the_start(_: Any) -> Any:
        fresh = start()
        return download([fresh.frame() for _ in range(int(checked_frames))][-1]).astype("int32")

    return work, from_the_start


def transparency(count_file: str, depth_file: str, colour_file: str, alpha_file: str) -> Job:
    import numpy

    _, upload, _, download = library_named("PyTorch")
    files = [("int32", count_file, "1"), ("float32", depth_file, "32"), ("int32", colour_file, "32"), ("float32", alpha_file, "32")]
    fragments = [upload(load(*file)) for file in files]

    def as_in_a_loop(image: Any) -> Any:
        expected = download(pipelines.blend_in_a_loop(*fragments))
        numpy.testing.assert_allclose(download(image).T, expected, atol=1e-3)
        return expected

    return partial(pipelines.blend, *fragments), as_in_a_loop


def library_named(name: str) -> tuple[Any, Callable[[Any], Any], Callable[[], Any], Callable[[Any], Any]]:
    """Its jobs, and how to give it a NumPy array, wait for its device, and get a NumPy array back."""
    import numpy

    if name == "NumPy":
        return OnArrays(numpy), numpy.asarray, lambda: None, numpy.asarray
    if name == "CuPy":
        import cupy

        return OnCupy(cupy), cupy.asarray, cupy.cuda.runtime.deviceSynchronize, cupy.asnumpy
    torch = torch_with_cuda()
    return OnTensors(torch), lambda x: torch.from_numpy(x).cuda(), torch.cuda.synchronize, lambda x: x.cpu().numpy()


def torch_with_cuda() -> Any:
    import torch

    if not torch.cuda.is_available():
        raise ImportError("this PyTorch has no CUDA")
    return torch


def interior(side: str) -> Callable[[Any], Any]:
    margin = int(side) // 2
    return lambda image: image[margin:-margin, margin:-margin]


def checksum(array: Any) -> int:
    import numpy

    bits = array.ravel().view(f"uint{8 * array.itemsize}").astype("uint64")
    return int(bits @ numpy.arange(1, 2 * bits.size, 2, dtype="uint64"))


def timed(work: Callable[[], Any], seconds: float) -> tuple[float, Any]:
    times: list[float] = []
    while sum(times) < seconds:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return statistics.median(times), result


def answer(seconds: str, name: str, *arguments: str) -> str:
    jobs: list[Callable[..., Job]] = [numpy_sort, numpy_argsort, torch_sort, torch_topk]
    jobs += [cupy_median, scipy_median, opencv_median, whole_job, neighbours, particles, transparency]
    jobs += [window_median, rolling_quantile, stack_median]
    try:
        work, to_numpy = next(job for job in jobs if job.__name__ == name)(*arguments)
    except ImportError:
        return "missing"
    median, result = timed(work, float(seconds))
    # SciPy and pandas take seconds, and have nothing to warm up.
    if median < 1 or not (name == "scipy_median" or arguments[0] in ("SciPy", "pandas")):
        median, result = timed(work, float(seconds))
    return f"{1000 * median} {checksum(to_numpy(result))}"


if __name__ == "__main__":
    for line in sys.stdin:
        print(answer(*line.rstrip("\n").split("\t")), flush=True)
