"""A map over local processes or a Dask cluster."""
