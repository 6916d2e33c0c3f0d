from dealer_assist.queries.search.names import searchable as fold

__all__ = ["fold"]
