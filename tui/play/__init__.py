"""The layer between the rules and the screens. It runs every mode without Textual."""
