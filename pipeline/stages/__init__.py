"""What `dvc repro` runs. Each stage is a module with a `run(bank)`."""
