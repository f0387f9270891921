"""Tuning the top of a pretrained model on two cores, by low-rank updates (Hu et al. 2022)."""
