"""Parts of the stage and the club."""
