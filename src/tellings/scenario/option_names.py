"""The names that --model and --recipe take."""

BASELINES = ("unif", "avg", "pairwise")
PAPER_MODELS = ("comp", "comp-ins", "comp-ins-rn")
MODELS = (*BASELINES, *PAPER_MODELS, "default")
TRAINABLE = ("pairwise", *PAPER_MODELS, "default")
RECIPE_NAMES = ("w18", "rand", "2", "3", "4")

# The default model's work grows with the cube of a mixture's size.
MAX_CANDIDATES = 500
