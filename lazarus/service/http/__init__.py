"""The HTTP service: a Flask app under waitress."""
