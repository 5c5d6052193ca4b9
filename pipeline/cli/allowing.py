"""The command that lets a bank run its code."""

from songstage.pipeline.cli.options import app


@app.command()
def allow() -> None:
    """Let this bank or folder run its own scenes, actors and stages, now and after any change."""
    from songstage.pipeline import allowed
    from songstage.pipeline.bank import Bank
    from songstage.pipeline.own_scenes import code_here
    from songstage.pipeline.stage_commands import files_with_commands

    code = code_here()
    bank = Bank.around(code.root)
    files = [*code.entries, *(files_with_commands(bank) if bank else ())]
    allowed.allow(code.root)
    print(f"Allowed the code in {code.root}, and any that it gets later.", *files, sep="\n  ")
