"""The student as a Gaussian random field (Johns, Mac Aodha and Brostow 2015; Zhu et al. 2003).

With L the answered photos, A the answers and U the rest, G = inverse(Laplacian_UU) and the
beliefs are the harmonic solution F = G (W_UL A + ridge / classes). The ridge is ours: it makes
the beliefs start uniform. An answer about photo k changes G by rank one, to G - v v' with
v = G[:, k] / sqrt(G_kk). A student's G is never formed: it is the subject's, less those factors.
"""

import numpy as np

from policies.teaching.subject import Answers, Subject


class Field:
    """What a student who gave these answers, right or wrong, believes of every photo."""

    def __init__(self, subject: Subject, answers: Answers) -> None:
        self.subject = subject
        # A photo that was answered twice counts with its latest answer.
        given = {row: answer for row, answer in answers if answer is not None}
        self.answered = list(given)
        self.factors = np.empty((len(given), len(subject)))
        self.beliefs = np.full((len(subject), subject.classes), 1 / subject.classes)
        for done, (row, answer) in enumerate(given.items()):
            column = subject.inverse[row] - self.factors[:done, row] @ self.factors[:done]
            surprise = (np.arange(subject.classes) == answer) - self.beliefs[row]
            self.beliefs += np.outer(column / column[row], surprise)
            self.factors[done] = column / np.sqrt(column[row])

    def belief_in_truth(self) -> np.ndarray:
        return self.beliefs[np.arange(len(self.subject)), self.subject.labels]

    def error_reductions(self) -> np.ndarray:
        """For each photo, the fall in sum_i (1 - F[i, y_i]) if it were answered rightly next."""
        subject, factors = self.subject, self.factors
        reach = subject.reach - factors.T @ (factors @ subject.truth)
        diagonal = subject.inverse.diagonal() - (factors**2).sum(axis=0)
        diagonal[self.answered] = np.inf
        return (reach * (subject.truth - self.beliefs)).sum(axis=1) / diagonal
