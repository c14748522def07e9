"""Whether a learner's answer to a test query was right."""

from dataclasses import replace

from bot.activities.study import queries
from bot.activities.study.progress import Standing
from bot.activities.study.queries import Query
from bot.activities.study.truth import meanings
from bot.knowledge import Knowledge
from bot.messages import Reply
from bot.store import studies


class Uncounted(Exception):
    """A query that tests nothing. Its text is the response that says why."""


def query_of(standing: Standing, known: Knowledge, reply: Reply) -> Query:
    """The query that `reply` answers, scored if the gallery can. Raises `Uncounted`."""
    details, photo = reply.details, next(iter(reply.photos), None)
    asked = " or ".join(details.get("asked", ())) or None
    taught = any(photo == label[0] for label in queries.labels(standing.db, known.id))
    if "ranking" in details:
        query = Query("label", reply.photos, photo, None, reply.concept, taught)
    elif not asked:
        raise Uncounted("uncounted_name")
    elif "verdict" in details:
        query = Query("confirmation", reply.photos, photo, asked, details["verdict"], taught)
    else:
        among = tuple(details.get("among", ()))
        if len(among) == 1:
            raise Uncounted("uncounted_choice")
        query = Query("demonstration", among, photo, asked, reply.concept, taught)
    return query if standing.design.own_photos else _scored(standing, known, reply, query)


def _scored(standing: Standing, known: Knowledge, reply: Reply, query: Query) -> Query:
    by_number = studies.classes(standing.db, standing.study.id)
    numbers = studies.numbers(standing.db, standing.study.id, known.id)
    class_of = {photo: by_number[number] for photo, number in numbers.items()}
    means = {
        known.concepts[concept].name: classes
        for concept, classes in meanings(known.named, class_of).items()
    }
    wanted = {each for name in reply.details.get("asked", ()) for each in means.get(name, ())}
    truth = class_of.get(query.photo_id or 0)
    names_it = truth in means.get(reply.concept or "", ())
    if query.kind == "label":
        if not any(truth in classes for classes in means.values()):
            raise Uncounted("uncounted_class")
        correct = names_it
    elif query.kind == "confirmation":
        correct = (query.answer == "yes" and names_it) if truth in wanted else query.answer == "no"
    elif reply.photos:
        correct = all(class_of[photo] in wanted for photo in reply.photos)
    else:
        correct = all(class_of[photo] not in wanted for photo in query.photos)
    return replace(query, truth=truth, correct=correct)
