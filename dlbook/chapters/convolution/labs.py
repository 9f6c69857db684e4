"""The functions that the reader writes in this chapter, and the mistakes that the grader knows."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from dlbook.practice import Lab

Array = np.ndarray
Gradients = tuple[Array, Array, Array]
IMAGE = np.array([[[[1.0, 2, 0], [0, 1, 3], [2, 1, 0]]]])
KERNEL = np.array([[[[1.0, 2], [0, -1]]]])


def conv2d_forward(x: Array, w: Array, b: Array, stride: int, padding: int) -> Array:
    """<<The feature maps of a batch. || Die Merkmalskarten eines Batches.>>"""
    frame = (padding, padding)
    padded = np.pad(x, [(0, 0), (0, 0), frame, frame])
    windows = sliding_window_view(padded, w.shape[2:], axis=(2, 3))
    windows = windows[:, :, ::stride, ::stride]
    z = np.einsum("ncijuv,fcuv->nfij", windows, w, optimize=True)
    return z + b[:, None, None]


def whole_numbers(rng: np.random.Generator, *shapes: tuple[int, ...]) -> list[Array]:
    return [rng.integers(-3, 4, shape).astype(float) for shape in shapes]


def layers(rng: np.random.Generator) -> Iterator[tuple[Array, Array, Array, int, int]]:
    """One new thing at a time: bias, channels, filters, batch, padding, stride; then all."""
    zero, ten = np.array([0.0]), np.array([10.0])
    yield IMAGE, KERNEL, zero, 1, 0
    yield IMAGE, KERNEL, ten, 1, 0
    for n, c, filters in [(1, 2, 1), (1, 1, 2), (2, 1, 1)]:
        x, w = whole_numbers(rng, (n, c, 2, 3), (filters, c, 2, 2))
        yield x, w, np.array([10.0, 20.0])[:filters], 1, 0
    yield IMAGE, KERNEL, zero, 1, 1
    yield np.arange(20.0).reshape(1, 1, 4, 5), KERNEL, zero, 2, 0
    for k, stride, padding in [(3, 1, 1), (3, 2, 1), (1, 2, 0), (5, 3, 2)]:
        x, w, b = (rng.normal(size=s).round(1) for s in [(2, 3, 6, 7), (4, 3, k, k), (4,)])
        yield x, w, b, stride, padding


def by_offsets(x: Array, w: Array, b: Array, stride: int, padding: int) -> Array:
    x, k = np.pad(x.transpose(0, 2, 3, 1), [(0,), (padding,), (padding,), (0,)]), w.shape[-1]
    rows, columns = x.shape[1] - k + 1, x.shape[2] - k + 1
    z = b
    for u, v in np.ndindex(k, k):
        z = z + x[:, u : u + rows : stride, v : v + columns : stride] @ w[:, :, u, v].T
    return z.transpose(0, 3, 1, 2)


def without_moving(x: Array, w: Array, b: Array, stride: int, padding: int) -> Array:
    rows, columns = conv2d_forward(x, w, b, stride, padding).shape[2:]
    return conv2d_forward(x, w, b, 1, padding)[:, :, :rows, :columns]


CONV2D_FORWARD = Lab(
    conv2d_forward,
    alternative=by_offsets,
    cases=layers,
    preamble="import numpy as np\nfrom numpy.lib.stride_tricks import sliding_window_view",
    mistakes={
        "<<You turn the kernel by 180°. The layer lays it on the window as it is. || "
        "Sie drehen den Kern um 180°. Die Schicht legt ihn ungedreht auf das Fenster.>>": (
            lambda x, w, b, s, p: conv2d_forward(x, w[:, :, ::-1, ::-1], b, s, p)
        ),
        "<<The kernel's rows and columns are swapped. || "
        "Zeilen und Spalten des Kerns sind vertauscht.>>": (
            lambda x, w, b, s, p: conv2d_forward(x, w.mT, b, s, p)
        ),
        "<<The bias is missing. || Der Bias fehlt.>>": (
            lambda x, w, b, s, p: conv2d_forward(x, w, 0 * b, s, p)
        ),
        "<<You add the bias for each input channel. It counts once per output. || "
        "Sie addieren den Bias für jeden Eingabekanal. Er zählt einmal je Ausgabe.>>": (
            lambda x, w, b, s, p: conv2d_forward(x, w, x.shape[1] * b, s, p)
        ),
        "<<You add the bias to every product. It stands outside the sum. || "
        "Sie addieren den Bias zu jedem Produkt. Er steht außerhalb der Summe.>>": (
            lambda x, w, b, s, p: conv2d_forward(x, w, w[0].size * b, s, p)
        ),
        "<<Only the last channel counts. The channels' results have to be added. || "
        "Nur der letzte Kanal zählt. Die Ergebnisse der Kanäle müssen addiert werden.>>": (
            lambda x, w, b, s, p: conv2d_forward(x[:, -1:], w[:, -1:], b, s, p)
        ),
        "<<The last row and column of windows are missing. || "
        "Die letzte Zeile und die letzte Spalte der Fenster fehlen.>>": (
            lambda x, w, b, s, p: conv2d_forward(x, w, b, s, p)[:, :, :-1, :-1]
        ),
        "<<The frame of zeros is missing. || Der Rahmen aus Nullen fehlt.>>": (
            lambda x, w, b, s, p: conv2d_forward(x, w, b, s, 0)
        ),
        "<<You compute every window, whatever the stride. || "
        "Sie berechnen jedes Fenster, ohne den Stride zu beachten.>>": (
            lambda x, w, b, s, p: conv2d_forward(x, w, b, 1, p)
        ),
        "<<The size is right, but your window moves by one pixel, not by the stride. || "
        "Die Größe stimmt, aber Ihr Fenster rückt um ein Pixel weiter statt um den Stride.>>": (
            without_moving
        ),
    },
)


def conv2d_backward(x: Array, w: Array, grad: Array) -> Gradients:
    """<<The gradients dx, dw, db. || Die Gradienten dx, dw, db.>>"""
    rows, columns = grad.shape[2:]
    dx, dw = np.zeros(x.shape), np.zeros(w.shape)
    for u, v in np.ndindex(w.shape[2:]):
        # <<the pixels that weight (u, v) meets || die Pixel unter dem Gewicht (u, v)>>
        met = np.s_[:, :, u : u + rows, v : v + columns]
        dw[:, :, u, v] = np.einsum("nfij,ncij->fc", grad, x[met])
        dx[met] += np.einsum("nfij,fc->ncij", grad, w[:, :, u, v])
    return dx, dw, grad.sum(axis=(0, 2, 3))


def signals(rng: np.random.Generator) -> Iterator[tuple[Array, ...]]:
    """One window, overlapping ones, then channels, filters and a batch, alone and together."""
    yield IMAGE[:, :, :2, :2], KERNEL, np.array([[[[2.0]]]])
    yield IMAGE, KERNEL, np.array([[[[1.0, 0], [-1, 2]]]])
    for n, c, filters in [(1, 2, 1), (1, 1, 2), (2, 1, 1)]:
        yield tuple(whole_numbers(rng, (n, c, 2, 3), (filters, c, 2, 2), (n, filters, 1, 2)))
    for k in (3, 1):
        shapes = (2, 3, 5, 7), (4, 3, k, k), (2, 4, 6 - k, 8 - k)
        yield tuple(rng.normal(size=shape).round(1) for shape in shapes)


def by_convolutions(x: Array, w: Array, grad: Array) -> Gradients:
    turned, zero = w.swapaxes(0, 1)[:, :, ::-1, ::-1], np.zeros(1)
    dx = conv2d_forward(grad, turned, zero, 1, w.shape[-1] - 1)
    dw = conv2d_forward(x.swapaxes(0, 1), grad.swapaxes(0, 1), zero, 1, 0).swapaxes(0, 1)
    return dx, dw, np.einsum("nfij->f", grad)


def replaced(x: Array, w: Array, grad: Array, **wrong: Array) -> tuple[Array, ...]:
    right = dict(zip(["dx", "dw", "db"], conv2d_backward(x, w, grad), strict=True))
    return tuple((right | wrong).values())


def overwritten_by_windows(x: Array, w: Array, grad: Array) -> tuple[Array, ...]:
    dx, k = np.zeros(x.shape), w.shape[-1]
    for i, j in np.ndindex(grad.shape[2:]):
        dx[:, :, i : i + k, j : j + k] = np.tensordot(grad[:, :, i, j], w, 1)
    return replaced(x, w, grad, dx=dx)


def overwritten_by_offsets(x: Array, w: Array, grad: Array) -> tuple[Array, ...]:
    dx, (rows, columns) = np.zeros(x.shape), grad.shape[2:]
    for u, v in np.ndindex(w.shape[2:]):
        dx[:, :, u : u + rows, v : v + columns] = np.einsum("nfij,fc->ncij", grad, w[:, :, u, v])
    return replaced(x, w, grad, dx=dx)


CONV2D_BACKWARD = Lab(
    conv2d_backward,
    alternative=by_convolutions,
    cases=signals,
    parts=("dx", "dw", "db"),
    mistakes={
        "<<In dx, the kernel is the wrong way round. Turn it if you slide it over grad, "
        "but not if you lay copies on the windows. || "
        "In dx liegt der Kern verkehrt herum. Drehen Sie ihn, wenn Sie ihn über grad schieben, "
        "aber nicht, wenn Sie Kopien auf die Fenster legen.>>": (
            lambda x, w, grad: conv2d_backward(x, w[:, :, ::-1, ::-1], grad)
        ),
        "<<In dx, each window overwrites the one before. Where they overlap, add up. || "
        "In dx überschreibt jedes Fenster das vorige. Addieren Sie, wo sie sich überlappen.>>": (
            overwritten_by_windows
        ),
        "<<In dx, each weight overwrites what the one before gave. Add up. || "
        "In dx überschreibt jedes Gewicht den Beitrag des vorigen. Addieren Sie.>>": (
            overwritten_by_offsets
        ),
        "<<Only the last filter reaches dx. Every filter has read the pixels. || "
        "In dx geht nur der letzte Filter ein. Jeder Filter hat die Pixel gelesen.>>": (
            lambda x, w, grad: replaced(x, w, grad, dx=conv2d_backward(x, w[-1:], grad[:, -1:])[0])
        ),
        "<<Only the last image reaches dw. All images share the weights. || "
        "In dw geht nur das letzte Bild ein. Alle Bilder teilen sich die Gewichte.>>": (
            lambda x, w, grad: replaced(x, w, grad, dw=conv2d_backward(x[-1:], w, grad[-1:])[1])
        ),
        "<<You average over the batch. If the loss is a mean, grad has that factor already. || "
        "Sie mitteln über den Batch. Ist der Verlust ein Mittel, steckt das schon in grad.>>": (
            lambda x, w, grad: replaced(x, w, grad / len(x), dx=conv2d_backward(x, w, grad)[0])
        ),
        "<<A filter has one bias for all positions, so db sums over these too. || "
        "Ein Filter hat einen Bias für alle Positionen; db summiert also auch über diese.>>": (
            lambda x, w, grad: replaced(x, w, grad, db=grad.sum(axis=0))
        ),
    },
)
