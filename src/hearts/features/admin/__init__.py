"""Operating a site from its own pages, and the reports that players send to its operators."""
