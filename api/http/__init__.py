"""The HTTP service: routes, access, metrics, logs and the server that runs them."""
