"""Parts of the nave and the foundry."""
