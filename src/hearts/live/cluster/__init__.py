"""All that only many nodes need: the broker, the other nodes, and following their writes."""
