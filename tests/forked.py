"""`tdtool serve` forked from a process that has loaded it already, which saves each browser test over a second."""

import os
import sys

from flask import Flask
from jinja2 import FileSystemBytecodeCache

from tdtool.cli.serve import serve
from tests.running import Server, forking


class ForkedServer(Server):
    def __init__(self, data, compiled_templates):
        super().__init__(data)
        self.compiled_templates = compiled_templates

    def launch(self, arguments):
        context = forking()
        reading, writing = context.Pipe(duplex=False)
        self.process = context.Process(
            target=_serve, args=(arguments, dict(os.environ), self.compiled_templates, writing)
        )
        self.process.start()
        writing.close()
        with reading:
            self.output = os.fdopen(os.dup(reading.fileno()), encoding="utf-8")

    def wait(self):
        self.process.join()


def _serve(arguments, environment, compiled_templates, output):
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(output.fileno(), sys.stdout.fileno())
    Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(compiled_templates)}
    # Scripts and styles do not change during a test, and asking again takes ten requests a page.
    Flask.default_config = {**Flask.default_config, "SEND_FILE_MAX_AGE_DEFAULT": 600}
    serve(arguments)
