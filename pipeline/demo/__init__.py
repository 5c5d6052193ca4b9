"""Three short songs, composed and synthesised here, whose beats and sections are known."""
