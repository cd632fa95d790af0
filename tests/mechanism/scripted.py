"""A stand-in for the simulation, for tests of what is decided from its outcomes."""

from tatami_maker.mechanism.conditions import ILLEGAL_CASES
from tatami_maker.mechanism.physics.outcome import Ending, Outcome
from tatami_maker.mechanism.trials import Trial
from tatami_maker.support import workers


def outcome(ending, lift=0.0, least_lift=0.0, pat_clears=None):
    balls = {(0, 0): (-1.0, -1.0, -6.0)}
    flush = ending is Ending.SEATED
    return Outcome(flush, lift, least_lift, (1.0, 1.0, 1.0), 0.5, 0.0, balls, (), ending, pat_clears)


SEATED = outcome(Ending.SEATED)
STUCK = outcome(Ending.STUCK, 3.0, 3.0)
PATTED = outcome(Ending.NEIGHBOUR_UP, 2.0, 2.0, pat_clears=True)


def script(monkeypatch, legal, illegal=lambda trial: STUCK):
    """Let two functions of a trial give its outcome. Returns the list of the trials that get run."""
    ran = []

    def run(trial):
        ran.append(trial)
        return (illegal if trial.case in ILLEGAL_CASES else legal)(trial)

    monkeypatch.setattr(Trial, "run", run)
    monkeypatch.setattr(workers.Pool, "may_spawn", False)  # Other processes would really simulate.
    return ran


def seats_if(condition):
    return lambda trial: SEATED if condition(trial) else STUCK
