"""Sentences, words, dates and near-copies: plain functions over strings."""
