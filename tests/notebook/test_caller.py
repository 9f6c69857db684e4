"""A reader sees each helper that a check names."""

import inspect

from dlbook.notebook.caller import calling_code


def doubled(x):
    return 2 * x


def test_a_helper_is_shown_if_only_a_nested_scope_names_it():
    assert sum(doubled(x) for x in (1, 2)) == 6
    assert calling_code(inspect.stack(0)[0]).endswith(inspect.getsource(globals()["doubled"]))
