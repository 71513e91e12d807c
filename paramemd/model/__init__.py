"""Facts, entities and the rules between them. Pure: no I/O, and the clock is passed in."""
