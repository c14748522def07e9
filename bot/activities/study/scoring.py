"""Whether a learner's answer to a test query was right."""

from dataclasses import replace

from bot.activities.study import queries
from bot.activities.study.progress import Standing
from bot.activities.study.queries import Query
from bot.activities.study.truth import meanings
from bot.knowledge import Knowledge
from bot.messages import Reply
from bot.store import studies


def query_of(standing: Standing, known: Knowledge, reply: Reply) -> Query | None:
    """The query that `reply` answers, scored if the gallery can. None for a name never taught."""
    details, photo = reply.details, next(iter(reply.photos), None)
    asked = " or ".join(details.get("asked", ())) or None
    taught = any(photo == label[0] for label in queries.labels(standing.db, known.id))
    if "ranking" in details:
        query = Query("label", reply.photos, photo, None, reply.concept, taught)
    elif not asked:
        return None
    elif "verdict" in details:
        query = Query("confirmation", reply.photos, photo, asked, details["verdict"], taught)
    else:
        among = tuple(details.get("among", ()))
        query = Query("demonstration", among, photo, asked, reply.concept, taught)
    return query if standing.design.own_photos else _scored(standing, known, reply, query)


def _scored(standing: Standing, known: Knowledge, reply: Reply, query: Query) -> Query:
    by_number = studies.classes(standing.db, standing.study.id)
    numbers = studies.numbers(standing.db, standing.study.id, known.id)
    class_of = {photo: by_number[number] for photo, number in numbers.items()}
    means = {
        known.concepts[concept].name: name
        for concept, name in meanings(known.named, class_of).items()
    }
    wanted = {means.get(name) for name in reply.details.get("asked", ())}
    truth = class_of.get(query.photo_id or 0)
    names_it = means.get(reply.concept or "") == truth
    if query.kind == "label":
        # "I don't know" is the right answer about a class that was never taught.
        correct = names_it if reply.concept else truth not in means.values()
    elif query.kind == "confirmation":
        correct = (query.answer == "yes" and names_it) if truth in wanted else query.answer == "no"
    elif reply.photos:
        correct = all(class_of[photo] in wanted for photo in reply.photos)
    else:
        correct = all(class_of[photo] not in wanted for photo in query.photos)
    return replace(query, truth=truth, correct=correct)
