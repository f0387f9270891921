"""Is my draft right? Each of its sentences against the library."""
