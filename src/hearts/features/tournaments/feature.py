"""What this feature adds to the site."""

from hearts.web.feature import Feature

FEATURE = Feature()
