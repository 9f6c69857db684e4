"""Lines from tutorials and homework, run under PyTorch and here.

A snippet is a few lines of Python whose last line is its result. The name ``tensor`` stands for
``torch.tensor`` and for ``Tensor``. Every snippet starts with the names of ``PRELUDE``.
"""

import ast
import copy
import textwrap

import numpy as np
import pytest
import torch

from dlbook.scratch import functional, nn, optim
from dlbook.scratch.clipping import clip_grad_norm_
from dlbook.scratch.tensor import Tensor, cat, no_grad, stack

OURS = dict(tensor=Tensor, nn=nn, F=functional, optim=optim, no_grad=no_grad)
OURS |= dict(cat=cat, stack=stack, clip_grad_norm_=clip_grad_norm_)
THEIRS = dict(tensor=torch.tensor, nn=torch.nn, F=torch.nn.functional, optim=torch.optim)
THEIRS |= dict(no_grad=torch.no_grad, cat=torch.cat, stack=torch.stack)
THEIRS |= dict(clip_grad_norm_=torch.nn.utils.clip_grad_norm_)

PRELUDE = """
w = tensor([1.0, 2.0, 3.0], requires_grad=True)
z = tensor([[1.0, 5, 2], [7, 0, 3], [0, 0, 9]], requires_grad=True)
x = tensor([[1.0, -2, 0.5], [0, 1, 3], [2, 2, -1], [-1, 0, 1]])
y = tensor([0, 1, 1, 0])
cube = tensor(np.arange(24.0).reshape(2, 3, 4))

def linear(n_in=3, n_out=2):
    layer = nn.Linear(n_in, n_out)
    with no_grad():
        layer.weight[...] = tensor(np.sin(np.arange(n_in * n_out)).reshape(n_out, n_in))
        layer.bias[...] = 0.25
    return layer

def train(model, optimizer, steps=3):
    for _ in range(steps):
        optimizer.zero_grad()
        F.cross_entropy(model(x), y).backward()
        optimizer.step()
    return list(model.parameters())

model = linear()
"""

SAME = {
    # Updates by hand
    "update in a loop": """
        (w * w).sum().backward()
        with no_grad():
            for p in [w]:
                p -= 0.25 * p.grad
        w, w.requires_grad""",
    "regression by hand": """
        for _ in range(5):
            ((x @ w - y) ** 2).mean().backward()
            with no_grad():
                w -= 0.1 * w.grad
            w.grad = None
        w""",
    "every operator on a weight": """
        optimizer = optim.SGD(model.parameters(), lr=0.1)
        with no_grad():
            model.weight -= 0.5
            model.weight *= 0.5
            model.weight += w
            model.bias /= 4
            model.bias **= 2
        train(model, optimizer), list(model.state_dict())""",
    "update through data": "(w * w).sum().backward(); w.data -= 0.1 * w.grad; w",
    "a tensor assigned to data": """
        model.bias.data = tensor([1.0, 2.0])
        train(model, optim.SGD(model.parameters(), lr=0.1))""",
    "a tensor assigned to grad": "w.grad = tensor([1.0, 0, 2]); optim.Adam([w], 0.1).step(); w",
    "weight decay by hand": """
        w.sum().backward()
        with no_grad():
            w.grad += 0.1 * w
        w.grad""",
    "an update as a decorated function": """
        @no_grad()
        def halve(p):
            p /= 2
        halve(w)
        w""",
    "average of two models": """
        twin = copy.deepcopy(model)
        train(model, optim.SGD(model.parameters(), lr=0.5))
        with no_grad():
            for slow, fast in zip(twin.parameters(), model.parameters()):
                slow *= 0.9
                slow += 0.1 * fast
        twin.weight, model.weight""",
    "pruning": """
        with no_grad():
            z[z.abs() < 3] = 0
            z[0] *= 2
            z[:, 1] = w
        z""",
    "update entry by entry": """
        with no_grad():
            for entry in w:
                entry -= 1
        w""",
    "adversarial step": """
        x.requires_grad = True
        F.cross_entropy(model(x), y).backward()
        with no_grad():
            x += 0.1 * x.grad
        x""",
    # Who sees a change
    "another name": "other = x; x += 1; other",
    "a view": "flat = x.view(-1); flat *= 2; row = x[1]; row -= 1; t = x.T; t += 1; x",
    "a copy by fancy index": "rows = x[[0, 1]]; rows += 1; x",
    "the source array": "a = np.ones(3); t = tensor(a); t += 1; a[0] = 7; a, t",
    "detach shares, clone does not": """
        live, kept = w.detach(), w.detach().clone()
        w.sum().backward()
        optim.SGD([w], lr=0.5).step()
        live, kept""",
    "a parameter shares its tensor": "p = nn.Parameter(x); nn.init.ones_(p); x",
    "loading keeps the memory": """
        live, source = model.bias.detach(), linear()
        nn.init.ones_(source.bias)
        model.load_state_dict(source.state_dict())
        live""",
    "gradients add up in place": "w.sum().backward(); g = w.grad; (w * w).sum().backward(); g",
    "masks in place": "m = x > 0; same = m; m &= x < 2; m |= x == -1; m ^= x == 0; same",
    # In place inside a graph
    "skip connection": """
        h = linear(3, 3)(z)
        h += z
        F.relu(h).sum().backward()
        h, z.grad""",
    "summed losses": """
        total = same = tensor(0.0)
        for row in x:
            total += (row @ w) ** 2
        total /= len(x)
        total.backward()
        same, w.grad""",
    "a penalty added": """
        loss = (x @ w).mean()
        loss += 0.1 * (w**2).sum()
        loss *= 2
        loss.backward()
        w.grad""",
    "added to itself": "h = 2 * w; h += h; (h * h).sum().backward(); w.grad",
    "retained through a change": "h = 2 * w; h.retain_grad(); h *= 3; h.sum().backward(); h.grad",
    # Maxima and minima
    "index of the maximum": "z.max(1)[1]",
    "stable softmax": "z - z.max(1, keepdim=True)[0]",
    "predicted classes": "_, predicted = model(x).max(1); (predicted == y).sum().item()",
    "named results": "z.max(dim=0).values, z.min(dim=-1).indices, z.max(axis=1).indices",
    "a tie along an axis": "z.min(1).values.sum().backward(); z.grad",
    "a tie over all": "(z.min() + z.max()).backward(); z.grad",
    "scaling to the unit interval": "(x - x.min()) / (x.max() - x.min())",
    "amax": "cube.amax((1, 2)), z.amax(0, keepdim=True)",
    "accuracy": "(model(x).argmax(dim=1) == y).float().mean().item()",
    "argmax as a column": "z.argmax(1, keepdim=True), z.argmax()",
    "a class name": "['cat', 'dog', 'eel'][w.argmax()], int(w.argmax()), z.argmax(1).tolist()",
    # Statistics
    "standardizing": "(x - x.mean(0)) / x.std(0), x.std(), x.std(1, keepdim=True)",
    "biased deviation": "x.std(0, unbiased=False), x.std(0, False), x.std(unbiased=False)",
    "gradient of std": "(z.std(1) * w).sum().backward(); z.grad",
    "std of equal values": "c = tensor([2.0, 2.0], requires_grad=True); c.std().backward(); c.grad",
    "lists of axes": "cube.mean([0, 2]), cube.sum(dim=()), cube.std([1, 2])",
    "counting": "(x > 0).sum(0), ((x > 0) & ~(x > 2)).any(1), (x == x).all()",
    "roots of pixels": "p = tensor(np.array([7, 200], np.uint8)); p.sqrt(), p.log(), p.sin()",
    "NumPy on a tensor": "np.exp(x), np.concatenate([x, x]), np.allclose(x, 0)",
    # Shapes
    "flattening a batch": "cube.view(cube.size(0), -1), tuple(cube.size()), cube.size(-1)",
    "squeeze": "a = cube[:1, :, :1]; a.squeeze(), a.squeeze(0), a.squeeze(1), a.squeeze(-1)",
    "unsqueeze": "(w.unsqueeze(0) * w.unsqueeze(-1)).sum().backward(); w.grad, x.unsqueeze(1)",
    "gradient of clone and float": "(w.clone().float() * w.view(3, 1)).sum().backward(); w.grad",
    "picking the right class": "F.log_softmax(x, 1)[range(4), y], x[y == 1], x[y[1]], x[[]]",
    "mixed indices": "cube[[0, 1], :, 0], cube[:, 1, [0, 2]], cube[0, [1, 2]], cube[[0], :, [1]]",
    "joining": "cat([x, x], dim=1), stack([row.sum() for row in x])",
    # Printing
    "formatting a loss": "loss = (w * w).mean(); f'{loss:.3f} {w[0]:5.1f} {y.sum():d} {w.sum()}'",
    "a loss as a number": "loss = w.sum().detach(); '%.2f' % loss, float(loss), bool(loss < 7)",
    # Layers
    "softmax on a matrix": "F.softmax(x), F.log_softmax(w), nn.Softmax()(x), F.softmax(cube, -1)",
    "an activation kept in forward": """
        class Net(nn.Module):
            def __init__(self):
                super().__init__()
                self.layer, self.scale, self.seen = linear(), tensor(2.0), []
            def forward(self, x):
                self.h = self.layer(x)
                self.seen.append(self.h.detach())
                return self.h * self.scale
        net = Net()
        train(net, optim.SGD(net.parameters(), lr=0.1)), list(net.state_dict())""",
    "a buffer": """
        class Center(nn.Module):
            def __init__(self):
                super().__init__()
                self.register_buffer("mean", tensor([0.0, 0, 0]))
                self.gain = nn.Parameter(tensor(1.0))
            def forward(self, x):
                self.mean = 0.9 * self.mean + 0.1 * x.mean(0)
                return self.gain * (x - self.mean)
        net = Center()
        net(x), list(net.state_dict().items()), len(list(net.parameters()))""",
    "ModuleList": """
        class Net(nn.Module):
            def __init__(self):
                super().__init__()
                self.layers = nn.ModuleList(linear(3, 3) for _ in range(2))
                self.layers.append(linear())
            def forward(self, x):
                for layer in self.layers[:-1]:
                    x = F.relu(layer(x))
                return self.layers[-1](x)
        net = Net()
        train(net, optim.Adam(net.parameters(), 0.1)), list(net.state_dict()), len(net.layers)""",
    "one activation used twice": """
        tanh = nn.Tanh()
        net = nn.Sequential(tanh, model, tanh)
        net(x), len(net), len(list(net.children()))""",
    "initializing by kind": """
        net = nn.Sequential(nn.BatchNorm1d(2), nn.BatchNorm2d(2), linear())
        for layer in net.modules():
            if isinstance(layer, nn.BatchNorm1d):
                nn.init.constant_(layer.weight, 0.5)
        nn.init.zeros_(net[2].weight[0])
        list(net.parameters())""",
    "a layer that stays in evaluation": """
        class Frozen(nn.BatchNorm1d):
            def train(self, mode=True):
                return super().train(False)
        nn.Sequential(Frozen(3)).train()(x)""",
    "freezing a layer": """
        net = nn.Sequential(linear(3, 3), model)
        for p in net[0].parameters():
            p.requires_grad = False
        train(net, optim.AdamW(net.parameters(), lr=0.1))""",
    "tied weights": """
        net = nn.Sequential(linear(3, 3), linear(3, 3))
        net[1].weight = net[0].weight
        train(net, optim.SGD(net.parameters(), lr=0.1)), list(net.state_dict())""",
    "two players": """
        maker = linear(3, 3)
        first, second = (optim.SGD(net.parameters(), lr=0.1) for net in (model, maker))
        fake = maker(x)
        model(fake.detach()).sum().backward()
        first.step()
        model(fake).sum().backward()
        second.step()
        maker.weight""",
    "BatchNorm twice before backward": """
        norm = nn.BatchNorm1d(3)
        (norm(z) * norm(z + w * z)).sum().backward()
        z.grad, norm.running_var""",
    # Optimizers
    "lowering the rate": """
        optimizer = optim.SGD(model.parameters(), lr=0.5, momentum=0.9)
        train(model, optimizer)
        for group in optimizer.param_groups:
            group["lr"] *= 0.1
            group["momentum"] = 0.5
        train(model, optimizer), optimizer.param_groups[0]["lr"]""",
    "changing Adam's settings": """
        optimizer = optim.Adam(model.parameters(), lr=0.1)
        optimizer.param_groups[0].update(betas=(0.5, 0.9), weight_decay=0.3, eps=0.01)
        train(model, optimizer)""",
    "no decay on the bias": """
        groups = [{"params": [model.weight]}, {"params": model.bias, "weight_decay": 0, "lr": 0.3}]
        train(model, optim.AdamW(groups, lr=0.1, weight_decay=0.5))""",
    "RMSprop with groups": """
        groups = [{"params": model.parameters(), "alpha": 0.5}]
        train(model, optim.RMSprop(groups, lr=0.1, weight_decay=0.1))""",
    "clipping": "(w * w).sum().backward(); g = w.grad; float(clip_grad_norm_([w], 1.0)), g",
    "accumulated batches": """
        optimizer = optim.SGD(model.parameters(), lr=0.1)
        for rows in slice(0, 2), slice(2, 4):
            loss = F.cross_entropy(model(x[rows]), y[rows])
            loss /= 2
            loss.backward()
        optimizer.step()
        model.weight""",
}

# PyTorch runs these. Here they raise an error that holds the words on the left.
ADVISED = [
    (r"dim=-1", "F.softmax(cube)"),
    (r"dim=-1", "nn.LogSoftmax()(cube)"),
    (r"two steps", "cube[0, :, [1, 2]]"),
    (r"stack\(rows\)", "x[0] = w"),
    (r"x = x \+ y", "h = 2 * w; part = h[:2]; part += 1"),
    (r"x = x \+ y", "row = x[0]; row += w"),
    (r"x = x \+ y", "h = 2 * w; h -= h.mean(); h.sum().backward()"),
    (r"before you change it", "loss = (w * w).sum(); w.data -= 1; loss.backward()"),
    (r"F\.relu\(y - x\)", "x.max(w)"),
    (r"nn\.Parameter\(w\)", "model.w = w; list(model.parameters())"),
    (r"a group may set", "optim.Adam([{'params': [w], 'amsgrad': True}])"),
    (r"leave it out", "model.to('cpu')"),
    (r"leave it out", "x.to('cpu')"),
    (r"x \+= y", "x.add_(1)"),
    (r"x\[\.\.\.\] = value", "x.zero_()"),
    (r"requires_grad = True", "x.requires_grad_()"),
    (r"F\.softmax\(x, dim\)", "x.softmax(1)"),
    (r"x\.std\(\) \*\* 2", "x.var()"),
    (r"model\.modules\(\)", "model.apply(print)"),
    (r"CrossEntropyLoss", "nn.NLLLoss()"),
    (r"cross_entropy", "F.nll_loss(x, y)"),
    (r"clipping", "nn.utils.clip_grad_norm_([w], 1)"),
    (r"schedules", "optim.lr_scheduler.StepLR"),
    (r"pickle", "optim.SGD([w]).state_dict()"),
]

CHANGES = [
    "nn.init.constant_(w, 5)",
    "nn.init.normal_(w[1:])",
    "nn.init.zeros_(w.detach())",
    "w.sum().backward(); optim.SGD([w], lr=1).step()",
    "with no_grad(): w -= 1",
    "with no_grad(): w[0] = 5",
    "x *= 2",
    "with no_grad(): h += 1",
    "model.load_state_dict(linear().state_dict())",
    "nn.init.kaiming_uniform_(model.weight)",
]

# Mistakes, which both libraries refuse.
REFUSED = [
    (r"no_grad", "w -= 1"),
    (r"no_grad", "w[0] = 1"),
    (r"no_grad", "w[0] -= 1"),
    (r"weight -= \.\.\.", "with no_grad(): model.weight = model.weight - 1"),
    (r"nn\.Parameter", "model.weight = tensor(np.ones((2, 3)), requires_grad=True)"),
    (r"x = x / y", "y /= 2"),
    (r"x = x \+ y", "row = x[0]; row += x"),
    (r"x = x \+ y", "z = z * 1; z += linear(3, 3)(z); z.sum().backward()"),
    (r"\.values", "z - z.max(1, keepdim=True)"),
    (r"amax", "cube.max((1, 2))"),
    (r"x\.float\(\)", "y.requires_grad = True; (y * 0.5).sum().backward()"),
    (r"assign None", "w.grad = 0"),
    (r"x\.item\(\)", "sum(w.sum())"),
    (r"x\.item\(\)", "f'{w:.2f}'"),
    (r"x\.exp\(\)", "np.exp(w)"),
    (r"np\.zeros", "tensor(2, 3)"),
    (r"more than one group", "optim.SGD([{'params': [w]}, {'params': [w]}])"),
    *(
        (
            "changed in place",
            f"h = model(x * w * w).exp(); loss = (h * h).sum()\n{change}\nloss.backward()",
        )
        for change in CHANGES
    ),
]

# PyTorch warns of its own guess for softmax, and NumPy of how PyTorch wraps its results.
pytestmark = pytest.mark.filterwarnings("ignore:Implicit dimension", "ignore:__array_wrap__")
ERRORS = (AttributeError, IndexError, RuntimeError, TypeError, ValueError)


def run(snippet, library):
    names = dict(library, np=np, copy=copy)
    exec(PRELUDE, names)
    *lines, last = ast.parse(textwrap.dedent(snippet)).body
    is_result = isinstance(last, ast.Expr)
    exec(ast.unparse(lines if is_result else [*lines, last]), names)
    return eval(ast.unparse(last), names) if is_result else None


def assert_same(ours, theirs):
    if isinstance(theirs, list | tuple):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    elif isinstance(theirs, str):
        assert ours == theirs
    else:
        expected = theirs.numpy(force=True) if isinstance(theirs, torch.Tensor) else theirs
        ours, expected = np.asarray(ours), np.asarray(expected)
        assert (ours.shape, ours.dtype.kind) == (expected.shape, expected.dtype.kind)
        np.testing.assert_allclose(ours, expected, rtol=1e-5, atol=1e-5)  # PyTorch has float32


@pytest.mark.parametrize("name", SAME)
def test_a_habit_gives_pytorchs_result(name):
    assert_same(run(SAME[name], OURS), run(SAME[name], THEIRS))


@pytest.mark.parametrize(("advice", "snippet"), ADVISED)
def test_what_is_left_out_says_what_to_write(advice, snippet):
    run(snippet, THEIRS)
    with pytest.raises(ERRORS, match=advice):
        run(snippet, OURS)


@pytest.mark.parametrize(("advice", "snippet"), REFUSED)
def test_what_pytorch_refuses_is_refused(advice, snippet):
    with pytest.raises(ERRORS):
        run(snippet, THEIRS)
    with pytest.raises(ERRORS, match=advice):
        run(snippet, OURS)
