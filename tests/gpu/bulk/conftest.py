from support.bulk import engine

__all__ = ["engine"]
