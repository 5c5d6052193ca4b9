def snapshot(*folders):
    """All that touching, linking, locking or replacing any of their files would change."""
    files = {path: path.stat() for folder in folders for path in folder.rglob("*") if path.is_file()}
    return {
        path: (path.read_bytes(), status.st_mode, status.st_mtime_ns, status.st_ino, status.st_nlink)
        for path, status in files.items()
    }
