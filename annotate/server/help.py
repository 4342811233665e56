"""What `wenmai --help` shows. Django's other commands and flags are hidden, and still work."""

from django.core.management import BaseCommand, ManagementUtility

# A table, since loading every command for its `help` would import torch.
COMMANDS = {
    "Get started": {
        "start": "Run Wenmai on this machine",
    },
    "Use the models, with no server": {
        "parse": "Give articles their discourse trees",
        "heads": "Find the predicate heads of judgments",
        "pseudonymise": "Replace the names and personal numbers in judgments",
        "train": "Train a parser or a tagger",
        "evaluate": "Score a model, a recipe or another system's predictions",
    },
    "Manage texts": {
        "import_corpus": "Import files into a project",
        "undo_import": "List a project's imports, or take one back",
        "list_items": "List a project's texts",
        "change_items": "Withdraw, protect, assign or describe texts",
        "correct_text": "Correct a text, and carry everyone's work over",
        "erase_items": "Erase texts for good",
    },
    "Check the work": {
        "review": "Approve answers, or send them back",
        "search": "Find nodes or heads in finished work",
        "audit": "List finished nodes or heads, the most doubtful first",
        "report": "Print progress or agreement as CSV",
        "statements": "Print each person's work between two dates, as CSV",
    },
    "Publish": {
        "export_corpus": "Write finished work to a folder",
        "restore_text": "Make a labels-only release whole, from your own copy of its texts",
        "releases": "List or delete releases, or keep the split of one",
        "statistics": "Print the corpus's tables, or write them with plots",
    },
    "Set up a project": {
        "configure_project": "Rename or archive a project, or change its settings",
        "scheme": "Print or change its labels",
        "models": "List, retrain, upload or activate its model versions",
        "add_member": "Give a person a role in it",
        "log": "Print who changed what in it",
        "delete_project": "Delete it, with all that it holds",
    },
    "Run a lab's server": {
        "web": "Run the web server alone",
        "worker": "Run one worker",
        "scheduler": "Requeue lost jobs, and delete what has expired",
        "alive": "Check that this host's worker or scheduler is alive",
        "backup": "Write the database and the stored files to one zip",
        "restore": "Fill an empty installation from a backup",
        "accounts": "List the accounts, or close one",
        "changepassword": "Set a person's password",
    },
}
STOCK_FLAGS = {"--version", "--verbosity", "--traceback"}
STOCK_FLAGS |= {"--settings", "--pythonpath", "--no-color", "--force-color", "--skip-checks"}


class CommandLine(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only:
            return super().main_help_text(commands_only)
        lines = ["usage: wenmai COMMAND ..."]
        for job, commands in COMMANDS.items():
            lines += ["", f"{job}:", *(f"  {name:19}{text}" for name, text in commands.items())]
        return "\n".join([*lines, "", "Run `wenmai COMMAND --help` for a command's arguments."])

    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        command.suppressed_base_arguments = STOCK_FLAGS
        return command
