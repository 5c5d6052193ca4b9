"""Reading models, and writing glTF."""
