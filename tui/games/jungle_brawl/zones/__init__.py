"""The widgets that draw the table, and `table`, which lays them out."""
