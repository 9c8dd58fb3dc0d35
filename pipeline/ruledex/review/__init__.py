"""The review page: a sheet's source beside its records, with all that was changed or left over."""
