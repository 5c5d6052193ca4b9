"""Tells the report which videos are in data/videos now, since not every delivery writes a new report.

It is a script, as a page opened from disk may load nothing else. It lies beside the ledger, so that
`dvc checkout` and `dvc pull` keep it in step with the videos.
"""

import json
from collections.abc import Mapping

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.history import Delivery
from songstage.pipeline.base.files import write_bytes

VIDEO_IDS = "delivery/videos.js"  # under data/


def write_video_ids(bank: Bank, videos: Mapping[str, Delivery]) -> None:
    ids = {slug: line.id for slug, line in sorted(videos.items())}
    path, script = bank.data(VIDEO_IDS), f"markReplaced({json.dumps(ids)});\n".encode()
    if not path.is_file() or path.read_bytes() != script:
        write_bytes(path, script)
