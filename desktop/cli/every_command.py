"""The whole command line, for its help and for a command that is not known by name."""

from desktop.cli import (
    client_commands,
    demo,
    diary_commands,
    export_command,
    import_command,
    model_commands,
    moving_in_commands,
    outcome_commands,
    practice_commands,
    read_command,
    recap_commands,
    score_commands,
    text_commands,
    training_commands,
    vault_commands,
)

MODULES = (
    demo,
    read_command,
    text_commands,
    recap_commands,
    practice_commands,
    vault_commands,
    client_commands,
    import_command,
    export_command,
    score_commands,
    diary_commands,
    moving_in_commands,
    model_commands,
    outcome_commands,
    training_commands,
)
