"""The learned bots' thinking: in processes of its own, bounded, and shared fairly."""
