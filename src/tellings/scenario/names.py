"""The names that --model takes."""

BASELINES = ("unif", "avg", "pairwise")
PAPER_MODELS = ("comp", "comp-ins", "comp-ins-rn")
MODELS = (*BASELINES, *PAPER_MODELS, "default")
TRAINABLE = ("pairwise", *PAPER_MODELS, "default")
