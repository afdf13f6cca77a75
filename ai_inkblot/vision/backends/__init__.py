"""An `Embedder` for each kind of model. Each imports its library only when it is used."""
