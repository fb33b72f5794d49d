"""Tournaments, live or at each entrant's own pace, scored plainly or as duplicate."""
