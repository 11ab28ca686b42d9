"""The launcher behind the `thunderstone` command."""

from thunderstone import paths


def main() -> None:
    paths.activate()
    from bot.cli.app import app

    app(prog_name="thunderstone")


if __name__ == "__main__":
    main()
