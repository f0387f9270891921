"""Who speaks in each sentence, which words are the claim, and whether it is asserted."""
