"""From bytes or a submitted string to the clean text that is analysed."""
