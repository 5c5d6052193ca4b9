"""The built-in model scenes, one in each file and named after it.

Each has a `CARD`, and a `stage(take)` that lays out one shot and returns its `FrameAt`.
"""
