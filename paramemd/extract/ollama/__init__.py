"""A local model's say on the lines that the built-in extractor is unsure of."""
