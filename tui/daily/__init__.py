"""The daily deal's page, with a calendar and the results of the player and of the Expert bot."""
