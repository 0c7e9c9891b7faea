"""Every way in: command line, HTTP, web pages, moderation queue and batch."""
