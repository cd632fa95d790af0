"""Options, errors and progress, as the two front ends rely on them."""

import pickle
import threading

import pytest

from tatami_maker.errors import CancelledError, InputError, explained, worded
from tatami_maker.support.notices import listening
from tatami_maker.support.options import Option, notify_unused, read_options
from tatami_maker.support.progress import Status, cancellable

OPTIONS = (
    Option("board", "size", "Board", "", default="8x8", high=64),
    Option("kerf", "length", "Kerf", "", low=0, only=("svg", "dxf")),
    Option("page", "choice", "Paper", "", default="a4", choices=("a4", "letter")),
    Option("pupils", "integer", "Pupils", "", default=1, low=1, high=100),
    Option("force", "switch", "Force", ""),
)


def test_options_are_read_as_typed_or_take_their_defaults():
    values = read_options(OPTIONS, {"kerf": "0,2 mm", "page": " Letter", "pupils": "28"})
    assert values == {"board": (8, 8), "kerf": 0.2, "page": "letter", "pupils": 28, "force": False}


@pytest.mark.parametrize(
    "name, typed", [("board", "65x2"), ("kerf", "-1"), ("page", "b5"), ("pupils", "2.5"), ("force", "no")]
)
def test_a_bad_value_names_its_field_and_a_fix(name, typed):
    with pytest.raises(InputError) as refusal:
        read_options(OPTIONS, {name: typed})
    assert refusal.value.field == name
    assert f"`{name}`" in refusal.value.cause and refusal.value.fix


def test_only_a_given_option_that_has_no_effect_gets_a_notice():
    heard = []
    with listening(heard.append):
        notify_unused(OPTIONS, {"page"}, "pdf")
        notify_unused(OPTIONS, {"kerf"}, "svg")
        notify_unused(OPTIONS, {"kerf"}, "pdf")
    assert heard == ["`kerf` has no effect on pdf; it is for svg, dxf"]


def test_a_front_end_words_its_own_options_and_no_other_text():
    assert worded("raise `timeout` for `mine`", {"timeout": "--timeout"}) == "raise --timeout for `mine`"


def test_errors_and_statuses_cross_to_another_process_whole():
    error, status = pickle.loads(
        pickle.dumps((InputError("why", "how", field="pitch"), Status("sums", 2, 5)))
    )
    assert (str(error), error.cause, error.fix, error.field) == ("why; how", "why", "how", "pitch")
    assert (status, status.done, status.total) == ("sums 2/5", 2, 5)


def test_a_full_disk_is_called_that():
    assert "disk is full" in str(explained(OSError(28, "No space left on device")))


def test_work_stops_at_its_next_report_once_cancelled():
    stop, seen = threading.Event(), []
    progress = cancellable(stop.is_set, seen.append)
    progress("one")
    stop.set()
    with pytest.raises(CancelledError):
        progress("two")
    assert seen == ["one"]
