"""The parts of the coach that are specific to Brawl."""
