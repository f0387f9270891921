"""Disputes: the points on which sentences contradict each other."""
