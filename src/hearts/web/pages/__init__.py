"""The pages of the site: each module has a `router`."""
