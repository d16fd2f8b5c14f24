"""The least that a Flask app under waitress can be, whose first page lists tournaments from SQLite."""

import logging
import sqlite3
import sys

from flask import Flask, render_template_string
from waitress.server import create_server

app = Flask(__name__)


@app.get("/")
def home():
    names = sqlite3.connect(sys.argv[1]).execute("SELECT name FROM events")
    return render_template_string("{% for (name,) in names %}<p>{{ name }}</p>{% endfor %}", names=names)


if __name__ == "__main__":
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # its warning would land in the table
    server = create_server(app, host="127.0.0.1", port=0)
    print(f"http://127.0.0.1:{server.effective_port}", flush=True)
    server.run()
