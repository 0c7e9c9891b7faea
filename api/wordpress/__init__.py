"""Connects a WordPress site's pending posts to the moderation queue, through the HTTP API of each."""
