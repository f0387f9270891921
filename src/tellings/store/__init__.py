"""Libraries: where documents are kept and searched, and how files get into them."""
