"""Does a design work? Clearance geometry, rigid-body simulation, the tolerance study and tuning."""

from tatami_maker.mechanism.checker import check
from tatami_maker.mechanism.verdict import may_build

__all__ = ["check", "may_build"]
