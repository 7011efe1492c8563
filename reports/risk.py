"""An episode of risk, as the brief and the course summary print it."""

from core.chart.risks.episodes import Episode
from core.domain.dates import long_date
from core.domain.vocabulary import RiskState
from reports.blocks import Blocks
from reports.galley import Block
from reports.palette import ALERT


def episode_lines(episode: Episode, blocks: Blocks) -> list[Block]:
    style = (
        blocks.body.bold.coloured(ALERT) if episode.state is RiskState.OPEN else blocks.body.bold
    )
    dated = f"  {'since' if episode.state is RiskState.OPEN else 'noted'} {long_date(episode.day)}"
    title = blocks.text(
        (episode.title, style), (f"{dated}, managed" if episode.managed else dated, blocks.muted)
    )
    return [title, blocks.captioned(episode.told)]
