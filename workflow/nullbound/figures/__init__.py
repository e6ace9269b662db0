"""A study's view to pictures. Each function draws one, or returns None if it has nothing to show."""

from collections.abc import Callable
from functools import partial

from nullbound.figures import bound, effects, family, glance, history, model, pooling
from nullbound.figures.svg import Figure
from nullbound.figures.words import Words
from nullbound.printing.numbers import Numbers
from nullbound.printing.style import Style
from nullbound.sections.study import StudyView
from nullbound.settings import Settings

Drawing = Callable[[StudyView, Words], Figure | None]

BRIEF: dict[str, Drawing] = {"glance": glance.glance, "check": bound.check, "history": history.history}
FULL: dict[str, Drawing] = BRIEF | {
    "odds": bound.odds,
    "prior": bound.against_prior,
    "scale": model.against_scale,
    "posterior": model.prior_and_posterior,
    "forest": effects.forest,
    "pooling": pooling.shrinkage,
    "pooling2": partial(pooling.shrinkage, part=1),
    "pooling3": partial(pooling.shrinkage, part=2),
    "histogram": family.histogram,
    "observed": family.observed,
}


def draw_all(view: StudyView, settings: Settings) -> dict[str, str]:
    """The report's figures. A user's template may show any of them."""
    if settings.reports == "full" or settings.templates:
        return draw(view, Style(), FULL)
    return draw(view, Style(), BRIEF | ({"observed": family.observed} if view.families.large else {}))


def draw(view: StudyView, style: Style, drawings: dict[str, Drawing]) -> dict[str, str]:
    """SVG text by name."""
    words = Words(Numbers(style))
    figures = {name: drawing(view, words) for name, drawing in drawings.items()}
    for number, mean in enumerate(view.summary.means, 1):
        figures[f"meta{number}"] = pooling.forest(mean.pool, words)
        figures[f"funnel{number}"] = pooling.funnel(mean.pool, words)
    return {name: figure.svg() for name, figure in figures.items() if figure}
