"""One index over facts, memories and passages. It is a cache, and can always be built again."""
