"""The rules of Jungle Brawl, in which players pass a growing pile of damage round the table."""
