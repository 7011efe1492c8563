"""Runs a wording model through each task's check set, beside the built-in way."""

from collections.abc import Iterable
from statistics import fmean

from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit, Toolkit
from core.workflows.model_check.check_sets import TASKS
from models.errors import ModelMissing
from models.progress import Progress
from models.store import CheckResult, TaskScore
from models.values import Writer

# On sets this small, one item more is as likely to be luck.
_FEWEST_ITEMS_AHEAD = 2


def check_current_model(
    toolkit: LocalToolkit, progress: Progress, tasks: Iterable[str] = TASKS
) -> CheckResult:
    """Checks the installed wording model at each task, and records and returns the result.

    The result is kept against the file's hash, and switches on the tasks that the model won.
    """
    writer = toolkit.writer()
    if writer is None:
        raise ModelMissing("No wording model is installed; get one first.")
    result = check(writer, toolkit, progress, tasks)
    toolkit.store.record_check(writer.gguf, result)
    return result


def check(
    writer: Writer, toolkit: Toolkit, progress: Progress, tasks: Iterable[str]
) -> CheckResult:
    progress("Measuring speed", 0, 0)
    speed = writer.speed()
    scores, toolkit = [], CachedToolkit(toolkit)
    for name in tasks:
        trials = list(TASKS[name].trials(toolkit))
        with_model, built_in = [], []
        for done, trial in enumerate(trials):
            progress(TASKS[name].title, done, len(trials))
            with_model.append(trial(writer))
            built_in.append(trial(None))
        earned = sum(with_model) - sum(built_in) >= _FEWEST_ITEMS_AHEAD
        scores.append(
            TaskScore(name, round(fmean(with_model), 3), round(fmean(built_in), 3), earned)
        )
    return CheckResult(speed, tuple(scores))
