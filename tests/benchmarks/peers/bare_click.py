"""The least that a click program with a subcommand can be."""

import click


@click.group()
def main():
    """Do nothing."""


@main.command()
def serve():
    """Do nothing either."""


if __name__ == "__main__":
    main()
