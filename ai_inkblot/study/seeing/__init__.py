"""The models' side of a study: from image files to embeddings, here or on a cluster, and on to scores."""
