"""PyOpenCL's arrays, reductions, scans and sorts against NumPy's."""

import numpy as np
import pyopencl as cl
from numpy.testing import assert_allclose, assert_array_equal
from pyopencl import algorithm, array, bitonic_sort, clmath, clrandom, scan


def check(queue: cl.CommandQueue, size: int) -> None:
    random = np.random.default_rng(size)
    ints = random.integers(0, 1 << 12, size, dtype=np.int32)
    on_device = array.to_device(queue, ints)

    for kind, tolerance in (np.float32, 1e-5), (np.float64, 1e-12):
        reals = random.random(size).astype(kind)
        x = array.to_device(queue, reals)
        assert_allclose((2 * x + clmath.exp(x)).get(), 2 * reals + np.exp(reals), tolerance)
        assert_allclose(array.dot(x, x).get(), np.dot(reals, reals), 100 * tolerance)
        assert array.max(x).get() == reals.max()
    assert array.sum(on_device).get() == ints.sum()
    uniform = clrandom.rand(queue, size, np.float32).get()
    assert 0 <= uniform.min() and uniform.max() <= 1 and abs(uniform.mean() - 0.5) < 0.05

    assert_array_equal(array.cumsum(on_device).get(), ints.cumsum())
    sums = on_device.copy()
    scan.ExclusiveScanKernel(queue.context, np.int32, "a + b", "0")(sums)
    assert_array_equal(sums.get(), ints.cumsum() - ints)
    kept, count, _ = algorithm.copy_if(on_device, "ary[i] % 3 == 0")
    assert_array_equal(kept.get()[: int(count.get())], ints[ints % 3 == 0])

    radix = algorithm.RadixSort(queue.context, "int *ary", "ary[i]", ["ary"])
    (ordered,), _ = radix(on_device, key_bits=12)
    assert_array_equal(ordered.get(), np.sort(ints))
    power_of_two = ints[:512].copy()
    ordered, _ = bitonic_sort.BitonicSort(queue.context)(array.to_device(queue, power_of_two))
    assert_array_equal(ordered.get(), np.sort(power_of_two))
    print(f"ok: {size} elements on {queue.device.name}")


def main() -> None:
    queue = cl.CommandQueue(cl.create_some_context(interactive=False))
    for size in 1000, 300007:
        check(queue, size)


if __name__ == "__main__":
    main()
