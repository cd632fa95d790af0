"""Does a design work? Clearance geometry, rigid-body simulation, the tolerance study and tuning."""

from tatami_maker.mechanism.approval import Approval, may_build
from tatami_maker.mechanism.checker import check
from tatami_maker.mechanism.conditions import CASES
from tatami_maker.mechanism.verdict import Verdict

__all__ = ["CASES", "Approval", "Verdict", "check", "may_build"]
