"""The rival accounts of an event, and the points that they dispute."""
