"""tdtool: a chess tournament director's program. Its Python modules are internal; see docs/commands.md."""

__version__ = "0.1.0"
