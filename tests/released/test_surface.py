"""A program or script written against a release keeps working."""

import json
import pkgutil

import pytest
from released.surface import PINNED, arguments, flags

RELEASED = json.loads(PINNED.read_text(encoding="utf-8"))
FROM_AN_EARLIER_KIT = {"rows", "columns", "colours", "frame", "box", "seed", "page", "step"}
"""Left out, these are as in the kit that is grown, or as in the starter. CHANGELOG.md has the upgrade step."""


def assert_takes_the_same_calls(old, function, inherited=()):
    new = arguments(function)
    by_name = {name: (place, *rest) for place, (name, *rest) in enumerate(new)}
    for place, (name, kind, *default) in enumerate(old):
        assert name in by_name, f"{name} is gone"
        new_place, new_kind, *new_default = by_name[name]
        if kind != "KEYWORD_ONLY":
            assert (new_place, new_kind) == (place, kind), f"{name} has moved"
        if default and not (name in inherited and new_default == [None]):
            assert new_default == default, f"{name} has another default"
    known = {name for name, *_ in old}
    required = [name for name, kind, *default in new if not default and not kind.startswith("VAR_")]
    assert set(required) <= known


@pytest.mark.parametrize("path", RELEASED["names"])
def test_a_released_name_imports_and_takes_the_same_arguments(path):
    value, old = pkgutil.resolve_name(f"tatami_maker.{path}"), RELEASED["names"][path]
    assert callable(value) == (old is not None)
    if old is not None:
        grows = path in ("kit:plan_kit", "kit:build_kit", "kit:write_kit")
        assert_takes_the_same_calls(old, value, FROM_AN_EARLIER_KIT if grows else ())


@pytest.mark.parametrize("path", RELEASED["commands"])
def test_a_released_command_keeps_its_arguments_and_flags(path):
    old, new = RELEASED["commands"][path], flags()[path]
    assert old["flags"].items() <= new["flags"].items()
    assert len(new["arguments"]) >= len(old["arguments"])
    assert sum(new["arguments"]) <= sum(old["arguments"])
