import csv
import json

import pytest
from mechanism.scripted import script, seats_if
from PIL import Image

from tatami_maker.design import load_design
from tatami_maker.mechanism.conditions import Conditions
from tatami_maker.mechanism.sweeping import Axis, sweep

DESIGN = load_design("classic")


@pytest.fixture(autouse=True)
def jams_above_a_half(monkeypatch):
    script(monkeypatch, seats_if(lambda trial: trial.conditions.at_ball < 0.5))


def test_a_sweep_of_the_balls_friction_is_plain_data(tatami, tmp_path):
    result = tatami("sweep", "light", "--vary", "ball-friction=0.2:0.6:3", "--json", "-o", tmp_path / "s.svg")
    answer = json.loads(result.stdout)
    assert answer["axes"] == [
        {"key": "measured.ball_friction", "label": "ball friction", "values": [0.2, 0.4, 0.6]}
    ]
    assert [point["shares"]["turn"] for point in answer["points"]] == [1, 1, 0]


@pytest.mark.parametrize("second", [[], ["--vary", "ball.diameter=8:17:2"]])
def test_a_sweep_gives_a_plot_and_a_table(tatami, tmp_path, second):
    result = tatami(
        "sweep", "classic", "--vary", "friction=0.2:0.9:2", *second, "--trials", 2, "-o", tmp_path / "s.png"
    )
    assert result.exit_code == 0, result.stderr
    rows = list(csv.DictReader((tmp_path / "s.csv").read_text(encoding="utf-8").splitlines()))
    tried = [(row["measured.friction"], row["critical"]) for row in rows if row["trials"] == "2"]
    assert tried == [("0.2", "1.0"), ("0.9", "0.0")]
    assert sum("too big for pitch" in row["note"] for row in rows) == len(second)
    assert len(Image.open(tmp_path / "s.png").getcolors(100_000)) > 20


def test_ctrl_c_keeps_the_points_of_a_sweep():
    def interrupt(status):
        if status.done:
            raise KeyboardInterrupt

    found = sweep(DESIGN, [Axis.parse("friction=0.1:0.3:9")], Conditions(0.25), interrupt, trials=1)
    assert [point.values for point in found.points] == [(0.1,)]
    assert not found.complete


@pytest.mark.parametrize("vary", ["pitch", "pich=20:30", "pitch=30:30", "pitch=25:30:1000", "foot.tip=1:2"])
def test_a_bad_range_is_refused(tatami, tmp_path, vary):
    assert tatami("sweep", "classic", "--vary", vary, "-o", tmp_path / "s.png").exit_code == 2
    assert list(tmp_path.iterdir()) == []
