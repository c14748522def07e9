"""The learner: named photos and counter-examples in, calibrated answers out."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from threadpoolctl import threadpool_limits

from learner.answers import Prediction, Standing, Survey, Verdict
from learner.calibration import Calibration, features, shipped, situation
from learner.examples import Concept, Examples
from learner.heads import Evidence, KernelHead
from learner.lens import Lens
from learner.presets import PRESETS
from learner.view import View

# The head is cubic in its examples. Up to this many it is solved on all of them and kept.
EXACT_PHOTOS = 256
# Beyond, each answer solves its own on this many photos, those most like the one in question...
LOCAL_PHOTOS = 128
# ...with at most this many of a concept, so that a well-taught one cannot crowd out its rivals.
LOCAL_PHOTOS_A_CONCEPT = 32
SURVEYED_CONCEPTS_A_PHOTO = 8
SURE = 0.85
# A single photo cannot show how alike different things of its kind look, so it only earns a guess.
MOST_FROM_ONE_PHOTO = 0.8
UNLIKELY = 0.25
# Vectors with a cosine above this are the same photo, but for rounding.
SAME_PHOTO = 1 - 1e-5
NEAREST_SHOWN = 3


@dataclass(frozen=True)
class _Fit:
    """A solved head, with the concept of each of its columns and the photo of each of its rows."""

    head: KernelHead
    concepts: list[Concept]
    photos: Sequence[int] = ()


class Learner:
    """Learns concepts from encoded photos, one at a time. Not for use by two threads at once.

    Answers depend on the examples held, and never on the order in which they came.
    """

    def __init__(
        self, preset: str, calibration: Calibration | None = None, exact_photos: int = EXACT_PHOTOS
    ) -> None:
        if preset not in PRESETS:
            raise ValueError(f"There is no preset {preset!r}. Choose from {', '.join(PRESETS)}.")
        _use_one_blas_thread()
        self.preset = PRESETS[preset]
        self._calibration = shipped(preset) if calibration is None else calibration
        self._exact_photos = exact_photos
        self._named = Examples()
        self._denied = Examples()
        self._denials: dict[int, set[Concept]] = {}
        self._whole: _Fit | None = None
        self._by_age: list[Concept] | None = None
        self._centres: np.ndarray | None = None
        self._closeness: dict[Concept, float] = {}
        self._standings: dict[Concept, Standing] = {}

    @classmethod
    def centred_on(cls, vectors: np.ndarray) -> "Learner":
        """A learner for vectors like these, from an encoder that has no preset, as of texts."""
        return cls("default", Calibration(Lens.centred_on(vectors), shipped("default").weights))

    @property
    def counts(self) -> dict[Concept, int]:
        """The number of photos of each concept."""
        return dict(self._named.counts)

    @property
    def nbytes(self) -> int:
        """The memory held in arrays."""
        solved = self._whole.head.nbytes if self._whole else 0
        centres = 0 if self._centres is None else self._centres.nbytes
        return self._named.nbytes + self._denied.nbytes + solved + centres

    def teach(self, photo: int, vector: np.ndarray, concept: Concept) -> None:
        """Name a photo, in place of its earlier name and of any denial of this one."""
        self._named.add(photo, photo, self._focus(vector), concept)
        self._denied.remove((photo, concept))
        self._denials.get(photo, set()).discard(concept)
        self._changed()

    def deny(self, photo: int, vector: np.ndarray, concept: Concept) -> None:
        """Record that a photo is not of this concept, and un-name it if that was its name."""
        self._denied.add((photo, concept), photo, self._focus(vector), concept)
        self._denials.setdefault(photo, set()).add(concept)
        if photo in self._named and self._named.concept(photo) == concept:
            self._named.remove(photo)
            self._changed()

    def drop(self, photo: int) -> None:
        """Forget a photo's name and denials, if it has any."""
        for concept in self._denials.pop(photo, ()):
            self._denied.remove((photo, concept))
        if photo in self._named:
            self._named.remove(photo)
            self._changed()

    def predict(self, vector: np.ndarray) -> Prediction:
        """Say what a photo shows, or that it is nothing known."""
        vector = self._focus(vector)
        if not self._named:
            return Prediction()
        similarity = self._named.vectors @ vector
        fit = self._fit_near(similarity)
        _, _, chances = self._judge(fit, vector[None])
        chance_of = dict.fromkeys(self._concepts_by(similarity), 0.0)
        denied = self._denied_of(vector)
        taught = np.flatnonzero(similarity > SAME_PHOTO)
        names = [
            self._named.concept_of[code]
            for code in self._named.codes[taught[np.argsort(-self._named.photos[taught])]]
        ]
        if names := [name for name in names if name not in denied]:
            chance_of[names[0]] = 1.0
        else:
            chance_of.update(zip(fit.concepts, chances[0].tolist(), strict=True))
            chance_of.update((concept, 0.0) for concept in denied if concept in chance_of)
        # The sort is stable, so concepts without a chance stay in order of likeness.
        ranking = sorted(chance_of.items(), key=lambda item: (item[0] in denied, -item[1]))
        best, confidence = ranking[0]
        named = confidence >= self._calibration.weights[situation(fit.head)].naming
        rows = np.flatnonzero(self._named.codes == self._named.code_of[best])
        rows = rows[np.lexsort((self._named.photos[rows], -similarity[rows].round(5)))]
        nearest = self._named.photos[rows[:NEAREST_SHOWN]].tolist()
        sure = named and confidence >= SURE
        return Prediction(ranking, best if named else None, confidence, sure, nearest)

    def verify(self, vector: np.ndarray, concepts: Collection[Concept]) -> Verdict:
        """Say whether a photo shows any of these concepts. It is "unsure" if none was taught."""
        prediction = self.predict(vector)
        if all(concept not in self._named.counts for concept in concepts):
            denied = bool(concepts) and self._denied_of(self._focus(vector)).issuperset(concepts)
            return Verdict("no" if denied else "unsure", 0.0)
        chance = min(1.0, sum(p for concept, p in prediction.ranking if concept in concepts))
        # A photo between "red mug" and "blue mug" is doubtful as either, yet plainly a mug.
        # Counter-examples and taught photos speak of single concepts, and have been heard.
        group = set(concepts) & self._named.counts.keys()
        if len(group) > 1 and prediction.confidence < 1 and group.isdisjoint(self._denied.counts):
            chance = max(chance, self._chance_as_one(self._focus(vector), group))
        # It would be odd to call a photo a mug, and then deny that it is one.
        named = prediction.concept is not None and prediction.concept in concepts
        if chance >= (0.5 if named else 1 - UNLIKELY):
            return Verdict("yes", chance)
        return Verdict("no" if chance < UNLIKELY and not named else "unsure", chance)

    def view(self, vectors: np.ndarray) -> View:
        """These photos as this learner compares them. Keep it to survey them again."""
        return View(self._calibration.lens.focus(vectors))

    def survey(self, photos: np.ndarray | View) -> Survey:
        """Look at many photos at once. Past the exact head's size this is an estimate."""
        view = photos if isinstance(photos, View) else self.view(photos)
        vectors, size = view.vectors, len(view)
        if not self._named or not size:
            ones = np.ones(size)
            return Survey(view, np.zeros((size, 0)), 0 * ones, -ones, ones, np.zeros(0))
        if self.exact:
            fit = self._fit_all()
        elif size == 1:
            fit = self._fit_near(self._named.vectors @ vectors[0])
        else:
            fit = self._fit_centres(vectors)
        evidence, shares, chances = self._judge(fit, vectors, rough=True)
        nearest = evidence.nearest.max(axis=1)
        confidence = np.where(nearest > SAME_PHOTO, 1.0, chances.max(axis=1))
        counts = np.array([self._named.counts[concept] for concept in fit.concepts])
        return Survey(view, shares, confidence, nearest, evidence.variance, counts)

    def report(self, concepts: Iterable[Concept] | None = None) -> dict[Concept, Standing]:
        """How well each of these concepts is known; all by default. Untaught ones are left out."""
        wanted = self.by_age() if concepts is None else concepts
        return {c: self._standing(c) for c in wanted if c in self._named.counts}

    def by_age(self) -> list[Concept]:
        """The concepts in order of their lowest photo id."""
        if self._by_age is None:
            self._by_age = self._concepts_by(-self._named.photos)
        return list(self._by_age)

    def crowded(self, limit: int, among: Iterable[Concept]) -> list[Concept]:
        """At most `limit` of these taught concepts: those closest to some other concept."""
        among = list(among)
        if len(among) <= limit:
            return among
        if not self._closeness:
            centres = self._centres_by_age()
            closest = (centres @ centres.T - 2 * np.eye(len(centres))).max(axis=1).round(5)
            self._closeness.update(zip(self.by_age(), closest.tolist(), strict=True))
        return sorted(among, key=lambda concept: -self._closeness[concept])[:limit]

    @property
    def exact(self) -> bool:
        """Whether one solved head covers every photo, which makes surveys and reports cheap."""
        return len(self._named) <= self._exact_photos

    def _changed(self) -> None:
        self._whole = self._by_age = self._centres = None
        self._closeness.clear()
        self._standings.clear()

    def _focus(self, vector: np.ndarray) -> np.ndarray:
        if np.ndim(vector) != 1:
            raise ValueError(f"Expected one photo's vector, not an array of {np.shape(vector)}.")
        return self._calibration.lens.focus(vector)

    def _concepts_by(self, merit: np.ndarray) -> list[Concept]:
        """The concepts in order of their best row."""
        codes = self._named.codes[np.argsort(-merit)]
        return [self._named.concept_of[code] for code in dict.fromkeys(codes.tolist())]

    def _centres_by_age(self) -> np.ndarray:
        if self._centres is None:
            self._centres = self._named.centres(self.by_age())
        return self._centres

    def _fit(self, rows: np.ndarray) -> _Fit:
        """Solve on these rows, ordered by photo id so that the order of teaching cannot matter."""
        rows = rows[np.argsort(self._named.photos[rows])]
        codes = self._named.codes[rows].tolist()
        label_of = {code: label for label, code in enumerate(dict.fromkeys(codes))}
        labels = np.array([label_of[code] for code in codes])
        order = np.argsort(labels, kind="stable")
        head = self.preset.head(self._named.vectors[rows[order]], labels[order])
        concepts = [self._named.concept_of[code] for code in label_of]
        return _Fit(head, concepts, self._named.photos[rows[order]].tolist())

    def _fit_all(self) -> _Fit:
        if self._whole is None:
            self._whole = self._fit(np.arange(len(self._named)))
        return self._whole

    def _fit_near(self, similarity: np.ndarray) -> _Fit:
        if self.exact:
            return self._fit_all()
        order = np.argsort(-similarity)
        taken: Counter[int] = Counter()
        rows = []
        for row, code in zip(order.tolist(), self._named.codes[order].tolist(), strict=True):
            taken[code] += 1
            if taken[code] <= LOCAL_PHOTOS_A_CONCEPT:
                rows.append(row)
                if len(rows) == LOCAL_PHOTOS:
                    break
        return self._fit(np.array(rows))

    def _fit_centres(self, vectors: np.ndarray) -> _Fit:
        """A head on the mean vectors of the concepts most like these photos."""
        concepts, centres = self.by_age(), self._centres_by_age()
        # Every photo's first choice, then every photo's second, and so on.
        choices = np.argsort(-(centres @ vectors.T), axis=0)[:SURVEYED_CONCEPTS_A_PHOTO]
        kept = sorted(list(dict.fromkeys(choices.ravel().tolist()))[:EXACT_PHOTOS])
        head = self.preset.head(centres[kept], np.arange(len(kept)))
        return _Fit(head, [concepts[index] for index in kept])

    def _judge(
        self, fit: _Fit, vectors: np.ndarray, rough: bool = False
    ) -> tuple[Evidence, np.ndarray, np.ndarray]:
        """The evidence, the concepts' shares among themselves, and their chances."""
        evidence = fit.head.weigh(vectors, rough)
        weights = self._calibration.weights[situation(fit.head)]
        known, shares = weights.chances(features(fit.head, evidence), evidence.scores)
        chances = known[:, None] * shares
        if len(self._named) == 1:
            chances = np.minimum(chances, MOST_FROM_ONE_PHOTO)
        if self._denied:
            chances = _without(chances, self._doubts(fit, evidence, vectors))
        return evidence, shares, chances

    def _chance_as_one(self, vector: np.ndarray, group: set[Concept]) -> float:
        """The chance of these concepts, had they all been taught under one name."""
        fit = self._fit_near(self._named.vectors @ vector)
        rest = [concept for concept in fit.concepts if concept not in group]
        if len(rest) == len(fit.concepts):
            return 0.0
        label_of = np.array([0 if c in group else 1 + rest.index(c) for c in fit.concepts])
        labels = label_of[fit.head.labels]
        order = np.argsort(labels, kind="stable")
        head = self.preset.head(fit.head.vectors[order], labels[order])
        _, _, chances = self._judge(_Fit(head, [frozenset(group), *rest]), vector[None])
        return float(chances[0, 0])

    def _doubts(self, fit: _Fit, evidence: Evidence, vectors: np.ndarray) -> np.ndarray:
        """From 0 to 1, how much nearer each photo is to a concept's denials than its examples."""
        similarity = vectors @ self._denied.vectors.T
        doubts = np.zeros_like(evidence.nearest)
        for column, concept in enumerate(fit.concepts):
            if concept in self._denied.counts:
                own = self._denied.codes == self._denied.code_of[concept]
                against = np.maximum(1 - similarity[:, own].max(axis=1), 1e-6)
                towards = np.maximum(1 - evidence.nearest[:, column], 1e-6)
                doubts[:, column] = 1 / (1 + (against / towards) ** 8)
        return doubts

    def _denied_of(self, vector: np.ndarray) -> set[Concept]:
        """The concepts that this very photo was said not to be."""
        if not self._denied:
            return set()
        codes = self._denied.codes[self._denied.vectors @ vector > SAME_PHOTO]
        return {self._denied.concept_of[code] for code in codes}

    def _standing(self, concept: Concept) -> Standing:
        photos = self._named.counts[concept]
        if photos < 2:
            return Standing(photos, None, None)
        if concept not in self._standings:
            fit = self._fit_all() if self.exact else self._fit_around(concept)
            label = fit.concepts.index(concept)
            rows = np.flatnonzero(fit.head.labels == label)
            guesses = fit.head.held_out_guesses(rows)
            wrong = guesses[guesses != label]
            rival = fit.concepts[np.bincount(wrong).argmax()] if len(wrong) else None
            mistaken = {
                fit.photos[row]: fit.concepts[guess]
                for row, guess in zip(rows[guesses != label], wrong, strict=True)
            }
            recall = 1 - len(wrong) / len(rows)
            self._standings[concept] = Standing(photos, recall, rival, len(rows), mistaken)
        return self._standings[concept]

    def _fit_around(self, concept: Concept) -> _Fit:
        """A head on a concept's latest photos and the other concepts' photos nearest to it."""
        similarity = self._named.vectors @ self._named.centres([concept])[0]
        own = self._named.codes == self._named.code_of[concept]
        rank = np.argsort(np.argsort(np.where(own, -self._named.photos, np.inf)))
        # Above and below any cosine. Its most typical photos would flatter the concept.
        similarity[own] = np.where(rank[own] < LOCAL_PHOTOS_A_CONCEPT, 2, -2)
        return self._fit_near(similarity)


def _without(chances: np.ndarray, doubts: np.ndarray) -> np.ndarray:
    """Take the doubted share of each chance, and spread it over the rest and "something else"."""
    kept = chances * (1 - doubts)
    # The floor keeps "not a mug" from meaning "a shoe" when those are the only two concepts.
    unknown = np.maximum(1 - chances.sum(axis=1, keepdims=True), 0.1)
    bequest = (chances - kept) / (kept.sum(axis=1, keepdims=True) - kept + unknown)
    return kept * (1 + (1 - doubts) * (bequest.sum(axis=1, keepdims=True) - bequest))


@cache
def _use_one_blas_thread() -> None:
    """Our matrices are small, and idle BLAS threads spin on the cores that the encoder needs."""
    threadpool_limits(1, "blas")
