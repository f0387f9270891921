"""Tuning the top of a pretrained model, by low-rank updates (Hu et al. 2022)."""
