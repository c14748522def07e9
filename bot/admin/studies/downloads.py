"""What `tutee study report` and `tutee study export` write, made in memory."""

from bot.store import Store
from bot.store.studies import Study

#: With each one's media type.
FILES = {
    "report.html": "application/octet-stream",
    "tables.tex": "application/x-tex",
    "data.zip": "application/zip",
}


def make(store: Store, study: Study, name: str) -> bytes:
    # These bring in matplotlib and statsmodels, which a server seldom needs.
    from bot.activities.study.results import export, load, report

    with store.snapshot() as db:
        results = load(db, study)
    if name == "data.zip":
        return export.zipped(results)
    made = report.build(results, [])
    return (made.html if name == "report.html" else made.latex).encode()
