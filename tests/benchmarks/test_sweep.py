from benchmarks.sweep import commands


def test_the_sweep_knows_every_command():
    assert {"serve", "study report"} <= set(commands.commands())
    assert commands.unknown() == []
