"""The text experiments of Liu, Buntine and Haffari (2018). See docs/imitation-texts.md."""


def main() -> None:
    from benchmarks.asking_texts import experiments

    experiments.main()
