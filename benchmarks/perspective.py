"""Our `TOXICITY` beside Google's on the same comments, and the threshold to use in place of each of Google's.

    python benchmarks/perspective.py FILE

FILE has the columns `text`, `label` (1 if people found the comment toxic, else 0) and `perspective` (Google's score).
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from redaction import Engine, files
from webapp.api.perspective.attributes import ATTRIBUTES, sentence_values

GOOGLES_THRESHOLDS = (0.5, 0.7, 0.8, 0.9)
Scores = NDArray[np.float64]
Marks = NDArray[np.bool_]


def toxicity(engine: Engine, text: str) -> float:
    """As the endpoint scores it, with no community rules."""
    return max(sentence_values(ATTRIBUTES["TOXICITY"], engine.sentence_scores(text)), default=0.0)


def auc(marked: Marks, scores: Scores) -> str:
    return f"{roc_auc_score(marked, scores):.3f}" if 0 < marked.sum() < len(marked) else "none"


def matching_threshold(scores: Scores, count: int) -> float:
    """The one with nearest to `count` scores above it. Ties, as among listed words, can rule out an exact match."""
    thresholds = np.arange(1001) / 1000
    misses = np.array([abs((scores > threshold).sum() - count) for threshold in thresholds])
    best = thresholds[misses == misses.min()]
    return float(best[len(best) // 2])


def report(ours: Scores, googles: Scores, toxic: Marks) -> None:
    print(f"{len(ours):,} comments, {toxic.sum():,} of them labelled toxic")
    print(f"Rank correlation (Spearman): {spearmanr(ours, googles).statistic:.3f}")
    print(f"AUC against the labels: ours {auc(toxic, ours)}, Google's {auc(toxic, googles)}\n")
    print("| Google's threshold | comments above it | our AUC | our threshold | comments above ours | above both |")
    print("|---|---|---|---|---|---|")
    for threshold in GOOGLES_THRESHOLDS:
        flagged = googles > threshold
        cells = [threshold, flagged.sum(), auc(flagged, ours)]
        if flagged.any():
            matching = matching_threshold(ours, flagged.sum())
            cells += [f"{matching:.3f}", (ours > matching).sum(), (flagged & (ours > matching)).sum()]
        else:
            cells += ["none"] * 3
        print("|", " | ".join(map(str, cells)), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    comments = list(files.open_table(parser.parse_args().file).comments("text"))
    googles = np.array([float(str(comment.row["perspective"])) for comment in comments])
    toxic = np.array([float(str(comment.row["label"])) == 1 for comment in comments])
    engine = Engine()
    report(np.array([toxicity(engine, comment.text) for comment in comments]), googles, toxic)


if __name__ == "__main__":
    main()
