"""The trained classifier at scoring time: plain arrays, no scikit-learn."""
