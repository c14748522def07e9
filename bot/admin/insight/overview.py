"""The overview: use, misunderstandings, corrections and latency over a period."""

from datetime import date, datetime

from starlette.responses import Response

from bot.admin.insight import queries
from bot.admin.insight.periods import USUAL_DAYS, Period
from bot.admin.insight.plots import plot
from bot.admin.pages import Visit

_SHORTCUTS = {"Today": 1, "7 days": 7, "30 days": 30, "90 days": 90, "A year": 365}


async def overview(visit: Visit) -> Response:
    asked, today, problem = visit.request.query_params, date.today(), None
    try:
        period = Period.parse(asked.get("since", ""), asked.get("until", ""), today)
    except ValueError as error:
        period, problem = Period.ending(today, USUAL_DAYS), str(error)
    channel, edges = asked.get("channel", ""), period.edges()
    spans, whole = await visit.console.read(queries.use, edges, channel)
    starts = [datetime.fromtimestamp(edge) for edge in edges[:-1]]
    short = "%d %b" if not period.hourly else "%H:%M" if period.days == 1 else "%a %H:%M"
    page = visit.render(
        "insight/overview.html",
        problem=problem,
        period=period,
        shortcuts={name: Period.ending(today, days) for name, days in _SHORTCUTS.items()},
        channel=channel,
        channels=sorted({*await visit.console.read(queries.channels), channel} - {""}),
        zone=datetime.now().astimezone().tzname(),
        spans=spans,
        whole=whole,
        names=[
            f"{start:%Y-%m-%d %H:%M}" if period.hourly else str(start.date()) for start in starts
        ],
        ticks=[start.strftime(short) for start in starts],
        plots={
            "messages": plot([[span.messages for span in spans]], bars=True),
            "chats": plot([[span.chats for span in spans]], bars=True),
            "missed": plot([[span.percent_not_understood for span in spans]]),
            "corrected": plot([[span.corrected for span in spans]], bars=True),
            "latency": plot([[span.median for span in spans], [span.slow for span in spans]]),
        },
    )
    page.status_code = 400 if problem else 200
    return page
