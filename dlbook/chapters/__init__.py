"""A package per page, with all that only this page needs."""
