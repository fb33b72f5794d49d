"""Getting better against bots: hints, take-backs, replays and the lesson."""
