"""Many actors at once: crowds, flocks and formations."""
