"""`--judge`: a language model sorts the sentences that were found and attributed here."""
