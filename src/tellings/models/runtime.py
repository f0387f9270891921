"""The three pretrained models behind one cached interface."""
