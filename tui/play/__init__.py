"""A game in progress, apart from any screen: its session, its opponents and its clock."""
