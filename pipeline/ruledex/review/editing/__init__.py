"""`ruledex review --edit`: the review page served locally, with corrections saved as they are kept.

`steps` turns what the user points at into TOML, `session` tries it and saves it, and `server` is
the only module that knows HTTP.
"""
