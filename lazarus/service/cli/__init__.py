"""The `lazarus` command. Each module of this package is one subcommand, named `command`."""

import importlib
import pkgutil
from typing import TYPE_CHECKING, Any

import click

from lazarus.errors import LazarusError

if TYPE_CHECKING:
    from lazarus.engine import Engine


class _Commands(click.Group):
    """Imports a subcommand only when it is called, so that each starts as soon as it can."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LazarusError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lazarus-rag")
def main() -> None:
    """Answer questions about SEC filings, check the answers, and record why."""


def open_engine(**overrides: Any) -> "Engine":
    """The engine for the running command, closed when that ends."""
    from lazarus.engine import Engine
    from lazarus.settings import Settings

    engine = Engine(Settings.load(**overrides))
    click.get_current_context().call_on_close(engine.close)
    return engine


def open_record(given: str) -> tuple["Engine", str]:
    """The engine, and a request's whole id. The eight digits that the web page shows will do."""
    from lazarus.service.history import whole_id
    from lazarus.values.caller import OWNER

    engine = open_engine()
    return engine, whole_id(engine, OWNER, given.strip())
