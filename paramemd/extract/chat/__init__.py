"""The extractor for conversations. Only what the user states in their own voice can become a fact."""
