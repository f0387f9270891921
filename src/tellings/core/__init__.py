"""The values, errors and limits that every layer shares."""
