"""The recipe for the classifier: as in Davidson et al., a class-balanced logistic regression that L1 keeps sparse."""

import json
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from redaction.errors import InputError
from redaction.labels.classifier import WEIGHTS, features
from redaction.text.tokens import Kind, tokenize
from redaction.training import corpora

_LEAST_TWEETS = 5
_INVERSE_PENALTY = 0.3


def train_classifier(data: Path, output: Path) -> None:
    tweets = list(corpora.davidson(data))
    labels = [offends for _, offends in tweets]
    if min(labels.count(True), labels.count(False)) < _LEAST_TWEETS:
        raise InputError(f"The classifier needs at least {_LEAST_TWEETS} offensive and {_LEAST_TWEETS} other tweets.")
    vectorizer = CountVectorizer(analyzer=_features, min_df=_LEAST_TWEETS)
    model = LogisticRegression(
        C=_INVERSE_PENALTY, l1_ratio=1, solver="liblinear", class_weight="balanced", random_state=0
    ).fit(vectorizer.fit_transform(tweet for tweet, _ in tweets), labels)
    weights = zip(vectorizer.get_feature_names_out(), model.coef_[0].round(3).tolist(), strict=True)
    stored = {"bias": round(model.intercept_[0], 3), "weights": {name: weight for name, weight in weights if weight}}
    output.mkdir(parents=True, exist_ok=True)
    (output / WEIGHTS).write_text(json.dumps(stored, indent=0) + "\n", encoding="utf-8")


def _features(tweet: str) -> set[str]:
    """Links and mentions say something about tweets, and nothing about comments."""
    return features([token.text for token in tokenize(tweet) if token.kind is Kind.WORD])
