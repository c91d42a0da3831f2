"""The parts of the coach that are specific to Manifest Jungle."""
