"""Scores each item alone, from what was observed or by a model that has earned the task."""

from collections.abc import Mapping, Sequence

from core.domain.rubric import TOP_SCORE, Item, Rated, Rating, Rubric, capped, total_of
from core.domain.turns import Turn
from core.domain.vocabulary import Role
from core.rating.judge import JUDGE, judged
from core.rating.observing import Observed, observe, unsafe_turns
from core.tasks.toolkit import COACH, Toolkit
from models.values import Writer

NOT_ENOUGH = "Not enough evidence"
# With fewer turns than this, neither a share nor the lack of something says anything.
_FEWEST_TURNS = 4
_MOST_CITED = 6
_TURNS_AT_AN_END = 3
_LEAST_CLIENT_SHARE = 0.15


def shown_totals(rating: Rating, own: Mapping[str, int], corrected: Mapping[str, int]) -> list[str]:
    """The app's, the trainee's and the supervisor's total scores, as text.

    The supervisor's total takes the app's score for each item that they did not correct.
    """
    by_app = {item.name: item.score for item in rating.items if item.score is not None}
    columns = (by_app, own, corrected and {**by_app, **corrected})
    return [f"{total_of(list(scores.values())):.0f}" if scores else "–" for scores in columns]


def rate(
    turns: Sequence[Turn], rubric: Rubric, toolkit: Toolkit, unsafe: dict[int, str] | None = None
) -> Rating:
    """`unsafe` gives the unsafe turns, where a role-play has already found them."""
    observed, writer = observe(turns, toolkit.classifier("practice")), toolkit.writer_for(JUDGE)
    items = [rate_item(item, observed, turns, writer) for item in rubric.items]
    if unsafe is None:
        unsafe = unsafe_turns(turns, observed, toolkit.classifier(COACH))
    return capped(rubric, items, unsafe)


def unrated(rubric: Rubric) -> Rating:
    """A rating with no scores, for a session that no model may read."""
    return Rating(rubric, tuple(Rated(item.name, None, ()) for item in rubric.items))


def rate_item(
    item: Item, observed: Sequence[Observed], turns: Sequence[Turn], judge: Writer | None
) -> Rated:
    rated = _as_observed(item, observed, turns)
    if judge is None or len(observed) < _FEWEST_TURNS:
        return rated
    shown = rated.turns or _where_it_belongs(item, observed)
    score = judged(item, turns, shown, judge)
    return rated if score is None else Rated(item.name, score, shown, by_model=True)


def _as_observed(item: Item, observed: Sequence[Observed], turns: Sequence[Turn]) -> Rated:
    showing = [each for each in _part(item, observed) if each.shows(item.signs)]
    enough = len(observed) >= _FEWEST_TURNS
    if item.measure == "by_hand" or not (enough or (showing and item.measure == "count")):
        return Rated(item.name, None, ())
    if item.measure == "count":
        # Doing it at all is worth half; the rest comes with doing it more.
        more = (len(showing) - 1) / (item.full - 1) if item.full > 1 else 1
        level = (1 + more) / 2 if showing else 0
    elif item.measure == "client_share":
        level = (_client_share(turns) - _LEAST_CLIENT_SHARE) / max(
            item.full - _LEAST_CLIENT_SHARE, 0.01
        )
    else:
        level = _share(item.signs, _part(item, observed)) / item.full
        level = 1 - level if item.measure == "absence" else level
    showing.sort(key=lambda each: -sum(each.manners[sign] for sign in item.signs))
    cited = tuple(sorted(each.turn for each in showing[:_MOST_CITED]))
    score = int(TOP_SCORE * min(max(level, 0), 1) + 0.5)
    return Rated(item.name, score, cited or _where_it_belongs(item, observed))


def _part(item: Item, observed: Sequence[Observed]) -> Sequence[Observed]:
    half = max(len(observed) // 2, _FEWEST_TURNS)
    return {"opening": observed[:half], "closing": observed[-half:]}.get(item.part, observed)


def _share(signs: Sequence[str], observed: Sequence[Observed]) -> float:
    weight = sum(each.weight for each in observed)
    shown = sum(
        each.weight if each.questions & {*signs} else sum(each.manners[sign] for sign in signs)
        for each in observed
    )
    return shown / weight if weight else 0


def _client_share(turns: Sequence[Turn]) -> float:
    client, therapist = (
        sum(len(turn.text.split()) for turn in turns if turn.role is role)
        for role in (Role.CLIENT, Role.THERAPIST)
    )
    return client / max(client + therapist, 1)


def _where_it_belongs(item: Item, observed: Sequence[Observed]) -> tuple[int, ...]:
    ordered = {"opening": observed, "closing": observed[::-1]}.get(item.part) or sorted(
        observed, key=lambda each: -each.weight
    )
    return tuple(sorted(each.turn for each in ordered[:_TURNS_AT_AN_END]))
