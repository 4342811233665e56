from django.core.management import get_commands

from annotate.server.help import COMMANDS, CommandLine


def printed(capsys, *arguments):
    CommandLine(["wenmai", *arguments]).execute()
    return capsys.readouterr().out


def test_help_lists_each_of_wenmais_commands_once_and_hides_djangos(capsys):
    ours = [name for name, app in get_commands().items() if app.startswith("annotate.")]
    listed = [name for commands in COMMANDS.values() for name in commands]
    assert sorted(listed) == sorted([*ours, "changepassword"])
    shown = printed(capsys, "--help")
    assert "Publish:\n  export_corpus " in shown
    assert ("sqlflush" in shown, "startproject" in shown) == (False, False)


def test_stock_flags_and_commands_are_hidden_and_still_work(capsys):
    shown = printed(capsys, "help", "export_corpus")
    assert "--format" in shown
    assert not any(flag in shown for flag in ("--settings", "--traceback", "--no-color"))
    assert "ROOT_URLCONF" in printed(capsys, "diffsettings", "--no-color", "--traceback")
