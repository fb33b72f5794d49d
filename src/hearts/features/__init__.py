"""One folder for each thing that people do, with its logic, routes, pages and text."""
