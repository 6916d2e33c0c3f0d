"""`--language`, which every command takes, and help and usage errors in that language."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import TypeVar

import click
import click.parser

from dealer_assist.text import N_, _, ngettext
from dealer_assist.text.language import ENGLISH, current_language, languages, use_language

_Command = TypeVar("_Command", bound=click.Command)


@contextmanager
def language_asked_in(arguments: Sequence[str]) -> Iterator[None]:
    """It is read ahead of the rest, since help and usage errors are written while parsing."""
    ahead = click.Command(None, params=[_language_option()], add_help_option=False)
    ctx = ahead.make_context(
        None, list(arguments), resilient_parsing=True, ignore_unknown_options=True
    )
    # Click would ask for the system's language, and has no catalogues.
    for module in (
        click.core,
        click.decorators,
        click.exceptions,
        click.formatting,
        click.types,
        click.parser,
    ):
        vars(module).update(_=_, ngettext=ngettext)
    before = current_language()
    use_language(ctx.meta.get("language", ENGLISH))
    try:
        yield
    finally:
        use_language(before)


def given_language() -> str:
    """Empty if the command line names none."""
    code: str = click.get_current_context().meta.get("language", "")
    return code


def in_current_language(command: _Command) -> _Command:
    """A copy that takes `--language`, and whose help is translated. So are its subcommands'."""
    shown = copy(command)
    shown.help, shown.short_help = (text and _(text) for text in (shown.help, shown.short_help))
    shown.params = [*map(copy, command.params), _language_option()]
    for option in shown.params:
        if isinstance(option, click.Option) and option.help:
            option.help = _(option.help)
    if isinstance(shown, click.Group):
        shown.commands = {name: in_current_language(c) for name, c in shown.commands.items()}
    return shown


def _language_option() -> click.Option:
    return click.Option(
        ["--language"],
        type=click.Choice(languages(), case_sensitive=False),
        expose_value=False,
        callback=lambda ctx, option, code: code and ctx.meta.update(language=code),
        help=N_("The language of all that is written. Default: English."),
    )


def _click_messages(count: int) -> tuple[str, ...]:
    """Never called. It puts into the catalogues what click says to a user of this program."""
    return (
        _("Usage:"),
        _("Options"),
        _("Commands"),
        _("required"),
        _("Show this message and exit."),
        _("Try '{command} {option}' for help."),
        _("Error: {message}"),
        _("Missing command."),
        _("Missing argument"),
        _("Missing option"),
        _("No such command {name!r}."),
        _("No such option {name!r}."),
        _("Option {name!r} does not take a value."),
        _("Invalid value: {message}"),
        _("Invalid value for {param_hint}: {message}"),
        _("{value} is not in the range {range}."),
        _("{value!r} is not a valid {number_type}."),
        ngettext("{value!r} is not {choice}.", "{value!r} is not one of {choices}.", count),
        ngettext("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)", count),
        ngettext(
            "Got unexpected extra argument ({args})",
            "Got unexpected extra arguments ({args})",
            count,
        ),
        ngettext(
            "Option {name!r} requires an argument.",
            "Option {name!r} requires {nargs} arguments.",
            count,
        ),
    )
