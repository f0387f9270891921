"""Scenario construction, after Wang, Durrett and Erk (2019)."""
