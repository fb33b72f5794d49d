"""Hints, reviews, the daily deal and the lesson. The learned bots load only when first needed."""
