"""Fails the build for a missing video or format and, if `gate.enforce` is on, for a check that failed."""

from songstage.engine.errors import UserError
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.experiments import in_experiment
from songstage.pipeline.base.files import read_json
from songstage.pipeline.base.progress import counted, say
from songstage.pipeline.reports.checks import CLOSEST_SONGS, bank_checks, failures, song_checks


def run(bank: Bank) -> None:
    gate, metrics = bank.params.gate, read_json(bank.report("metrics.json"))
    songs, summary = metrics["songs"], metrics["bank"]
    if not songs:
        say("there are no songs yet: put some in data/songs")
        return
    checks = [("the bank", check) for check in bank_checks(metrics["between_songs"], gate)]
    checks += [(slug, check) for slug, song in songs.items() for check in song_checks(song, gate)]
    for subject, check in checks:
        if check.failed or (check.value is None and subject == "the bank"):
            say(f"{subject}: {check}")
    if not (closest := metrics["closest_songs"])["reason"]:
        say(
            f"the bank: the closest songs are {' and '.join(closest['songs'])}, "
            f"{closest['distance']:.2f} apart without colour; see reports/{CLOSEST_SONGS}"
        )
    problems = {slug: song["problem"] for slug, song in songs.items() if "problem" in song}
    for slug, problem in problems.items():
        is_old = bank.video(slug).exists() and "release" not in songs[slug]  # else only a format failed
        earlier = " (its video is from an earlier build)" if is_old else ""
        say(f"{slug}: {problem}{earlier}")

    failed = sum(check.failed for _, check in checks)
    files = sum(len(song.get("release", ())) for song in songs.values())
    formats = f" and {counted(files, 'file')} in data/release" if files else ""
    made = f"{counted(summary['videos'], 'video')} in data/videos{formats}, see reports/index.html"
    if problems:
        raise UserError(f"{failures(len(problems), failed)}; {made}")
    if failed and gate.enforce:
        hint = (
            "; DVC keeps no experiment that fails, so add `-S gate.enforce=false`" if in_experiment() else ""
        )
        raise UserError(f"{counted(failed, 'check')} failed; {made}{hint}")
    say(
        f"{counted(failed, 'check')} failed, but gate.enforce is off; {made}"
        if failed
        else f"all gates passed; {made}"
    )
