"""A browser's gallery, a page at a time."""

from ai_inkblot.hosts.records import Json
from ai_inkblot.hosts.solo import challenges, schedule
from ai_inkblot.hosts.solo.summary import listed_lessons, summary
from ai_inkblot.web.solo.messages import Visitor

CARDS_ON_A_PAGE = 24
_FIELDS = ("id", "kind", "day", "begun", "yours", "theirs", "verdict")


def gallery_page(visitor: Visitor, skip: int) -> Json:
    """Only the first page has the figures, and the lists that are not of cards."""
    host = visitor.host()
    games = host.gallery(CARDS_ON_A_PAGE + 1, skip)
    summaries = map(summary, games[:CARDS_ON_A_PAGE])
    cards = [{name: each[name] for name in _FIELDS} for each in summaries]
    page: Json = {"cards": cards, "has_more": len(games) > CARDS_ON_A_PAGE}
    if skip:
        return page
    return {
        **page,
        "statistics": host.statistics(),
        "challenges": challenges.made_by(host),
        "lessons": listed_lessons(host.notebook.lessons()[::-1]),
        "pictures": host.pictures(),
        "first_day": schedule.first_day().isoformat(),
        "today": host.today.isoformat(),
    }
