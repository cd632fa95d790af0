import base64
import io
import json
import re

import pytest
import shapely
from PIL import Image

from tatami_maker.design import load_design
from tatami_maker.mechanism import check
from tatami_maker.mechanism.options import CUTAWAY, run_cutaway
from tatami_maker.mechanism.reporting.report import write_report
from tatami_maker.support.options import read_options

DESIGN = load_design("light")


def played(**typed):
    return json.loads(json.dumps(run_cutaway(DESIGN, read_options(CUTAWAY, typed)).to_dict()))


def area(frame, part):
    return shapely.union_all([shapely.Polygon(item["rings"][0]) for item in frame if item["part"] == part])


def test_the_cutaway_shows_the_ball_crossing_to_q3_and_never_inside_the_tray():
    shown = played(friction=0.2, error=0, press_speed=40)
    along = shown["views"][0]
    assert (shown["flush"], shown["summary"]) == (True, "Every tile ends flush.")
    assert len(along["frames"]) == len(shown["times"]) > 10 and shown["times"] == sorted(shown["times"])
    first, last = along["frames"][0], along["frames"][-1]
    assert area(first, "ball").centroid.x > 0.5 > -0.5 > area(last, "ball").centroid.x
    assert area(last, "pressed").bounds[1] == pytest.approx(-DESIGN.foot.depth, abs=0.15)
    tray = shapely.union_all([shapely.Polygon(ring) for ring in along["fixed"][0]["rings"]])
    assert (area(last, "ball") & tray).area < 0.02 * area(last, "ball").area


def test_the_cutaway_is_the_checks_own_trial_and_jams_at_high_friction():
    shown = played(friction=0.9, press_speed=40, trial=1)
    outcome = (
        check(DESIGN, friction=0.9, press_speed=40, trials=2, cases=["critical"])
        .cases["critical"]
        .outcomes[1]
    )
    assert (shown["flush"], shown["lift"]) == (False, round(outcome.lift, 2))


def test_the_report_is_one_file_with_moving_pictures_and_says_what_is_not_known(tmp_path):
    verdict = check(DESIGN, trials=1, cases=["critical", "illegal"], press_speed=60)
    write_report(verdict, tmp_path / "report.html", trials=1, reach=0, workers=1)
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "has not been physically printed" in html and "Working range" in html
    sources = re.findall(r'(?:src|href)="([^"]*)', html)
    assert all(source.startswith("data:") for source in sources)
    pngs = [
        Image.open(io.BytesIO(base64.b64decode(s.partition(",")[2]))) for s in sources if "/png" in s[:20]
    ]
    assert [png.n_frames > 5 for png in pngs] == [True, True, True, False]
    assert len(sources) - len(pngs) == 2
