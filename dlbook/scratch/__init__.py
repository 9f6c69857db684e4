"""Deep learning in NumPy alone: the code that the chapters derive.

Read :mod:`.tensor` and :mod:`.backprop` first, then :mod:`.functional`, :mod:`.nn`, :mod:`.rules`
with :mod:`.optim`, and :mod:`.training`. What exists only for speed lies in :mod:`.speed`, and
you can skip it.

The names are PyTorch's, and a line written for PyTorch gives PyTorch's result or an error. These
are the differences:

.. list-table::
   :header-rows: 1

   * - Here
     - So write
   * - ``.data`` and ``.grad`` are NumPy arrays, with NumPy's methods
     - ``w.grad = None`` for ``w.grad.zero_()``, and ``w.grad.std(ddof=1)`` for ``w.grad.std()``
   * - ``Tensor`` stands for ``torch.tensor``, with NumPy's types: ``1.0`` is float64. Types mix,
       and the wider one wins
     - ``Tensor(np.zeros(3)).float()`` for ``torch.zeros(3)``
   * - Random numbers come from NumPy
     - ``rng=np.random.default_rng(0)`` for ``torch.manual_seed(0)``
   * - ``state_dict()`` holds copies, as NumPy arrays
     - ``load_state_dict`` to change a model through it
   * - ``parameters()`` and its relatives are lists, and find layers in plain lists too
     - ``model.parameters()[0]`` for ``next(model.parameters())``
"""

from dlbook.scratch import speed  # noqa: F401
