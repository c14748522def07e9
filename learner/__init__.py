"""Encoders, and a learner that is taught concepts one photo at a time."""

from learner.answers import Prediction, Standing, Survey, Verdict
from learner.classifier import Classifier, Naming
from learner.encoder import Encoder, load_encoder
from learner.examples import Concept
from learner.knowledge import SAME_PHOTO, SURE, Learner
from learner.models import ModelUnavailable, models_folder
from learner.presets import PRESETS, Preset
from learner.view import View

__all__ = [
    "PRESETS",
    "SAME_PHOTO",
    "SURE",
    "Classifier",
    "Concept",
    "Encoder",
    "Learner",
    "ModelUnavailable",
    "Naming",
    "Prediction",
    "Preset",
    "Standing",
    "Survey",
    "Verdict",
    "View",
    "load_encoder",
    "models_folder",
]
